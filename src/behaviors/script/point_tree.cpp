#include "point_tree.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::behaviors::script {
namespace {

/// A stretch no longer than this is not split.
constexpr std::size_t kLeaf = 8;
constexpr double Vec3::* kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};

} // namespace

void arrangeTree(std::span<TreePoint> points) {
    if (points.size() <= kLeaf) return;
    Vec3 least = points[0].position, most = least;
    std::uint32_t lowest = points[0].number;
    for (const TreePoint& point : points) {
        const Vec3 at = point.position;
        least = {std::min(least.x, at.x), std::min(least.y, at.y), std::min(least.z, at.z)};
        most = {std::max(most.x, at.x), std::max(most.y, at.y), std::max(most.z, at.z)};
        lowest = std::min(lowest, point.number);
    }
    const Vec3 size = most - least;
    std::uint8_t widest = size.y > size.x ? 1 : 0;
    if (size.z > size.*kAxes[widest]) widest = 2;

    const std::size_t middle = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis = kAxes[widest]](const TreePoint& point) { return point.position.*axis; });
    points[middle].axis = widest;
    points[middle].lowest = lowest;
    arrangeTree(points.first(middle));
    arrangeTree(points.subspan(middle + 1));
}

void NearSearch::visit(const TreePoint& point) {
    const Vec3 apart = point.position - query_.center;
    if (!(std::sqrt(dot(apart, apart)) <= query_.radius) || tooLate(point.number)) return;
    if (!query_.among.empty() && !std::ranges::binary_search(query_.among, point.number)) return;
    if (found_.size() == query_.limit) {
        std::ranges::pop_heap(found_);
        found_.pop_back();
    }
    found_.push_back(point.number);
    std::ranges::push_heap(found_);
}

void NearSearch::visitTree(std::span<const TreePoint> points) {
    if (points.size() <= kLeaf) {
        steps_ += points.size();
        for (const TreePoint& point : points) visit(point);
        return;
    }
    steps_++;
    const std::size_t middle = points.size() / 2;
    const TreePoint& split = points[middle];
    if (tooLate(split.lowest)) return;
    visit(split);

    const double past = query_.center.*kAxes[split.axis] - split.position.*kAxes[split.axis];
    std::span<const TreePoint> first = points.first(middle), second = points.subspan(middle + 1);
    if (past > query_.radius) return visitTree(second);
    if (-past > query_.radius) return visitTree(first);
    // Low numbers found early rule out more.
    if (second[second.size() / 2].lowest < first[first.size() / 2].lowest) std::swap(first, second);
    visitTree(first);
    visitTree(second);
}

} // namespace rondo::behaviors::script
