#include "watch.hpp"

#include "fields.hpp"

#include <rondo/core/field_picker.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <utility>

namespace rondo::sim {

void Watch::aim(std::string field, std::vector<Entity> bearers) {
    field_ = std::move(field);
    bearers_ = std::move(bearers);
}

Result<std::deque<Write>> Watch::trace(const Simulation& simulation, std::uint64_t tick, std::size_t most,
                                       const std::function<Status()>& run, std::optional<Cause> first) {
    simulation_ = &simulation;
    tick_ = tick;
    most_ = most;
    writes_.clear();
    value_ = readField(simulation, first ? Entity() : bearer(), field_);
    if (first && changed()) blame(std::move(*first));

    setActive(true);
    const Status status = run();
    setActive(false);
    RONDO_TRY(status);
    // A tick answers for all that it does, and only one thing happens between ticks.
    if (changed()) blame({"a reload"});
    return std::move(writes_);
}

Entity Watch::bearer() const {
    const auto found = std::ranges::find_if(bearers_, [this](Entity each) { return simulation_->world().alive(each); });
    return found == bearers_.end() ? Entity() : *found;
}

std::optional<std::string_view> Watch::pathInState(std::uint32_t behavior) const {
    return pathAfter(field_, format("behaviors[{}].state", behavior));
}

bool Watch::changed() {
    seen_ = readField(*simulation_, bearer(), field_);
    return seen_ != value_;
}

void Watch::record(FieldText value, Cause cause) {
    if (value == value_) return;
    if (writes_.size() == most_) writes_.pop_front();
    writes_.push_back({.tick = tick_,
                       .before = std::exchange(value_, value),
                       .after = std::move(value),
                       .rule = std::move(cause.rule),
                       .entity = std::move(cause.entity),
                       .where = cause.where,
                       .source = cause.file ? std::string(cause.file->line(cause.where.line)) : "",
                       .callers = std::move(cause.callers)});
}

} // namespace rondo::sim
