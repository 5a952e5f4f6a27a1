#include "host/state/store.hpp"

#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <utility>

namespace rondo::drift {
namespace {

constexpr const char *kScope = "progress", *kSlot = "store";

std::size_t bytesOf(std::string_view key, std::string_view value) {
    JsonWriter writer;
    writer.beginObject({});
    writer.text(key, value);
    return writer.json().size();
}

} // namespace

void Store::requestLoad(Outbox& outbox) {
    outbox.request({StorageRequest::Action::Load, kScope, kSlot});
}

void Store::beginTick(const InputFrame& input) {
    if (input.saves != SaveProgress::Saving) counters_.underway = 0;
    for (const LoadedData& slot : input.loaded)
        if (slot.scope == kScope && slot.slot == kSlot && !std::exchange(counters_.hasLoaded, true)) takeIn(slot);
}

void Store::takeIn(const LoadedData& slot) {
    // If it comes late, what has been written since is newer, and the slot must be saved again with both.
    const bool isLate = !values_.empty();
    const Json data = parseJson(slot.data).value_or(Json{});
    for (const JsonMember& member : data.members) {
        const Json& value = member.value;
        if (!read(member.key) && put(member.key, value.kind == Json::Kind::String ? value.text : value.dump()) &&
            isLate)
            counters_.unsent++;
    }
}

void Store::endTick(Outbox& outbox) {
    if (counters_.unsent == 0) return;
    counters_.underway += std::exchange(counters_.unsent, 0);
    if (outbox.muted()) return;
    JsonWriter writer;
    describeValues(writer);
    outbox.request({StorageRequest::Action::Save, kScope, kSlot, writer.json()});
}

std::optional<std::string_view> Store::read(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::nullopt : std::optional<std::string_view>(found->second);
}

bool Store::put(std::string_view key, std::string_view value) {
    const std::optional<std::string_view> old = read(key);
    const std::size_t bytes = counters_.bytes + bytesOf(key, value) - (old ? bytesOf(key, *old) : 0);
    if (bytes > kMostBytes) return false;
    counters_.bytes = bytes;
    values_[std::string(key)] = value;
    return true;
}

Status Store::write(std::string_view key, std::string_view value) {
    if (read(key) == value) return {};
    if (!put(key, value))
        return fail("drift.store-full", format("the store has no room for {}", quote(key)), {},
                    format("its keys and values can take {} KiB in all; remove some", kMostBytes >> 10));
    counters_.unsent++;
    return {};
}

void Store::remove(std::string_view key) {
    const auto found = values_.find(key);
    if (found == values_.end()) return;
    counters_.bytes -= bytesOf(key, found->second);
    counters_.unsent++;
    values_.erase(found);
}

Store::Standing Store::standing(SaveProgress progress) const {
    if (counters_.unsent > 0) return Standing::Pending;
    if (progress == SaveProgress::Failed) return Standing::Failed;
    return progress == SaveProgress::Saving ? Standing::Saving : Standing::Idle;
}

void Store::save(SnapshotWriter& out) const {
    out.value(counters_);
    out.value(values_.size());
    for (const auto& [key, value] : values_) {
        out.list(key);
        out.list(value);
    }
}

void Store::restore(SnapshotReader& in) {
    in.value(counters_);
    std::size_t count = 0;
    in.value(count);
    values_.clear();
    for (std::string key; count > 0; count--) {
        in.list(key);
        in.list(values_[key]);
    }
}

void Store::describeValues(Visitor& visitor) const {
    visitor.beginObject("values");
    for (const auto& [key, value] : values_) visitor.text(key, value);
    visitor.end();
}

void Store::describe(Visitor& visitor) const {
    describeValues(visitor);
    visitor.boolean("loaded", counters_.hasLoaded);
    visitor.unsignedInteger("unsent", counters_.unsent);
    visitor.unsignedInteger("underway", counters_.underway);
}

} // namespace rondo::drift
