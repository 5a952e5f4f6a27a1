// Runs the game's animation graphs. Each is a component, whose fields are its parameters and its layers' states.
#pragma once

#include "casting.hpp"
#include "graph.hpp"

namespace rondo::behaviors {

/// But for `checkParameter`, each call that takes an entity needs one whose role has a graph.
class Graphs {
public:
    static constexpr std::size_t kMostGraphs = 64;

    Graphs(World& world, const Json& document, const Casting& casting, Checker& checker);

    /// A copy of an entity goes on from where its original was.
    void start(Entity entity, std::uint64_t tick);
    /// Takes each layer's first transition that is due at the start of `tick`.
    void advance(std::uint64_t tick);

    /// The base layer's state of this name, else its first that plays this clip alone.
    [[nodiscard]] Result<std::uint8_t> findState(Entity entity, std::string_view name) const;
    void moveTo(Entity entity, std::uint8_t state, std::uint64_t tick);
    [[nodiscard]] Status checkParameter(Entity entity, std::string_view name, bool isNumber) const;
    void setParameter(Entity entity, std::string_view name, double value);

    [[nodiscard]] std::span<const PoseLayer> pose(Entity entity, std::vector<PoseLayer>& room) const;

private:
    struct Entry {
        Graph graph;
        ComponentId component{};
    };

    [[nodiscard]] const Entry& entryOf(Entity entity) const { return entries_[*casting_.roleOf(entity).graph]; }

    World& world_;
    const Casting& casting_;
    std::vector<Entry> entries_;
};

} // namespace rondo::behaviors
