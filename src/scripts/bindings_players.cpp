// Each player's input, what can be asked of their devices, and the course of the game.
#include "bindings.hpp"

#include <rondo/world/aim.hpp>
#include <rondo/world/player_cues.hpp>
#include <rondo/world/seat.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

/// High enough that the work limit bounds what a tick's cues can hold.
constexpr std::uint64_t kCueWork = 500;
constexpr std::uint64_t kCameraWork = 50;

const InputFrame& everyone(const Call& call) {
    return call.bridge.director().input();
}

/// Most of these take the player's number first.
const InputFrame& frameOf(const Call& call) {
    return everyone(call).player(call.place(0));
}

JSValue playerCount(const Call& call) {
    return JS_NewUint32(call.context, static_cast<std::uint32_t>(everyone(call).playerCount()));
}

JSValue isPresent(const Call& call) {
    return JS_NewBool(call.context, !frameOf(call).absent);
}

/// (player, name)
template <bool (InputFrame::*Test)(std::string_view) const>
JSValue testAction(const Call& call) {
    const js::Text name(call.context, call[1]);
    return name ? JS_NewBool(call.context, (frameOf(call).*Test)(name.view())) : JS_EXCEPTION;
}

JSValue axis(const Call& call) {
    const js::Text name(call.context, call[1]);
    return name ? JS_NewFloat64(call.context, frameOf(call).axis(name.view())) : JS_EXCEPTION;
}

JSValue look(const Call& call) {
    return newNumbers(call.context, std::array{frameOf(call).lookX, frameOf(call).lookY});
}

JSValue pointer(const Call& call) {
    const std::optional<ViewPoint>& point = frameOf(call).pointer;
    return point ? newNumbers(call.context, std::array{point->x, point->y}) : JS_NULL;
}

/// (player, height)
JSValue aim(const Call& call) {
    if (!call.charge(kCameraWork + call.world().tables().size())) return JS_EXCEPTION;
    const auto point = findAim(call.world(), everyone(call), call.place(0), asNumber(call[1]).value_or(0));
    return point ? newNumbers(call.context, std::array{point->x, point->y, point->z}) : JS_NULL;
}

JSValue seatOf(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    std::uint64_t depth = 0;
    for (Entity above = data->entity; above; above = call.world().parent(above)) depth++;
    if (!call.charge(depth)) return JS_EXCEPTION;
    return JS_NewUint32(call.context, static_cast<std::uint32_t>(playerOf(call.world(), data->entity)));
}

/// (entity, player), where anything but a player's number takes the seat away.
JSValue setSeat(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    if (const std::uint32_t player = call.place(1); player < kMaxPlayers)
        call.world().write(data->entity, Seat{static_cast<std::uint8_t>(player)});
    else
        call.world().remove(data->entity, Seat::kId);
    return JS_UNDEFINED;
}

JSValue send(const Call& call, Cue cue) {
    if (!call.charge(kCueWork)) return JS_EXCEPTION;
    call.bridge.director().context().outbox.cue(std::move(cue));
    return JS_UNDEFINED;
}

/// (player, seconds, strong, weak, pad?)
JSValue rumble(const Call& call) {
    const auto upTo = [&](std::size_t index, double most) {
        const double value = asNumber(call[index]).value_or(0);
        return value > 0 ? std::min(value, most) : 0;
    };
    const auto pad = call.place(4) < kMaxPlayers ? std::optional<std::size_t>(call.place(4)) : std::nullopt;
    return send(call, cues::rumble(call.place(0), upTo(1, 60), upTo(2, 1), upTo(3, 1), pad));
}

JSValue capturePointer(const Call& call) {
    return send(call, cues::capturePointer(call.place(0), call.flag(1)));
}

JSValue rebind(const Call& call) {
    const js::Text name(call.context, call[1]);
    return call.accept(name, "an action's name") ? send(call, cues::rebind(call.place(0), name.view())) : JS_EXCEPTION;
}

template <Cue (*Make)(std::size_t)>
JSValue askOfPlayer(const Call& call) {
    return send(call, Make(call.place(0)));
}

JSValue quit(const Call& call) {
    return send(call, cues::quit());
}

JSValue nextPause(const Call& call) {
    return JS_NewUint32(call.context, std::to_underlying(call.world().nextPause()));
}

/// (paused, updatesAll)
JSValue setNextPause(const Call& call) {
    const Pause kind = call.flag(1) ? Pause::ZeroStep : Pause::On;
    call.world().setNextPause(call.flag(0) ? kind : Pause::Off);
    return JS_UNDEFINED;
}

/// (wholeGame)
JSValue restart(const Call& call) {
    call.bridge.director().context().askToRestart(call.flag(0) ? Restart::Game : Restart::Scene);
    return JS_UNDEFINED;
}

} // namespace

void addPlayerBindings(Bindings& bindings) {
    bindings.function<playerCount>("playerCount");
    bindings.function<isPresent>("isPresent");
    bindings.function<testAction<&InputFrame::isPressed>>("isPressed");
    bindings.function<testAction<&InputFrame::wasJustPressed>>("wasPressed");
    bindings.function<axis>("axis");
    bindings.function<look>("look");
    bindings.function<pointer>("pointer");
    bindings.function<aim>("aim");
    bindings.function<seatOf>("seatOf");
    bindings.function<setSeat>("setSeat");
    bindings.function<rumble>("rumble");
    bindings.function<capturePointer>("capturePointer");
    bindings.function<rebind>("rebind");
    bindings.function<askOfPlayer<cues::resetControls>>("resetControls");
    bindings.function<askOfPlayer<cues::labelControls>>("labelControls");
    bindings.function<quit>("quit");
    bindings.function<nextPause>("nextPause");
    bindings.function<setNextPause>("setNextPause");
    bindings.function<restart>("restart");
}

} // namespace rondo::scripts
