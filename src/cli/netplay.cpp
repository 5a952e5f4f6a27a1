// `rondo host` and `rondo join`.
#include "escaping.hpp"
#include "match_report.hpp"
#include "windowed.hpp"

#include <rondo/core/plural.hpp>
#include <rondo/platform/program.hpp>

#include <csignal>
#include <thread>

namespace rondo::cli {
namespace {

volatile std::sig_atomic_t wasInterrupted = 0;

/// A second signal ends the program at once.
void noteInterruption(int signal) {
    wasInterrupted = 1;
    std::signal(signal, SIG_DFL);
}

void tell(const std::string& news) {
    std::fflush(stdout);
    fmt::print(stderr, "rondo: {}\n", visibleLine(news));
}

class Netplay {
public:
    explicit Netplay(Arguments arguments)
        : arguments_(std::move(arguments)),
          session_(arguments_, arguments_.json ? Reporter::Logs::Kept : Reporter::Logs::Printed) {
        arguments_.keepsFailure = true;
    }

    ExitStatus host() {
        if (load() && expect(openAsHost())) {
            if (!arguments_.net.headless && arguments_.saves.empty()) useSavesOnDisk(session_);
            play();
        }
        return finish();
    }

    ExitStatus join() {
        if (load() && expect(openAsGuest())) {
            updateUntil([this] { return match_->terms() != nullptr; });
            if (match_->terms() && takeTerms(*match_->terms())) play();
        }
        return finish();
    }

private:
    /// History is kept, since a desync is traced through it.
    bool load() {
        // A recording gives only input here: where the game begins is for the terms to say.
        const bool needsEntry =
            arguments_.inputs.ends_with(kReplayEnding) && arguments_.scene.empty() && session_.game().valid();
        const auto scene = needsEntry ? std::optional(session_.game().entryScene()) : std::nullopt;
        if (!session_.load(scene, sim::HistoryOptions{})) return false;
        return !session_.simulation().options().savedGame ||
               expect(fail("net.inputs",
                           format("{} begins from a saved game, which a match cannot", quote(arguments_.inputs))));
    }

    bool expect(const Status& status) { return session_.reporter().expect(status); }

    Status openAsHost() {
        const Arguments::Net& net = arguments_.net;
        auto transport = net::resolve(net.address).and_then(net::listenAt);
        RONDO_TRY(transport);
        transport_ = std::move(*transport);
        const net::Terms terms{.players = arguments_.players.value_or(std::max<std::size_t>(session_.players(), 2)),
                               .inputDelay = net.inputDelay,
                               .window = net.window,
                               .seed = arguments_.seed,
                               .scene = arguments_.scene,
                               .keepGoing = arguments_.keepGoing,
                               .lastTick = arguments_.ticks.value_or(UINT64_MAX),
                               .speed = net.speed.value_or(1)};
        auto match = net::host(*transport_, {.game = net::digestOf(session_.simulation()),
                                             .code = net.code,
                                             .terms = terms,
                                             .spectates = net.spectates,
                                             .startWith = net.startWith,
                                             .timeout = net.timeout.value_or(Arguments::Net::kDefaultTimeout)});
        RONDO_TRY(match);
        match_ = std::move(*match);
        tell(format("hosting {} at {}{}", counted(terms.players, "player"), transport_->address().text(),
                    net.code.empty() ? ", with no join code" : ""));
        return {};
    }

    Status openAsGuest() {
        const Arguments::Net& net = arguments_.net;
        const Result<net::Address> address = net::resolve(net.address);
        auto transport = address.and_then(net::openToward);
        RONDO_TRY(transport);
        transport_ = std::move(*transport);
        match_ = net::join(*transport_, {.host = *address,
                                         .game = net::digestOf(session_.simulation()),
                                         .code = net.code,
                                         .spectates = net.spectates,
                                         .player = net.player,
                                         .lastTick = arguments_.ticks.value_or(UINT64_MAX),
                                         .timeout = net.timeout.value_or(Arguments::Net::kDefaultTimeout)});
        isGuest_ = true;
        return {};
    }

    /// Loads the game again, as the host has it.
    bool takeTerms(const net::Terms& terms) {
        tell(match_->player() ? format("joined as player {}", *match_->player()) : "joined as a spectator");
        arguments_.seed = terms.seed;
        arguments_.scene = terms.scene;
        arguments_.keepGoing = terms.keepGoing;
        Diagnostics diagnostics;
        if (!terms.scene.empty()) session_.chooseScene(terms.scene, {}, diagnostics);
        session_.reporter().report(diagnostics);
        return !diagnostics.hasErrors() && load();
    }

    void play() {
        if (!session_.start()) return;
        net::MatchHooks hooks{.deliver = [this](InputFrame& frame) { session_.saves().deliver(frame); },
                              .onNews = tell,
                              .ticks = {.onConfirmed = [this](const net::ConfirmedTick& tick) { confirm(tick); }}};
        const bool hasWindow = !arguments_.net.headless && player::hasDisplay();
        if (!hasWindow && !arguments_.net.headless) tell("there is no display, so the game is played with no window");
        if (arguments_.randomInput) {
            random_.emplace(session_.controls(), arguments_.seed + match_->player().value_or(0));
            hooks.input = [this](std::uint64_t) { return random_->next(); };
        } else if (!hasWindow || !arguments_.inputs.empty()) {
            hooks.input = [this](std::uint64_t tick) { return session_.scriptedInput(tick); };
        }

        if (!hasWindow) {
            match_->play(session_.simulation(), player::packingFor(session_.controls()), std::move(hooks));
            return updateUntil([] { return false; });
        }
        warnOfUnboundActions(session_);
        const auto tools = arguments_.createTools ? arguments_.createTools(arguments_, match_.get()) : nullptr;
        expect(player::play(session_.simulation(), *match_, hooks, windowOptions(session_, arguments_, tools.get()),
                            arguments_.ticks.has_value()));
    }

    void confirm(const net::ConfirmedTick& tick) {
        // A guest's own saves are of its own games, and must not take on the host's.
        session_.finishTick(tick.effects, tick.outcome, !isGuest_);
        if (!tick.outcome)
            session_.recording().noteStep(tick.input, tick.outcome);
        else if (tick.isPresent)
            session_.recording().noteProgress();
        if (tick.effects.lineCount() > 0) std::fflush(stdout);
    }

    void updateUntil(const std::function<bool()>& isDone) {
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, noteInterruption);
        for (match_->update(platform::now()); !match_->isOver() && !isDone(); match_->update(platform::now())) {
            if (wasInterrupted) match_->leave();
            if (match_->stage() != net::Stage::CatchingUp) std::this_thread::sleep_for(std::chrono::milliseconds(1));
            std::this_thread::yield();
        }
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
    }

    ExitStatus finish() {
        if (match_) {
            match_->leave();
            updateUntil([] { return false; });
            expect(match_->outcome());
        }
        if (session_.started()) session_.recording().finishAtPresent();
        session_.saves().flush();
        session_.reportSaves();
        reportMatch(session_, match_.get(), arguments_);
        return session_.reporter().finish();
    }

    Arguments arguments_;
    Session session_;
    std::unique_ptr<net::Transport> transport_;
    std::unique_ptr<net::Match> match_;
    std::optional<player::RandomPlayer> random_;
    bool isGuest_ = false;
};

} // namespace

ExitStatus host(const Arguments& arguments) {
    return Netplay(arguments).host();
}

ExitStatus join(const Arguments& arguments) {
    return Netplay(arguments).join();
}

} // namespace rondo::cli
