// What an inspector shows of an entity, and the edits that change it. See docs/tools.md.
//
//     const sim::Edit edit{"crate", {"scripts", "spin", "speed"}, jsonNumber(70)};
//     RONDO_TRY(simulation.step({.edits = {edit.text()}}));
//     RONDO_TRY(sim::writeToGameFile(simulation, {&edit, 1}));
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/entity.hpp>

#include <cmath>

namespace rondo {
class World;
}

namespace rondo::sim {

class Simulation;

/// One value of an entity, or a group of them. The names on the way to it are its path.
struct Property {
    enum class Kind : std::uint8_t {
        Group,
        Flag,
        Number,
        Whole,
        Text,
        Choice,
        Vector, ///< A list, or an object, of two to four numbers.
        Color,  ///< `{r, g, b, a}`, or "#rrggbb".
        Fixed,  ///< No edit can change it.
    };

    std::string name;
    Kind kind = Kind::Group;
    Json value;
    std::vector<Property> children;
    std::vector<std::string> choices;
    double least = -HUGE_VAL, most = HUGE_VAL; ///< For a number, or each of a vector's.
    std::string note;                          ///< What it is, where its name does not say.
};

/// The entity with this `World::label`, or none.
[[nodiscard]] Entity findByLabel(const World& world, std::string_view label);

/// A group of all that the entity has. It is empty if the entity is not alive.
[[nodiscard]] Property inspect(const Simulation& simulation, Entity entity);

/// One of `InputFrame::edits`.
struct Edit {
    std::string entity; ///< By `World::label`.
    std::vector<std::string> path;
    Json value;

    [[nodiscard]] static Result<Edit> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    /// "scripts.spin.speed": for messages.
    [[nodiscard]] std::string pathText() const;
};

/// Fails, saying why, if the game file has no place for what the edit changes.
[[nodiscard]] Status checkPlaceInGameFile(const Simulation& simulation, const Edit& edit);
/// Gives the game file on disk the edits' values, all or none, and keeps the rest of its bytes. An edit of a spawned
/// entity goes to its template or prefab. It refuses to write a file that would not be valid.
[[nodiscard]] Status writeToGameFile(const Simulation& simulation, std::span<const Edit> edits);

} // namespace rondo::sim
