// The tracer of `askWhy`: it follows one field of one entity, and keeps its latest writes.
#pragma once

#include <rondo/sim/why.hpp>

#include <deque>

namespace rondo::sim {

class Watch final : public Tracer {
public:
    using Tracer::Tracer;

    /// `bearers` are the entities that have had the label in turn, as a scene's do each time it is entered.
    void aim(std::string field, std::vector<Entity> bearers);

    /// Traces `run`, which takes `simulation` to `tick`, and gives at most the last `most` writes, in order.
    /// With `first`, the value at the outset is a write too.
    [[nodiscard]] Result<std::deque<Write>> trace(const Simulation& simulation, std::uint64_t tick, std::size_t most,
                                                  const std::function<Status()>& run, std::optional<Cause> first = {});

    [[nodiscard]] bool watches(std::uint64_t entity) const override { return bearer().number() == entity; }
    [[nodiscard]] std::optional<std::string_view> pathInState(std::uint32_t behavior) const override;
    [[nodiscard]] bool changed() override;
    void blame(Cause cause) override { record(std::move(seen_), std::move(cause)); }
    void record(FieldText value, Cause cause) override;
    [[nodiscard]] const FieldText& value() const override { return value_; }

private:
    [[nodiscard]] Entity bearer() const;

    std::string field_;
    std::vector<Entity> bearers_;

    // During `trace`
    const Simulation* simulation_ = nullptr;
    std::uint64_t tick_ = 0;
    std::size_t most_ = 0;
    FieldText value_, seen_;
    std::deque<Write> writes_;
};

} // namespace rondo::sim
