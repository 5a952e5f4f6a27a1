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

    /// Calls `visit(a, b)` once for each two items that meet, with a < b, for as long as it returns true.
    void forEachPair(auto&& visit) const {
        for (std::uint32_t index = 0; index < nodes_.size(); index++) {
            const std::span<const Item> items = itemsOf(nodes_[index]);
            if (items.empty() && !pairsAcross(index + 1, nodes_[index + 1].next, visit)) return;
            for (std::size_t i = 1; i < items.size(); i++)
                if (!pairsWith(items[i], items.first(i), visit)) return;
        }
    }

private:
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
        for (const Item& other : others) {
            if (!item.bounds.meets(other.bounds)) continue;
            if (!visit(std::min(item.index, other.index), std::max(item.index, other.index))) return false;
        }
        return true;
    }

    bool pairsAcross(std::uint32_t a, std::uint32_t b, auto& visit) const {
        if (!nodes_[a].bounds.meets(nodes_[b].bounds)) return true;
        if (nodes_[a].next - a < nodes_[b].next - b) std::swap(a, b);
        if (nodes_[a].count == 0) return pairsAcross(a + 1, b, visit) && pairsAcross(nodes_[a + 1].next, b, visit);
        for (const Item& item : itemsOf(nodes_[a]))
            if (item.bounds.meets(nodes_[b].bounds) && !pairsWith(item, itemsOf(nodes_[b]), visit)) return false;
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
