#include "inspecting.hpp"

#include "columns.hpp"
#include "motion.hpp"
#include "why/fields.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/json_making.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

using Kind = Property::Kind;

/// Null if it is not there, or is nested too deeply to be read back.
Json readJson(const Simulation& simulation, Entity entity, std::string_view field) {
    return parseJson(readField(simulation, entity, field).value_or("null")).value_or(Json{});
}

Property scriptProperty(JsonMember script) {
    // The engine's flags follow the fields, and only the first of them is the script's to change.
    std::vector<JsonMember>& fields = script.value.members;
    const auto isFlag = [](const JsonMember& field) {
        return field.key == "running" || field.key == "initialized" || field.key == "postInitialized";
    };
    if (const auto enabled = std::ranges::find(fields, "enabled", &JsonMember::key); enabled != fields.end()) {
        std::rotate(fields.begin(), enabled, enabled + 1);
        fields.erase(std::remove_if(enabled + 1, fields.end(), isFlag), fields.end());
    }
    // A script type in PlayCanvas's older style keeps its attributes apart, behind accessors.
    if (const auto kept = std::ranges::find(fields, "__attributes", &JsonMember::key); kept != fields.end()) {
        std::vector<JsonMember> attributes = std::move(kept->value.members);
        fields.insert_range(fields.erase(kept), std::move(attributes));
    }
    return propertyOf(std::move(script.key), script.value);
}

Property paramProperty(const JsonMember& param, const Json& declared) {
    Property property = propertyOf(param.key, param.value);
    const std::string& type = child(declared, "type").text;
    if (type == "color") property.kind = Kind::Color;
    if (type == "enum") property.kind = Kind::Choice;
    if (type == "entity" || type == "asset") property = {param.key, Kind::Text, jsonText(param.value.text)};
    if (type == "number" && child(declared, "integer").boolean) property.kind = Kind::Whole;
    for (const Json& option : child(declared, "options").items) property.choices.push_back(option.text);
    property.least = numberAt<double>(declared, "minimum").value_or(property.least);
    property.most = numberAt<double>(declared, "maximum").value_or(property.most);
    property.note = child(declared, "description").text;
    return property;
}

std::vector<Property> behaviorProperties(const Simulation& simulation, Entity entity) {
    if (!simulation.behaviors()) return {};
    JsonWriter writer;
    writer.beginList({});
    simulation.behaviors()->describeTuning(entity, writer);
    writer.end();
    const Json tunings = parseJson(writer.json()).value_or(Json{}), states = readJson(simulation, entity, "behaviors");

    std::vector<Property> groups;
    for (const Json& behavior : tunings.items) {
        const std::size_t index = groups.size();
        Property& group = groups.emplace_back(std::to_string(index));
        group.note = child(behavior, behavior.find("file") ? "file" : "kind").text;
        for (const JsonMember& param : child(behavior, "params").members)
            group.children.push_back(paramProperty(param, child(child(behavior, "declared"), param.key)));
        if (const Json* state = index < states.items.size() ? states.items[index].find("state") : nullptr)
            group.children.push_back(fixedPropertyOf("(state)", *state));
    }
    return groups;
}

void addGroup(Property& entity, std::string name, std::vector<Property> children) {
    if (!children.empty()) entity.children.push_back({.name = std::move(name), .children = std::move(children)});
}

} // namespace

std::vector<JsonMember> describeScripts(const Simulation& simulation, Entity entity) {
    std::vector<JsonMember> scripts = readJson(simulation, entity, "scripts").members;
    std::erase_if(scripts, [](const JsonMember& member) { return member.value.kind != Json::Kind::Object; });
    return scripts;
}

Property inspectWorld(const Simulation& simulation, Entity entity) {
    const World& world = simulation.world();
    Property all;
    if (entity != World::root()) all.children.push_back({"enabled", Kind::Flag, jsonFlag(world.enabled(entity))});
    if (world.has(entity, ComponentId::Transform)) all.children.push_back(transformProperty(world, entity));
    addGroup(all, "components", componentProperties(world, entity, ComponentDef::Role::Game));
    all.children.append_range(componentProperties(world, entity, ComponentDef::Role::Engine));
    std::erase_if(all.children, [](const Property& each) { return each.name == "tuning"; }); // under `behaviors`
    if (std::optional<Property> body = bodyProperty(simulation.bodies(), entity))
        all.children.push_back(std::move(*body));
    return all;
}

Property inspect(const Simulation& simulation, Entity entity) {
    const World& world = simulation.world();
    if (!world.alive(entity)) return {};
    Property rules;
    std::vector<Property> scripts;
    for (JsonMember& script : describeScripts(simulation, entity)) scripts.push_back(scriptProperty(std::move(script)));
    addGroup(rules, "scripts", std::move(scripts));
    addGroup(rules, "behaviors", behaviorProperties(simulation, entity));
    if (const Result<Json> props = parseJson(world.props(entity))) {
        std::vector<Property> each;
        for (const JsonMember& prop : props->members) each.push_back(propertyOf(prop.key, prop.value));
        addGroup(rules, "props", std::move(each));
    }

    // What the game's own rules keep comes before the engine's components.
    Property all = inspectWorld(simulation, entity);
    const auto isLeading = [](const Property& each) { return each.name == "enabled" || each.name == "transform"; };
    all.children.insert_range(std::ranges::find_if_not(all.children, isLeading), std::move(rules.children));
    return all;
}

} // namespace rondo::sim
