// Commands that edit an entity's props. These are one JSON text, which is spliced and never parsed.
#include "command.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::behaviors::read {
namespace {

constexpr std::size_t kMostProps = 64, kLongestKey = 128, kMostBytes = 64 << 10;

std::string_view readKey(Command& in) {
    const std::string_view key = in.name("key", kLongestKey);
    if (isForbiddenKey(key)) in.refuse({"behavior.bad-command", format("'key' must not be {}", quote(key))});
    return key;
}

/// An empty `value` removes the prop.
void edit(Command& in, std::string_view key, std::string_view value) {
    Stage& stage = in.stage;
    const bool edited = stage.propsOwner == in.self;
    const std::string_view before = edited ? stage.props[stage.propsCount - 1] : in.context.world.props(in.self);
    splitMembers(before, stage.members);
    const auto old = std::ranges::find_if(stage.members, [&](const WrittenMember& it) { return it.hasKey(key); });
    const bool isNew = old == stage.members.end();
    if (isNew && value.empty()) return;
    if (isNew && stage.members.size() >= kMostProps)
        return in.refuseAsLimit(format("an entity can have at most {} props", kMostProps));

    std::string& after = stage.spareText = "{";
    const auto next = [&]() -> std::string& { return after.size() > 1 ? after += ',' : after; };
    const auto write = [&] {
        if (value.empty()) return;
        appendJsonString(next(), key);
        (after += ':') += value;
    };
    for (auto member = stage.members.begin(); member != stage.members.end(); ++member) {
        if (member == old)
            write();
        else
            next() += member->whole;
    }
    if (isNew) write();
    after += '}';

    if (after == before) return;
    if (after.size() > kMostBytes && after.size() > before.size())
        return in.refuseAsLimit(format("props must be at most {} bytes as JSON, not {}", kMostBytes, after.size()));
    // One step carries all of a call's edits, unless each must answer for itself.
    if (stage.propsCount == stage.propsBeforeCall || Tracer::active()) {
        stage.propsOwner = in.self;
        const std::size_t slot = stage.propsCount++;
        if (slot == stage.props.size()) stage.props.emplace_back();
        in.later([slot](Stage& target, Entity self) { target.context.world.setProps(self, target.props[slot]); });
    }
    stage.props[stage.propsCount - 1] = after;
}

} // namespace

void setProp(Command& in) {
    const std::string_view key = readKey(in);
    if (const Json* value = in.value("value", "a JSON value"))
        in.writeData("value", *value, {.bytes = kMostBytes}, in.stage.text);
    if (in.done()) edit(in, key, in.stage.text);
}

void removeProp(Command& in) {
    const std::string_view key = readKey(in);
    if (in.done()) edit(in, key, {});
}

} // namespace rondo::behaviors::read
