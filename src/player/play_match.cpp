// One player's window on a game that is played over a network.
#include "screening.hpp"

#include <rondo/core/text.hpp>
#include <rondo/net/match.hpp>
#include <rondo/platform/program.hpp>

namespace rondo::player {
namespace {

/// A shorter stall is only a stutter, and words would make it worse.
constexpr double kSecondsBeforeStallShows = 0.5;

std::string waitingFor(std::span<const std::size_t> players) {
    if (players.empty()) return "Waiting for the game to begin";
    std::string text = players.size() == 1 ? "Waiting for player " : "Waiting for players ";
    for (const std::size_t& player : players) text += format("{}{}", &player == players.data() ? "" : ", ", player);
    return text;
}

class NetworkGame final : public Screening {
public:
    NetworkGame(sim::Simulation& simulation, net::Match& match, const net::MatchHooks& hooks,
                const WindowOptions& options, Theatre& theatre)
        : Screening(simulation, options, theatre, match.player().value_or(0), 1), match_(match), given_(hooks) {
        net::MatchHooks own = hooks;
        if (!own.input) own.input = [this](std::uint64_t) { return takeInput(); };
        own.ticks = {.beforeNewest = [this] { view_.remember(simulation_.world()); },
                     .onCues = [this](std::span<const Cue> cues) { cues_.append_range(cues); },
                     .onConfirmed = [this](const net::ConfirmedTick& tick) { confirm(tick); }};
        match.play(simulation, packingFor(options.controls), std::move(own));
        if (overlay_) overlay_->attach(*this);
    }

    Status frame() {
        // The first frame compiles shaders, which the others should not have to wait for.
        if (std::exchange(hasDrawn_, true)) update();
        return draw(match_.alpha());
    }

    /// A spectator looks through the next player's eyes.
    void handle(const platform::Event& event) {
        if (!match_.player() && event.kind == platform::Event::Kind::KeyDown && event.key == "Tab")
            view_.setPlayer((view_.player() + 1) % match_.terms()->players);
        receive(event);
    }

    [[nodiscard]] bool canSteer() const override { return false; }
    [[nodiscard]] bool isHeld() const override {
        return match_.stage() != net::Stage::Playing && match_.stage() != net::Stage::Stalled;
    }
    void hold(bool) override {}
    void stepOnce() override {}
    void seek(std::uint64_t) override {}
    void reset() override {}
    void edit(std::string) override {}

private:
    void update() {
        const double now = platform::now();
        const bool wasHeld = isHeld();
        match_.update(now);
        if (!match_.player() || given_.input) std::ignore = takeInput(); // or it would pile up
        if (wasHeld != isHeld()) {
            view_.jump(simulation_.world());
            speakers_.jumped();
        }
        if (isHeld()) presented_ = simulation_.tick();
        for (; presented_ < simulation_.tick(); presented_++) present(std::exchange(cues_, {}));

        if (match_.stage() != net::Stage::Stalled) stalledSince_ = now;
        if (failure()) return;
        const Status& outcome = match_.outcome();
        view_.hud().showNotice(outcome ? notice(now) : outcome.error().message,
                               outcome ? Hud::Tone::Plain : Hud::Tone::Error);
    }

    void confirm(const net::ConfirmedTick& tick) {
        if (given_.ticks.onConfirmed) given_.ticks.onConfirmed(tick);
        if (!tick.outcome) setFailure(tick.outcome.error());
        // Quitting and rebinding cannot be taken back, so they wait until now.
        if (!isHeld()) input_.follow(simulation_.world(), tick.effects.cues());
    }

    [[nodiscard]] std::string notice(double now) const {
        using enum net::Stage;
        switch (match_.stage()) {
        case Waiting: return waitingFor(match_.status().waitingFor);
        case CatchingUp:
            return format("Catching up: tick {} of {}", simulation_.tick(), match_.status().links.front().tick);
        case Stalled: {
            if (now - stalledSince_ < kSecondsBeforeStallShows) return {};
            const std::vector<std::size_t> players = match_.status().waitingFor;
            return players.empty() ? "Waiting for the host" : waitingFor(players);
        }
        case Comparing: return "The games differ. Looking for the cause";
        case Leaving:
        case Over: return "The match is over";
        default: return {};
        }
    }

    net::Match& match_;
    const net::MatchHooks& given_;
    std::vector<Cue> cues_; ///< For the next tick that is presented.
    std::uint64_t presented_ = 0;
    double stalledSince_ = 0;
    bool hasDrawn_ = false;
};

} // namespace

sim::InputPacking packingFor(const Controls& controls) {
    const auto namesOf = [](std::span<const Binding> bindings) {
        std::vector<std::string> names;
        for (const Binding& binding : bindings) names.push_back(binding.name);
        return names;
    };
    return {namesOf(controls.actions), namesOf(controls.axes)};
}

Status play(sim::Simulation& simulation, net::Match& match, const net::MatchHooks& hooks, const WindowOptions& options,
            bool closesWhenOver) {
    Result<Theatre> theatre = Theatre::open(options);
    RONDO_TRY(theatre);
    NetworkGame game(simulation, match, hooks, options, *theatre);
    const Status shown = platform::runLoop({.window = theatre->window.get(),
                                            .onEvent = [&](const platform::Event& event) { game.handle(event); },
                                            .render = [&](double) { return game.frame(); },
                                            .until = [&] { return closesWhenOver && match.isOver(); }});
    match.leave(); // after which it calls none of the game's hooks
    return shown;
}

} // namespace rondo::player
