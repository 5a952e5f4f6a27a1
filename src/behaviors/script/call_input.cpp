// The values of `input`, each made when a script first reads it.
#include "call.hpp"
#include "commands/commands.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/aim.hpp>
#include <rondo/world/seat.hpp>

namespace rondo::behaviors::script {
namespace {

constexpr int kContractVersion = 3;

void packNames(Packer& packer, std::span<const std::string> names) {
    packer.tag(Tag::List);
    for (const std::string& name : names) packer.text(name);
    packer.end();
}

void packLoads(Packer& packer, std::span<const LoadedData> loads) {
    packer.tag(Tag::List);
    for (const LoadedData& load : loads) {
        packer.tag(Tag::Object).text("scope").text(load.scope).text("slot").text(load.slot);
        packer.text("data").text(load.data.empty() ? std::string_view("null") : load.data, Tag::JsonText).end();
    }
    packer.end();
}

/// The parts of `input` that each player has. `height` is that of the plane on which they aim.
struct PlayersInput {
    const World& world;
    const InputFrame& everyone;
    double height;

    void pack(Packer& packer, InputKey key, std::size_t player) const {
        const InputFrame& frame = everyone.player(player);
        const auto openPoint = [&](double x, double y) -> Packer& {
            return packer.tag(Tag::Object).key(Key::X).number(x).key(Key::Y).number(y);
        };
        if (key == InputKey::Pressed || key == InputKey::JustPressed) {
            packNames(packer, key == InputKey::Pressed ? frame.pressed : frame.justPressed);
        } else if (key == InputKey::Axes) {
            packer.tag(Tag::Object);
            for (const InputAxis& axis : frame.axes) packer.text(axis.name).number(axis.value);
            packer.end();
        } else if (key == InputKey::Look) {
            openPoint(frame.lookX, frame.lookY).end();
        } else if (key == InputKey::Pointer && frame.pointer) {
            openPoint(frame.pointer->x, frame.pointer->y).end();
        } else if (const std::optional<Vec3> aim = findAim(world, everyone, player, height)) {
            openPoint(aim->x, aim->y).key(Key::Z).number(aim->z).end();
        } else {
            packer.tag(Tag::Null);
        }
    }

    void packAll(Packer& packer) const {
        using enum InputKey;
        constexpr std::pair<std::string_view, InputKey> kParts[] = {{"pressed", Pressed}, {"justPressed", JustPressed},
                                                                    {"axes", Axes},       {"look", Look},
                                                                    {"pointer", Pointer}, {"aim", Aim}};
        packer.tag(Tag::List);
        for (std::size_t player = 0; player < everyone.playerCount(); player++) {
            packer.tag(Tag::Object).text("present").boolean(!everyone.player(player).absent);
            for (const auto& [name, key] : kParts) pack(packer.text(name), key, player);
            packer.end();
        }
        packer.end();
    }
};

} // namespace

JSValue Call::readInput(InputKey key) {
    switch (key) {
    case InputKey::Tick: return JS_NewInt64(context_, static_cast<std::int64_t>(now()));
    case InputKey::Player: return JS_NewUint32(context_, static_cast<std::uint32_t>(playerOf(game_.world, entity_)));
    case InputKey::Paused: return JS_NewBool(context_, game_.world.nextPause() != Pause::Off);
    case InputKey::Score: return JS_NewFloat64(context_, game_.standing.score);
    case InputKey::Won: return JS_NewBool(context_, game_.standing.won);
    case InputKey::ContractVersion: return JS_NewInt32(context_, kContractVersion);
    case InputKey::State: return lendState();
    case InputKey::Params: return handOver(stage_.params);
    case InputKey::Events: return handOver(eventList());
    case InputKey::World: return handOver(worldList());
    default: break;
    }
    const Scratch scratch(stage_.scratch);
    packInput(key, scratch.buffer());
    return handOver(scratch.bytes(), key == InputKey::Entity ? realm_.blankRecord() : JS_UNDEFINED);
}

JSValue Call::lendState() {
    stateMade_ = true;
    const JSValue state = handOver(stateChanged_ ? stage_.nextState : instance_.packedState());
    if (!JS_IsException(state)) lentState_ = JS_DupValue(context_, state);
    if (trace_) trace_->lend(state);
    return state;
}

void Call::packInput(InputKey key, std::string& bytes) {
    const InputFrame& everyone = *stage_.tick.input;
    const auto players = [&] { return PlayersInput{game_.world, everyone, game_.world.worldPosition(entity_).y}; };
    Packer packer(bytes);
    switch (key) {
    case InputKey::Loaded: return packLoads(packer, everyone.loaded);
    case InputKey::Entity:
        if (entity_) return stage_.records.pack(entity_, RecordShape::Own, bytes);
        bytes += instance_.finalRecord;
        return;
    case InputKey::Camera: {
        const CameraAngles camera = game_.host.camera(playerOf(game_.world, entity_));
        packer.tag(Tag::Object).text("yaw").number(camera.yaw).text("pitch").number(camera.pitch).end();
        return;
    }
    case InputKey::SceneId: packer.text(game_.sceneId()); return;
    case InputKey::Queries: packer.text(stage_.queries.queryResults(), Tag::JsonText); return;
    case InputKey::Players: return players().packAll(packer);
    default: return players().pack(packer, key, playerOf(game_.world, entity_));
    }
}

std::string_view Call::worldList() {
    std::string& list = stage_.worldList;
    if (!list.empty()) return list;
    Packer(list).tag(Tag::List);
    for (const Entity entity : stage_.index.entities())
        if (stage_.records.isListed(entity)) stage_.records.pack(entity, RecordShape::Listed, list);
    Packer(list).end();
    return list;
}

std::string_view Call::eventList() {
    const bool catchesUp = game_.missed.size() > 0 && !game_.world.paused() && !program_.runsWhilePaused;
    std::string& list = catchesUp ? stage_.eventsSincePause : stage_.eventList;
    if (list.empty()) {
        PackingVisitor visitor(list);
        visitor.beginList({});
        if (catchesUp) game_.missed.describeAll(visitor);
        game_.previous.describeAll(visitor);
        visitor.end();
    }
    return list;
}

JSValue Call::handOver(std::string_view packed, JSValueConst blank) {
    stage_.inputBytes += packed.size();
    const std::size_t most = game_.limits.inputBytes;
    if (stage_.inputBytes <= most) return realm_.converter().toJs(packed, blank);
    return runtime_.stop(
        {.code = "behavior.input-limit",
         .message = format("behavior scripts read more than {} KiB of input in one tick (limits.behaviorInputKiB)",
                           most >> 10),
         .hint = "use world.query in place of input.world and onEvent in place of input.events, or raise the limit in "
                 "game.json"});
}

} // namespace rondo::behaviors::script
