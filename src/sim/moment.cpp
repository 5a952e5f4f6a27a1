#include "moment.hpp"

#include "json_access.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/difference.hpp>
#include <rondo/sim/simulation.hpp>

#include <ranges>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

void add(Json& object, std::string_view key, Json value) {
    object.members.push_back({.key = std::string(key), .value = std::move(value)});
}

Json eventsOf(const Simulation& simulation) {
    JsonWriter writer;
    writer.beginList({});
    if (simulation.tick() > 0) simulation.describeEvents(writer);
    writer.end();
    return parseJson(writer.json()).value_or(Json{});
}

/// A sound's usual values need not be written.
void fillInAudio(Json& event) {
    static const Json kUsual =
        parseJson(R"({"action": "start", "loop": false, "volume": 1, "fadeInTicks": 0, "fadeOutTicks": 0})").value();
    for (const JsonMember& usual : kUsual.members) {
        if (event.find(usual.key)) continue;
        event.members.push_back(usual);
        event.members.back().value.offset = event.offset;
    }
}

Json velocityOf(const Json& entity) {
    if (const Json* velocity = entity.find("velocity")) return *velocity;
    Json velocity{.kind = Kind::Object};
    add(velocity, "x", jsonNumber(child(entity, "velocityX").number));
    add(velocity, "y", jsonNumber(child(entity, "velocityY").number));
    add(velocity, "z", jsonNumber(0));
    return velocity;
}

class Moment {
public:
    Moment(const Simulation& simulation, Matcher& matcher)
        : simulation_(simulation), snapshot_(describeState(simulation)), matcher_(matcher) {
        for (const Json& entity : child(snapshot_, "entities").items) byId_.emplace(child(entity, "id").text, &entity);
    }

    void match(const Json& moment) {
        matchKey("", moment, "sceneId", jsonText(simulation_.sceneId()));
        matchKey("", moment, "score", jsonNumber(simulation_.score()));
        matchKey("", moment, "won", jsonFlag(simulation_.won()));
        for (const Json& entity : child(moment, "entities").items) matchEntity(entity);
        if (const Json* counts = moment.find("counts")) matchCounts(*counts);
        if (const Json* events = moment.find("events")) matchEvents(*events);
    }

private:
    void matchKey(const std::string& prefix, const Json& expected, const char* key, const Json* actual) {
        if (const Json* wanted = expected.find(key)) matcher_.matchPart(prefix + key, *wanted, actual);
    }

    void matchKey(const std::string& prefix, const Json& expected, const char* key, const Json& actual) {
        matchKey(prefix, expected, key, &actual);
    }

    void matchEntity(const Json& expected) {
        const Json& id = child(expected, "id");
        const std::string path = "entities." + id.text;
        const auto found = byId_.find(id.text);
        const bool exists = found != byId_.end();
        if (exists != booleanAt(expected, "exists", true)) {
            const Json present = jsonText("present"), missing = jsonText("missing");
            if (exists) return matcher_.note(path, &missing, &present, id);
            const auto ids = std::ranges::to<std::vector>(std::views::keys(byId_));
            return matcher_.note(path, &present, &missing, id, suggestWord(id.text, ids));
        }
        if (exists) matchFields(path + ".", expected, *found->second);
    }

    void matchFields(const std::string& prefix, const Json& expected, const Json& actual) {
        const std::string& id = child(actual, "id").text;
        const Vec3 position = positionOf(actual);
        for (const auto& [key, value] : {std::pair("x", position.x), {"y", position.y}, {"z", position.z}})
            matchKey(prefix, expected, key, jsonNumber(value));
        matchKey(prefix, expected, "velocity", velocityOf(actual));
        matchKey(prefix, expected, "grounded", jsonFlag(child(actual, "grounded").boolean));
        for (const char* key : {"active", "health", "components"}) matchKey(prefix, expected, key, actual.find(key));
        matchKey(prefix, expected, "tags", actual.find("tags") ? child(actual, "tags") : Json{.kind = Kind::Array});
        matchKey(prefix, expected, "props", actual.find("props") ? child(actual, "props") : Json{.kind = Kind::Object});
        if (expected.find("scripts")) matchKey(prefix, expected, "scripts", classesOn(id));
        if (expected.find("state"))
            matchKey(prefix, expected, "state", stateOf(id, numberAt<std::size_t>(expected, "behavior")));
    }

    /// In the world, which a snapshot does not say of an entity that has a parent.
    [[nodiscard]] Vec3 positionOf(const Json& described) const {
        const World& world = simulation_.world();
        if (const Entity entity = entityLabelled(child(described, "id").text)) return world.worldPosition(entity);
        return {};
    }

    [[nodiscard]] Entity entityLabelled(const std::string& label) const {
        const World& world = simulation_.world();
        if (const Entity entity = world.findById(label)) return entity;
        std::vector<Entity> all;
        world.collect({.none = {}}, all);
        const auto found = std::ranges::find(all, label, [&](Entity entity) { return world.label(entity); });
        return found == all.end() ? Entity{} : *found;
    }

    /// The fields of each class instance on an entity, by the script's name.
    [[nodiscard]] Json classesOn(const std::string& id) const {
        Json classes{.kind = Kind::Object};
        for (const Json& roster : child(snapshot_, "scripts").items) {
            if (child(roster, "entity").text != id) continue;
            for (const Json& instance : child(roster, "instances").items)
                add(classes, child(instance, "name").text, child(instance, "fields"));
        }
        return classes;
    }

    /// Of the behavior at `index`, else of the entity's first script that has run.
    [[nodiscard]] const Json* stateOf(const std::string& id, std::optional<std::size_t> index) const {
        const std::string owner = format("[{},{},", jsonText(simulation_.sceneId()).dump(), jsonText(id).dump());
        const std::string wanted = index ? format("{}{}]", owner, *index) : owner;
        for (const JsonMember& script : child(snapshot_, "scriptState").members)
            if (script.key.starts_with(wanted))
                return script.value.find("$lifecycle") ? script.value.find("state") : &script.value;
        return nullptr;
    }

    void matchCounts(const Json& counts) {
        for (const JsonMember& component : child(counts, "components").members) {
            const Json count = countActive(
                [&](const Json& entity) { return child(entity, "components").find(component.key) != nullptr; });
            // A misspelt name must not pass for a count of none.
            const bool declared = simulation_.world().findComponent(component.key).has_value();
            matcher_.matchPart("counts.components." + component.key, component.value, declared ? &count : nullptr);
        }
        for (const JsonMember& tag : child(counts, "tags").members) {
            const Json count = countActive([&](const Json& entity) {
                return std::ranges::contains(child(entity, "tags").items, tag.key, &Json::text);
            });
            matcher_.matchPart("counts.tags." + tag.key, tag.value, &count);
        }
    }

    [[nodiscard]] Json countActive(const auto& isCounted) const {
        const auto counts = [&](const Json& entity) { return child(entity, "active").boolean && isCounted(entity); };
        return jsonNumber(static_cast<double>(std::ranges::count_if(child(snapshot_, "entities").items, counts)));
    }

    void matchEvents(Json expected) {
        for (Json& event : expected.items)
            if (child(event, "kind").text == "audio") fillInAudio(event);
        matcher_.matchWhole("events", expected, eventsOf(simulation_));
    }

    const Simulation& simulation_;
    Json snapshot_;
    std::map<std::string_view, const Json*> byId_;
    Matcher& matcher_;
};

} // namespace

void matchMoment(const Json& moment, const Simulation& simulation, Matcher& matcher) {
    Moment(simulation, matcher).match(moment);
}

} // namespace rondo::sim
