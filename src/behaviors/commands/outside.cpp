// Commands that leave the simulation, through the outbox.
#include "command.hpp"

#include <rondo/core/text.hpp>

namespace rondo::behaviors::read {
namespace {

constexpr std::size_t kMostLogLines = 32, kLongestLogLine = 1000;
constexpr std::array<std::string_view, 3> kLevelNames{"log", "warning", "error"};

constexpr std::size_t kMostStorageUses = 4;
constexpr DataLimits kSaveLimits{.bytes = 16 << 10, .keys = 256};
constexpr std::array<std::string_view, 2> kScopeNames{"progress", "settings"};

struct Place {
    std::string_view slot, scope;
};

Place readPlace(Command& in) {
    constexpr std::string_view kExpected = "1 to 32 letters, digits, '_' or '-'";
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    const Json* slot = in.value("slot", kExpected);
    if (slot && (slot->kind != Json::Kind::String || slot->text.empty() || slot->text.size() > 32 ||
                 !std::ranges::all_of(slot->text, allowed)))
        in.expect("slot", kExpected, slot);
    return {slot ? in.keep(slot->text) : "", kScopeNames[in.optionalChoice("scope", kScopeNames).value_or(0)]};
}

bool readSnapshotFlag(Command& in, Place place) {
    const bool withSnapshot = in.optionalFlag("snapshot").value_or(false);
    if (withSnapshot && place.scope == "settings")
        in.refuse({"behavior.bad-command", "'snapshot' must not be true in the scope 'settings'"});
    return withSnapshot;
}

void requestLater(Command& in, StorageRequest::Action action, Place place, std::string_view data, bool withSnapshot) {
    if (!in.done()) return;
    if (++in.stage.storageUses > kMostStorageUses)
        return in.refuseAsLimit(format("a tick can have at most {} saves and loads", kMostStorageUses));
    in.later([=](Stage& stage, Entity) {
        stage.context.tick.outbox.request(
            {action, std::string(place.scope), std::string(place.slot), std::string(data), withSnapshot});
    });
}

} // namespace

void log(Command& in) {
    const std::string_view message = in.text("message", SIZE_MAX);
    const auto level = static_cast<LogLevel>(in.optionalChoice("level", kLevelNames).value_or(0));
    if (!in.done()) return;

    Outbox& outbox = in.context.tick.outbox;
    if (const std::size_t line = ++in.stage.logLines; line <= kMostLogLines) {
        outbox.log(level, firstCharacters(message, kLongestLogLine));
    } else if (line == kMostLogLines + 1) {
        outbox.report(
            {.code = "behavior.log-limit",
             .message = format("behaviors logged more than {} lines in a tick; the rest are left out", kMostLogLines),
             .severity = Severity::Warning,
             .tick = in.context.world.tick()});
    }
}

void save(Command& in) {
    const Place place = readPlace(in);
    const Json* data = in.value("data", "an object");
    if (data && in.isObject("data", *data, "an object")) in.writeData("data", *data, kSaveLimits, in.stage.text);
    const bool withSnapshot = readSnapshotFlag(in, place);
    requestLater(in, StorageRequest::Action::Save, place, in.keep(in.stage.text), withSnapshot);
}

void load(Command& in) {
    const Place place = readPlace(in);
    requestLater(in, StorageRequest::Action::Load, place, {}, readSnapshotFlag(in, place));
}

} // namespace rondo::behaviors::read
