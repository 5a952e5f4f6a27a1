// The values of `input`, each made when a script first reads it.
#include "call.hpp"
#include "commands/commands.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/input.hpp>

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

} // namespace

JSValue Call::readInput(InputKey key) {
    switch (key) {
    case InputKey::Tick: return JS_NewInt64(context_, static_cast<std::int64_t>(game_.world.tick()));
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
    const InputFrame& frame = *stage_.tick.input;
    Packer packer(bytes);
    switch (key) {
    case InputKey::Pressed: return packNames(packer, frame.pressed);
    case InputKey::JustPressed: return packNames(packer, frame.justPressed);
    case InputKey::Loaded: return packLoads(packer, frame.loaded);
    case InputKey::Entity:
        if (entity_) return stage_.records.pack(entity_, RecordShape::Own, bytes);
        bytes += instance_.finalRecord;
        return;
    case InputKey::Axes:
        packer.tag(Tag::Object);
        for (const InputAxis& axis : frame.axes) packer.text(axis.name).number(axis.value);
        break;
    case InputKey::Look: packer.tag(Tag::Object).key(Key::X).number(frame.lookX).key(Key::Y).number(frame.lookY); break;
    case InputKey::Camera: {
        const CameraAngles camera = game_.host.camera(0);
        packer.tag(Tag::Object).text("yaw").number(camera.yaw).text("pitch").number(camera.pitch);
        break;
    }
    default: packer.text(stage_.queries.queryResults(), Tag::JsonText); return;
    }
    packer.end();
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
    if (stage_.eventList.empty()) {
        PackingVisitor visitor(stage_.eventList);
        visitor.beginList({});
        game_.previous.describeAll(visitor);
        visitor.end();
    }
    return stage_.eventList;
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
