// Commands about the players and their devices, and about the course of the game.
#include "command.hpp"

#include <rondo/world/player_cues.hpp>
#include <rondo/world/seat.hpp>

namespace rondo::behaviors::read {
namespace {

constexpr Range kPlayers = wholeFrom(0, kMaxPlayers - 1);
constexpr std::size_t kLongestInputName = 256;

/// The one that the command names, else the entity's own.
std::size_t readPlayer(Command& in) {
    const std::optional<double> given = in.optionalNumber("player", kPlayers);
    return given ? static_cast<std::size_t>(*given) : playerOf(in.context.world, in.self);
}

void cueLater(Command& in, const Cue& cue) {
    if (!in.done()) return;
    in.later([kind = in.keep(cue.kind), details = in.keep(cue.details)](Stage& stage, Entity) {
        stage.context.tick.outbox.cue({std::string(kind), std::string(details)});
    });
}

} // namespace

void setPlayer(Command& in) {
    const Seat seat{static_cast<std::uint8_t>(in.number("player", kPlayers))};
    if (in.done()) in.later([=](Stage& stage, Entity self) { stage.context.world.write(self, seat); });
}

void rumble(Command& in) {
    const std::size_t player = readPlayer(in);
    const double strong = in.optionalNumber("strong", kUnitRange).value_or(1);
    const double weak = in.optionalNumber("weak", kUnitRange).value_or(strong);
    cueLater(in, cues::rumble(player, in.optionalNumber("seconds", {0, 60}).value_or(0.2), strong, weak));
}

void capturePointer(Command& in) {
    const std::size_t player = readPlayer(in);
    cueLater(in, cues::capturePointer(player, in.optionalFlag("captured").value_or(true)));
}

void rebind(Command& in) {
    const std::size_t player = readPlayer(in);
    cueLater(in, cues::rebind(player, in.name("name", kLongestInputName)));
}

void resetControls(Command& in) {
    cueLater(in, cues::resetControls(readPlayer(in)));
}

void labelControls(Command& in) {
    cueLater(in, cues::labelControls(readPlayer(in)));
}

void pause(Command& in) {
    const Pause pause = in.optionalFlag("paused").value_or(true) ? Pause::On : Pause::Off;
    if (in.done()) in.later([=](Stage& stage, Entity) { stage.context.world.setNextPause(pause); });
}

void restart(Command& in) {
    constexpr std::array<std::string_view, 2> kScopes{"game", "scene"};
    const Restart what = in.optionalChoice("scope", kScopes).value_or(0) == 0 ? Restart::Game : Restart::Scene;
    if (in.done()) in.later([=](Stage& stage, Entity) { stage.context.tick.askToRestart(what); });
}

void quit(Command& in) {
    cueLater(in, cues::quit());
}

} // namespace rondo::behaviors::read
