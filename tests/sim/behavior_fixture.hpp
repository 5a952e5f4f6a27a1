// Whole games made of behaviors, written briefly.
#pragma once

#include "fixture.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/sim/difference.hpp>

#include <algorithm>

namespace rondo::sim {

/// A 2D game whose first scene, "main", holds `entities`. Each `Keys` ends in a comma; `moreScenes` starts with one.
inline Files game2d(const std::string& entities, const std::string& sceneKeys = "", const std::string& gameKeys = "",
                    const std::string& moreScenes = "") {
    return {{"game.json", R"({"dimension": "2d", )" + gameKeys + R"("scenes": [{"id": "main", )" + sceneKeys +
                              R"("entities": [)" + "\n" + entities + "\n]}" + moreScenes + "]}"}};
}

inline Files game3d(const std::string& entities, const std::string& gameKeys = "") {
    return {{"game.json", gameWith(entities, gameKeys)}};
}

/// A script behavior. `source` may span lines, and quotes its strings with '.
inline std::string script(std::string source) {
    std::ranges::replace(source, '\n', ' ');
    return R"({"kind": "script", "source": ")" + source + R"("})";
}

/// A script behavior that gives the commands of a JavaScript array on one tick.
inline std::string commandsAt(int tick, const std::string& commands) {
    return script("i => ({state: null, commands: i.tick === " + std::to_string(tick) + " ? " + commands + " : []})");
}

/// A game in which every tick runs twice, with a rewind between.
struct Played : Running {
    explicit Played(const Files& files, SimulationOptions options = {.verifyRewind = true})
        : Running(files, std::move(options)) {}

    /// Runs some ticks, and gives each event as "tick:kind(details)" and each log line as "tick:text", spaced.
    /// Contacts that stay are left out.
    std::string story(int ticks, const InputFrame& input = {}) {
        std::string told;
        for (int i = 0; i < ticks; i++) {
            const std::string tick = std::to_string(simulation.tick()) + ":";
            if (const Status stepped = status ? simulation.step(input) : status; !stepped)
                return told + formatError(stepped.error());
            for (std::size_t line = 0; line < simulation.outbox().lineCount(); line++)
                told += tick + std::string(simulation.outbox().line(line).text) + " ";
            const behaviors::EventList& list = simulation.behaviors()->events();
            for (const behaviors::GameEvent& event : list.all())
                if (event.phase != behaviors::GameEvent::Phase::Stay) told += tick + brief(list, event) + " ";
        }
        return told.substr(0, told.size() - 1);
    }

    /// A top-level value of the snapshot, as JSON.
    [[nodiscard]] std::string top(std::string_view key) const { return shown(describeState(simulation).find(key)); }

    /// A value of an entity in the snapshot, as JSON: "absent" if it has none, and "gone" if there is no such entity.
    [[nodiscard]] std::string field(std::string_view id, std::string_view key) const {
        const Json snapshot = describeState(simulation);
        for (const Json& entity : snapshot.find("entities")->items)
            if (entity.find("id")->text == id) return shown(entity.find(key));
        return "gone";
    }
    [[nodiscard]] double value(std::string_view id, std::string_view key) const { return std::stod(field(id, key)); }

private:
    static std::string shown(const Json* json) { return json ? json->dump() : "absent"; }

    static std::string brief(const behaviors::EventList& list, const behaviors::GameEvent& event) {
        std::string details;
        const bool isContact = event.kind == behaviors::GameEvent::Kind::Contact;
        for (const auto text : {isContact ? behaviors::EventText{} : event.name, event.entityId, event.otherId})
            if (text.size > 0) details.append(details.empty() ? "" : ",").append(list[text]);
        const std::string_view kind = isContact ? behaviors::kPhaseNames[static_cast<std::size_t>(event.phase)]
                                                : behaviors::kEventKindNames[static_cast<std::size_t>(event.kind)];
        return std::string(kind) + "(" + details + ")";
    }
};

} // namespace rondo::sim
