#include "box_tree.hpp"

namespace rondo::physics::flat {
namespace {

constexpr double kMostGrowth = 1.5;
/// One huge or far-off item can hide the growth of all the others, so a tree is also rebuilt when it is old.
constexpr int kMostAge = 64;

} // namespace

void BoxTree::update(std::span<const Bounds> items) {
    if (items.size() == items_.size()) {
        for (Item& item : items_) item.bounds = items[item.index];
        if (fitNodes() <= costWhenBuilt_ * kMostGrowth && ++age_ < kMostAge) return;
    } else {
        items_.resize(items.size());
        for (std::uint32_t i = 0; i < items.size(); i++) items_[i] = {items[i], i};
    }
    nodes_.clear();
    if (!items.empty()) split(0, static_cast<std::uint32_t>(items.size()));
    costWhenBuilt_ = fitNodes();
    age_ = 0;
}

void BoxTree::split(std::uint32_t first, std::uint32_t count) {
    const std::size_t index = nodes_.size();
    nodes_.push_back({.first = first, .count = count <= kLeafSize ? count : 0});
    if (count > kLeafSize) {
        // Twice the centre orders items as the centre does.
        const auto x = [](const Item& item) { return item.bounds.minX + item.bounds.maxX; };
        const auto y = [](const Item& item) { return item.bounds.minY + item.bounds.maxY; };
        const auto centre = [&](const Item& item) { return Bounds{x(item), y(item), x(item), y(item)}; };
        const std::span items = std::span(items_).subspan(first, count);
        Bounds spread = centre(items.front());
        for (const Item& item : items) spread = spread.with(centre(item));

        // A whole number of leaves goes to the first half, so that all leaves but the last are full.
        const std::uint32_t half = (count + kLeafSize - 1) / kLeafSize / 2 * kLeafSize;
        if (spread.maxX - spread.minX >= spread.maxY - spread.minY)
            std::ranges::nth_element(items, items.begin() + half, {}, x);
        else
            std::ranges::nth_element(items, items.begin() + half, {}, y);
        split(first, half);
        split(first + half, count - half);
    }
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

double BoxTree::fitNodes() {
    double cost = 0;
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        Bounds bounds = node.count > 0 ? items_[node.first].bounds
                                       : nodes_[index + 1].bounds.with(nodes_[nodes_[index + 1].next].bounds);
        for (const Item& item : itemsOf(node)) bounds = bounds.with(item.bounds);
        node.bounds = bounds;
        cost += bounds.halfPerimeter();
    }
    return cost;
}

} // namespace rondo::physics::flat
