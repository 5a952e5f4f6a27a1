// Ticks, rewinds, reloads and failed ticks in any order give what a straight run gives, and so does their replay.
#include "mixed_game.hpp"

#include <rondo/sim/difference.hpp>
#include <rondo/sim/recorder.hpp>
#include <rondo/sim/replay.hpp>

#include <algorithm>
#include <random>

namespace rondo::sim {
namespace {

/// Does things at random, and keeps its own account of the one timeline that they leave.
class Wanderer {
public:
    explicit Wanderer(std::uint32_t seed)
        : random_(seed), options_{.seed = seed, .history = {1 + seed * 3, seed % 2 == 0 ? 0 : std::size_t{8} << 20}},
          game_(Running::sources(MixedGame().files()), "game.json", diagnostics_), simulation_(game_, options_) {}

    void wander(int moves) {
        ASSERT_TRUE(simulation_.load(diagnostics_)) << formatError(*diagnostics_.firstError());
        ASSERT_OK(recorder_.emplace(simulation_, options_).writeTo(folder_.path() + "/a.replay"));
        ASSERT_OK(recorder_->noteStart(simulation_.start()));
        moments_.push_back({.fingerprint = simulation_.fingerprint()});
        for (int move = 0; move < moves && !testing::Test::HasFailure(); move++) {
            switch (below(8)) {
            case 0: reload(); break;
            case 1: reloadBrokenCode(); break;
            case 2: failTick(); break;
            case 3: seek(tick() - below(std::min<std::size_t>(tick(), 30) + 1)); break;
            case 4: seek(below(moments_.size())); break;
            case 5:
                for (std::size_t count = below(40); count > 0 && tick() < inputs_.size(); count--) step(true);
                break;
            default:
                for (std::size_t count = below(40); count > 0; count--) step(false);
            }
        }
        step(false);
        ASSERT_OK(recorder_->finish());
    }

    void expectAStraightRunToAgree() {
        Running straight(MixedGame().files(), {.seed = options_.seed});
        for (std::size_t at = 0; at < moments_.size(); at++) {
            ASSERT_OK(at > 0 ? straight.simulation.step(inputs_[at - 1]) : straight.status);
            for (const MixedGame& code : moments_[at].reloads)
                ASSERT_TRUE(straight.simulation.reload(Running::sources(code.files())).accepted);
            ASSERT_EQ(straight.simulation.fingerprint(), moments_[at].fingerprint) << "at tick " << at;
        }
        const auto difference = firstDifference(describeState(straight.simulation), describeState(simulation_));
        EXPECT_FALSE(difference) << difference.value_or(Difference{}).path;
    }

    void expectTheReplayToAgree() {
        EXPECT_TRUE(test::readFile(folder_.path() + "/a.replay") == recorder_->bytes());
        const Result<Replay> replay = readReplay(recorder_->bytes());
        ASSERT_OK(replay);
        EXPECT_FALSE(replay->truncated || replay->failure);
        ASSERT_EQ(replay->ticks() + 1, moments_.size());
        Game game = recordedGame(*replay, diagnostics_);
        ReplayPlayer player(*replay, game);
        ASSERT_TRUE(player.load(diagnostics_) && player.start());
        for (const std::size_t from : {std::size_t{0}, moments_.size() / 2}) {
            ASSERT_OK(player.simulation().seek(from));
            while (!player.finished()) {
                ASSERT_OK(player.step());
                ASSERT_EQ(player.simulation().fingerprint(), moments_[player.simulation().tick()].fingerprint);
            }
        }
        EXPECT_EQ(player.mismatch().value_or(Error{}).message, "");
    }

private:
    struct Moment {
        MixedGame code; ///< After the reloads, as is the fingerprint.
        std::vector<MixedGame> reloads;
        std::uint64_t fingerprint = 0;
    };

    std::size_t below(std::size_t limit) { return random_() % limit; }
    [[nodiscard]] std::size_t tick() const { return simulation_.tick(); }

    MixedGame edited() {
        MixedGame code = newest_;
        for (int* value : {&code.classStep, &code.behaviorStep, &code.systemStep, &code.attribute, &code.param,
                           &code.rate, &code.extraFields})
            if (below(3) == 0) *value = static_cast<int>(below(4));
        return code;
    }

    /// Returns whether there was anything to reload.
    bool expectReload(std::size_t at) {
        if (moments_[at].code == newest_) return false;
        moments_.resize(at + 1);
        moments_[at].code = newest_;
        moments_[at].reloads.push_back(newest_);
        return true;
    }

    void reload() {
        newest_ = edited();
        const Reload outcome = simulation_.reload(Running::sources(newest_.files()));
        ASSERT_TRUE(outcome.accepted) << formatError(*outcome.diagnostics.firstError());
        ASSERT_EQ(expectReload(tick()), !outcome.changed.empty());
        moments_[tick()].fingerprint = simulation_.fingerprint();
        ASSERT_OK(below(2) == 0 ? recorder_->noteReload() : Status()); // it need not be told
    }

    void reloadBrokenCode() {
        Files files = edited().files();
        std::next(files.begin(), static_cast<std::ptrdiff_t>(below(files.size())))->second += " ) oops";
        EXPECT_FALSE(simulation_.reload(Running::sources(files)).accepted);
        EXPECT_EQ(simulation_.fingerprint(), moments_[tick()].fingerprint);
    }

    void seek(std::size_t target) {
        ASSERT_OK(simulation_.seek(target));
        ASSERT_EQ(simulation_.fingerprint(), moments_[target].fingerprint) << "at tick " << target;
    }

    void failTick() {
        using enum InputEvent::Kind;
        const InputFrame frames[] = {{.pressed = {"behavior"}}, {.pressed = {"system"}}, {{{KeyDown, "KeyX"}}}};
        const InputFrame& input = frames[below(3)];
        const std::size_t at = tick();
        const Status status = simulation_.step(input);
        ASSERT_FALSE(status);
        ASSERT_OK(recorder_->noteStep(input, status));
        ASSERT_EQ(readReplay(recorder_->bytes()).value().failure.value().tick, at);
        if (expectReload(at)) moments_[at].fingerprint = simulation_.fingerprint();
        ASSERT_EQ(simulation_.fingerprint(), moments_[at].fingerprint);
        // Its input is not one to play again.
        if (at + 1 == moments_.size()) inputs_.resize(at);
    }

    void step(bool again) {
        const std::size_t at = tick();
        if (!again) {
            inputs_.resize(at);
            const std::size_t choice = below(40);
            inputs_.push_back(choice < 6 ? InputFrame{.pressed = {choice == 0 ? "go" : "coin"}} : InputFrame{});
        }
        const bool reloads = expectReload(at);
        const Status status = again ? simulation_.stepAgain() : simulation_.step(inputs_[at]);
        ASSERT_OK(status);
        ASSERT_OK(recorder_->noteStep(inputs_[at], status));

        const auto hasReloads = [](const Moment& moment) { return !moment.reloads.empty(); };
        if (!again || at + 1 == moments_.size() ||
            std::ranges::any_of(std::span(moments_).subspan(at + 1), hasReloads)) {
            moments_.resize(at + 1);
            moments_.push_back({.code = newest_, .fingerprint = simulation_.fingerprint()});
        }
        ASSERT_EQ(simulation_.fingerprint(), moments_[at + 1].fingerprint);
        ASSERT_EQ(simulation_.history().lastTick() + 1, moments_.size());
        if (!reloads) return;
        // The state between the reload and the tick has not been seen yet.
        ASSERT_OK(simulation_.seek(at));
        moments_[at].fingerprint = simulation_.fingerprint();
        seek(at + 1);
    }

    std::mt19937 random_;
    SimulationOptions options_;
    test::TempFolder folder_;
    Diagnostics diagnostics_;
    Game game_;
    Simulation simulation_;
    std::optional<Recorder> recorder_;
    MixedGame newest_;
    std::vector<Moment> moments_; ///< By tick.
    std::vector<InputFrame> inputs_;
};

class TimeTravel : public testing::TestWithParam<std::uint32_t> {};

TEST_P(TimeTravel, AnyMixOfMovesGivesWhatAStraightRunDoes) {
    Wanderer wanderer(GetParam());
    ASSERT_NO_FATAL_FAILURE(wanderer.wander(60));
    wanderer.expectAStraightRunToAgree();
    wanderer.expectTheReplayToAgree();
}

INSTANTIATE_TEST_SUITE_P(Seeds, TimeTravel, testing::Range(0U, 10U));

} // namespace
} // namespace rondo::sim
