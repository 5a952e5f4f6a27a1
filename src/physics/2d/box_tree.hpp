// The broad phase: a tree of bounds, which copes with any mix of sizes and distances.
//
// The tree's shape depends on its past, and with it the order of its answers. Callers sort what they keep.
#pragma once

#include "box.hpp"

namespace rondo::physics::flat {

class BoxTree {
public:
    /// Takes the items' bounds for this tick. The old shape is stretched to fit them while it is still a good one.
    void update(std::span<const Bounds> items);

    /// The tree must not be empty.
    [[nodiscard]] const Bounds& bounds() const { return nodes_.front().bounds; }

    /// Calls `visit(index)` for each item that meets `region`.
    void forEachMeeting(const Bounds& region, auto&& visit) const {
        for (std::uint32_t index = 0; index < nodes_.size();) {
            const Node& node = nodes_[index];
            if (!node.bounds.meets(region)) {
                index = node.next;
                continue;
            }
            for (const Item& item : itemsOf(node))
                if (item.bounds.meets(region)) visit(item.index);
            index++;
        }
    }

    /// Calls `visit(a, b)` once for each two items that meet, in either order, for as long as it returns true.
    void forEachPair(auto&& visit) const {
        for (std::uint32_t index = 0; index < nodes_.size(); index++) {
            const std::span<const Item> items = itemsOf(nodes_[index]);
            if (items.empty() && !pairsAcross(index + 1, *this, nodes_[index + 1].next, visit)) return;
            for (std::size_t i = 1; i < items.size(); i++)
                if (!pairsWith(items[i], items.first(i), visit)) return;
        }
    }

    /// Likewise for an item of this tree and one of `other`. Unlike a search for each, it has no cost in depth.
    void forEachPairWith(const BoxTree& other, auto&& visit) const {
        if (!nodes_.empty() && !other.nodes_.empty()) pairsAcross(0, other, 0, visit);
    }

private:
    static constexpr std::uint32_t kLeafSize = 8;

    struct Item {
        Bounds bounds;
        std::uint32_t index = 0;
    };
    /// Nodes lie in depth-first order: the first child follows its parent, and the second is the first's `next`.
    struct Node {
        Bounds bounds;
        std::uint32_t next = 0;             ///< The node after this subtree.
        std::uint32_t first = 0, count = 0; ///< A leaf's items. Other nodes have none.
    };

    [[nodiscard]] std::span<const Item> itemsOf(const Node& node) const {
        return std::span(items_).subspan(node.first, node.count);
    }

    static bool pairsWith(const Item& item, std::span<const Item> others, auto& visit) {
        for (const Item& other : others)
            if (item.bounds.meets(other.bounds) && !visit(item.index, other.index)) return false;
        return true;
    }

    bool pairsAcross(std::uint32_t a, const BoxTree& other, std::uint32_t b, auto& visit) const {
        const Node &mine = nodes_[a], &theirs = other.nodes_[b];
        if (!mine.bounds.meets(theirs.bounds)) return true;
        if (mine.count == 0 && (theirs.count > 0 || mine.bounds.halfPerimeter() >= theirs.bounds.halfPerimeter()))
            return pairsAcross(a + 1, other, b, visit) && pairsAcross(nodes_[a + 1].next, other, b, visit);
        if (theirs.count == 0)
            return pairsAcross(a, other, b + 1, visit) && pairsAcross(a, other, other.nodes_[b + 1].next, visit);

        // Which items reach into the other leaf is hard to predict, so they are picked out with no branch.
        std::array<const Item*, kLeafSize> near{}, far{};
        const auto pick = [](std::span<const Item> items, const Bounds& region, auto& out) {
            std::size_t count = 0;
            for (const Item& item : items) {
                out[count] = &item;
                count += item.bounds.meets(region);
            }
            return std::span(out).first(count);
        };
        const auto others = pick(other.itemsOf(theirs), mine.bounds, far);
        for (const Item* item : pick(itemsOf(mine), theirs.bounds, near))
            for (const Item* partner : others)
                if (item->bounds.meets(partner->bounds) && !visit(item->index, partner->index)) return false;
        return true;
    }

    void split(std::uint32_t first, std::uint32_t count);
    /// Returns the sum of the nodes' sizes, which is what a query pays for.
    double fitNodes();

    std::vector<Item> items_;
    std::vector<Node> nodes_;
    double costWhenBuilt_ = 0;
    int age_ = 0;
};

} // namespace rondo::physics::flat
