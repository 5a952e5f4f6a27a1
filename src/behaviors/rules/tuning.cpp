#include "tuning.hpp"

#include "parts.hpp"
#include "script/packed.hpp"
#include "script/params.hpp"

#include <rondo/core/json_making.hpp>

namespace rondo::behaviors {
namespace {

constexpr double kLargest = 1e15;

struct Setting {
    std::string_view name;
    double* value;
    double least = 0;
};

/// The numbers of a built-in rule that are read afresh each tick.
std::vector<Setting> settingsOf(Rule& rule) {
    if (auto* movement = std::get_if<rule::Movement>(&rule)) return {{"speed", &movement->speed}};
    if (auto* patrol = std::get_if<rule::Patrol>(&rule))
        return {{"speed", &patrol->speed}, {"distance", &patrol->distance}};
    if (auto* collectible = std::get_if<rule::Collectible>(&rule)) return {{"score", &collectible->score, -kLargest}};
    if (auto* win = std::get_if<rule::Win>(&rule)) return {{"count", &win->count}};
    return {};
}

/// A param may name any asset of the game. An entity need only be there when it is chosen.
class LiveScope final : public ParamScope {
public:
    LiveScope(const Context& context, bool isChoosing) : context_(context), isChoosing_(isChoosing) {}

    [[nodiscard]] bool inPrefab() const override { return false; }
    [[nodiscard]] bool hasEntity(std::string_view id) const override {
        return !isChoosing_ || context_.world.findById(id);
    }
    [[nodiscard]] std::optional<std::string_view> assetKind(std::string_view name) const override {
        const Json* asset = child(context_.document, "assets").find(name);
        return asset ? std::optional<std::string_view>(child(*asset, "mediaKind").text) : std::nullopt;
    }

private:
    const Context& context_;
    bool isChoosing_;
};

const Json& behaviorAt(const Plan& plan, std::size_t index) {
    return child(*plan.edited, "behaviors").items[index];
}

/// The same, with no place in any file.
Json unplaced(Json value) {
    value.offset = value.size = 0;
    for (Json& item : value.items) item = unplaced(std::move(item));
    for (JsonMember& member : value.members) member = {member.key, 0, 0, unplaced(std::move(member.value))};
    return value;
}

/// Gives one of the plan's rules the members of `values`. After an error the rule is of no use.
Status tuneRule(Plan& plan, std::size_t index, const Json& values, const ParamScope& scope) {
    if (auto* script = std::get_if<rule::Script>(&plan.rules[index])) {
        Json behavior = behaviorAt(plan, index);
        for (const JsonMember& given : values.members)
            memberAt(memberAt(behavior, "values"), given.key) = unplaced(given.value);
        Result<std::string> params = script::resolveParams(behavior, *plan.gameFile, scope);
        if (!params) return fail("edit.bad-value", std::move(params.error().message), {}, params.error().hint);
        script->params = std::move(*params);
        return {};
    }
    const std::vector<Setting> settings = settingsOf(plan.rules[index]);
    for (const auto& [name, keyOffset, keySize, value] : values.members) {
        const auto setting = std::ranges::find(settings, name, &Setting::name);
        if (setting == settings.end())
            return fail("edit.bad-path", format("this behavior has no {} that can be edited", quote(name)));
        if (value.kind != Json::Kind::Number || !(value.number >= setting->least && value.number <= kLargest))
            return fail("edit.bad-value", format("it must be a number from {:g} to {:g}", setting->least, kLargest));
        *setting->value = value.number;
    }
    return {};
}

/// What the game file says of a param or a setting, as text.
std::string writtenValue(const Plan& plan, std::size_t index, std::string_view name) {
    const Json& behavior = behaviorAt(plan, index);
    if (!std::holds_alternative<rule::Script>(plan.rules[index])) return child(behavior, name).dump();
    return child(child(behavior, "params"), name).dump() + child(child(behavior, "values"), name).dump();
}

void describeSettings(Rule rule, Visitor& visitor) {
    const std::vector<Setting> settings = settingsOf(rule);
    visitor.beginObject("params");
    for (const Setting& setting : settings) visitor.number(setting.name, *setting.value);
    visitor.end();
    visitor.beginObject("declared");
    for (const Setting& setting : settings) {
        visitor.beginObject(setting.name);
        visitor.number("minimum", setting.least);
        visitor.end();
    }
    visitor.end();
}

} // namespace

std::string_view Tuning::textOf(Entity entity) const {
    return context_.world.texts()[context_.world.get(entity, context_.roster.tuning(), 0).as<TextId>()];
}

Json Tuning::valuesOf(Entity entity) const {
    return parseJson(textOf(entity)).value_or(Json{});
}

void Tuning::store(Entity entity, Json values) {
    World& world = context_.world;
    const ComponentId component = context_.roster.tuning();
    tuned_.clear(); // A slider that is dragged would leave a plan for each value on its way.
    std::erase_if(values.members, [](const JsonMember& rule) { return rule.value.members.empty(); });
    if (values.members.empty()) return world.remove(entity, component);
    world.add(entity, component);
    world.set(entity, component, 0, FieldValue(world.texts().intern(values.dump())));
}

const Plan& Tuning::tuned(const Plan& plan, Entity entity) const {
    auto& versions = tuned_[&plan];
    if (const auto known = versions.find(textOf(entity)); known != versions.end()) return known->second;
    Plan& result = versions.emplace(textOf(entity), plan).first->second;
    const Json values = valuesOf(entity);
    for (std::size_t index = 0; index < plan.rules.size(); index++) {
        // A saved game may have values that the game no longer takes.
        const Json* given = values.find(std::to_string(index));
        if (given && !tuneRule(result, index, *given, LiveScope(context_, false)))
            result.rules[index] = plan.rules[index];
    }
    return result;
}

Status Tuning::set(Entity entity, std::size_t index, std::string_view name, const Json& value) {
    Plan trial = plans_[context_.roster.plan(entity)];
    if (index >= trial.rules.size()) return fail("edit.bad-path", format("the entity has no behavior {}", index));
    Json only;
    memberAt(only, name) = value;
    const bool namesEntity = child(child(child(behaviorAt(trial, index), "params"), name), "type").text == "entity";
    RONDO_TRY(tuneRule(trial, index, only, LiveScope(context_, namesEntity)));

    Json values = valuesOf(entity);
    memberAt(memberAt(values, std::to_string(index)), name) = value;
    store(entity, std::move(values));
    return {};
}

void Tuning::revise(std::uint32_t before) {
    std::vector<Entity> entities;
    context_.world.collect({.all = {context_.roster.tuning()}, .none = {}}, entities);
    for (const Entity entity : entities) {
        const PlanId id = context_.roster.plan(entity);
        Json values = valuesOf(entity);
        for (std::size_t index = 0; index < plans_[id].rules.size(); index++) {
            std::erase_if(memberAt(values, std::to_string(index)).members, [&](const JsonMember& given) {
                return writtenValue(plans_[id], index, given.key) !=
                       writtenValue(plans_.in(before, id), index, given.key);
            });
        }
        store(entity, std::move(values));
    }
}

void Tuning::describe(Entity entity, Visitor& visitor) const {
    const Plan& plan = planOf(entity);
    for (std::size_t index = 0; index < plan.rules.size(); index++) {
        const Json& behavior = behaviorAt(plan, index);
        visitor.beginObject({});
        visitor.text("kind", child(behavior, "kind").text);
        if (const Json* file = behavior.find("file")) visitor.text("file", file->text);
        if (const auto* script = std::get_if<rule::Script>(&plan.rules[index])) {
            const std::string packed =
                !script->params.empty()
                    ? script->params
                    : script::resolveParams(behavior, *plan.gameFile, LiveScope(context_, false)).value_or("");
            if (!packed.empty()) script::PackedReader(packed).describe(visitor, "params");
            child(behavior, "params").describe(visitor, "declared");
        } else {
            describeSettings(plan.rules[index], visitor);
        }
        visitor.end();
    }
}

Status Behaviors::tune(Entity entity, std::size_t index, std::string_view name, const Json& value) {
    parts_->listedAt = 0; // `runners` points into the tuned plans
    return parts_->tuning.set(entity, index, name, value);
}

void Behaviors::describeTuning(Entity entity, Visitor& visitor) const {
    parts_->tuning.describe(entity, visitor);
}

} // namespace rondo::behaviors
