// The lines of the hierarchy: a tree with some of its branches open, or what a search finds.
#pragma once

#include <rondo/world/world.hpp>

#include <set>

namespace rondo::tools {

class EntityList {
public:
    /// An entity, or the heading of a crowd: those with the same components and no place in the tree.
    struct Row {
        Entity entity; ///< None for a heading.
        std::uint32_t crowd = 0;
        std::uint16_t depth = 0;
        bool hasChildren = false, isOpen = false;
    };
    struct Crowd {
        std::string name;
        std::size_t size = 0;
    };

    /// A search is for a part of a name, an id, a tag or a component's name, or for "#" and a serial number.
    void rebuild(const World& world, std::string_view search);
    /// These two show after the next `rebuild`.
    void toggle(const Row& row);
    void reveal(const World& world, Entity entity);

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] const Crowd& crowdOf(const Row& row) const { return crowds_[row.crowd]; }

private:
    void addTree(const World& world, Entity top);
    void addCrowds(const World& world);
    void addMatches(const World& world, std::string_view search);

    std::vector<Row> rows_;
    std::vector<Crowd> crowds_;
    std::set<std::uint64_t> open_{World::root().number()};
    std::set<std::string> openCrowds_;
};

} // namespace rondo::tools
