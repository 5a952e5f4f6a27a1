// Values that an inspector has given one entity's behaviors, in place of the game file's. They are kept as JSON in a
// component, such as {"0": {"speed": 5}}, so they rewind, are saved, and go with a copy of the entity.
#pragma once

#include "plans.hpp"

namespace rondo::behaviors {

class Tuning {
public:
    Tuning(Context& context, const Plans& plans) : context_(context), plans_(plans) {}

    /// The entity's plan, with its own values. Valid until the next `set` or `revise`.
    [[nodiscard]] const Plan& planOf(Entity entity) const {
        const Plan& plan = plans_[context_.roster.plan(entity)];
        return context_.world.has(entity, context_.roster.tuning()) ? tuned(plan, entity) : plan;
    }

    /// As `Behaviors::tune`.
    Status set(Entity entity, std::size_t index, std::string_view name, const Json& value);
    /// After a reload: drops the values that the game file has changed since version `before`.
    void revise(std::uint32_t before);
    /// As `Behaviors::describeTuning`.
    void describe(Entity entity, Visitor& visitor) const;

private:
    [[nodiscard]] const Plan& tuned(const Plan& plan, Entity entity) const;
    [[nodiscard]] std::string_view textOf(Entity entity) const;
    [[nodiscard]] Json valuesOf(Entity entity) const;
    void store(Entity entity, Json values);

    Context& context_;
    const Plans& plans_;
    mutable std::unordered_map<const Plan*, std::map<std::string, Plan, std::less<>>> tuned_; ///< Only looked up.
};

} // namespace rondo::behaviors
