// Finds the first few of a set of numbered points that lie within a radius of a place.
//
// It is a k-d tree with no nodes: the points are ordered so that the middle one of each stretch splits the rest.
#pragma once

#include <rondo/core/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace rondo::behaviors::script {

struct TreePoint {
    Vec3 position;
    std::uint32_t number = 0;
    std::uint32_t lowest = 0; ///< Among those that it splits, and itself.
    std::uint8_t axis = 0;
};

/// Makes a tree of points, none of which has a NaN.
void arrangeTree(std::span<TreePoint> points);

class NearSearch {
public:
    struct Query {
        Vec3 center;
        double radius = 0;
        std::size_t limit = 0;
        std::span<const std::uint32_t> among; ///< If there are any, only these numbers count. They are sorted.
    };

    /// `found` gets the lowest numbers that match, in no order.
    NearSearch(const Query& query, std::vector<std::uint32_t>& found) : query_(query), found_(found) {}

    void visit(const TreePoint& point);
    void visitTree(std::span<const TreePoint> points);
    /// How many points of trees it has looked at.
    [[nodiscard]] std::size_t steps() const { return steps_; }

private:
    [[nodiscard]] bool tooLate(std::uint32_t number) const {
        return found_.size() == query_.limit && (found_.empty() || number > found_.front());
    }

    Query query_;
    std::vector<std::uint32_t>& found_; ///< A heap, with the highest first.
    std::size_t steps_ = 0;
};

} // namespace rondo::behaviors::script
