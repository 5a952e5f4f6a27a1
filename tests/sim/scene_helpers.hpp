// What the tests of scenes, spawning and cameras share.
#pragma once

#include "fixture.hpp"

#include <rondo/sim/difference.hpp>

namespace rondo::sim {

/// A behavior that returns `commands`, a JavaScript list, on one tick.
inline std::string onTick(int tick, const std::string& commands) {
    return R"({"kind": "script", "source": "input => ({state: null, commands: input.tick === )" + std::to_string(tick) +
           " ? " + commands + R"js( : []})"})js";
}

/// A module whose one class has this body.
inline std::string classWith(const std::string& body) {
    return "import { Script, app } from 'rondo';\nexport class Probe extends Script {\n" + body + "\n}";
}

/// Every entity's label in order, each followed by a space, and with a '-' ahead of it if it is inactive.
inline std::string roll(const World& world) {
    std::vector<Entity> entities;
    world.collect({.none = {}}, entities);
    std::string text;
    for (const Entity entity : entities) text += (world.active(entity) ? "" : "-") + world.label(entity) + " ";
    return text;
}

inline std::string eventsOf(const Simulation& simulation) {
    JsonWriter json;
    json.beginList({});
    simulation.describeEvents(json);
    json.end();
    return json.json();
}

/// A member of the snapshot as JSON, or of one of its entities.
inline std::string shown(const Simulation& simulation, std::string_view key, std::string_view entityId = {}) {
    const Json snapshot = parseJson(toJson(simulation)).value(); // which also refuses a repeated key
    const Json* owner = entityId.empty() ? &snapshot : nullptr;
    for (const Json& entity : snapshot.find("entities")->items)
        if (entity.find("id")->text == entityId) owner = &entity;
    const Json* value = owner ? owner->find(key) : nullptr;
    return value ? value->dump() : "absent";
}

/// Runs some ticks, and gives what they logged, or else the error.
inline std::string logsOver(Running& running, int ticks) {
    std::string logs;
    for (int i = 0; i < ticks; i++) {
        if (const Status status = running.run(1); !status) return logs + formatError(status.error());
        logs += running.logs();
    }
    return logs;
}

} // namespace rondo::sim
