#pragma once

#include "support/testing.hpp"

#include <rondo/sim/simulation.hpp>

#include <map>

namespace rondo::sim {

using Files = std::map<std::string, std::string>;

/// A game file whose one scene holds `entities`, with `more` keys at the top.
inline std::string gameWith(const std::string& entities, const std::string& more = "") {
    return "{" + more + R"("scenes": [{"id": "main", "entities": [)" + "\n" + entities + "\n]}]}";
}

/// A game made from files in memory, loaded and started if it can be.
struct Running {
    explicit Running(const Files& files, SimulationOptions options = {})
        : game(sources(files), files.contains("game.json") ? "game.json" : files.begin()->first, diagnostics),
          simulation(game, std::move(options)) {
        status = simulation.load(diagnostics) ? simulation.start() : std::unexpected(*diagnostics.firstError());
    }

    Status run(int ticks) {
        for (int i = 0; i < ticks && status; i++) RONDO_TRY(simulation.step());
        return status;
    }

    [[nodiscard]] const World& world() const { return simulation.world(); }

    /// A number field of an entity's component.
    [[nodiscard]] double number(std::string_view id, std::string_view component, std::string_view field) const {
        const ComponentId found = world().findComponent(component).value();
        const std::size_t index = world().definition(found).findField(field).value();
        return world().get(world().findById(id), found, index).toNumber(world().definition(found).fields[index].type);
    }

    /// What is in the outbox, with a '|' after each line.
    [[nodiscard]] std::string logs() const {
        std::string text;
        for (std::size_t i = 0; i < simulation.outbox().lineCount(); i++)
            text.append(simulation.outbox().line(i).text) += '|';
        return text;
    }

    static SourceFiles sources(const Files& files) {
        SourceFiles result;
        for (const auto& [path, text] : files) result.add(path, text);
        return result;
    }

    Diagnostics diagnostics;
    Game game;
    Simulation simulation;
    Status status;
};

} // namespace rondo::sim
