#include "box.hpp"

namespace rondo::physics::flat {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Interval {
    double entry, exit;
};

/// When a point that moves from 0 is within `reach` of `offset`.
Interval timesWithin(double offset, double reach, double motion) {
    if (motion == 0)
        return std::abs(offset) < reach ? Interval{-kInfinity, kInfinity} : Interval{kInfinity, -kInfinity};
    const double side = std::copysign(reach, motion);
    return {(offset - side) / motion, (offset + side) / motion};
}

/// Away from the other centre or, where the two are level, against the motion.
std::int8_t wayOut(double offset, double motion) {
    return signOf(offset != 0 ? -offset : -motion);
}

} // namespace

std::optional<Hit> sweep(const Box& moving, Vec2 motion, const Box& still, Overlap overlap) {
    const Vec2 offset{still.x - moving.x, still.y - moving.y};
    if (const Vec2 gap = gapBetween(moving, still); gap.x < 0 && gap.y < 0) {
        const Normal normal =
            gap.x >= gap.y ? Normal{.x = wayOut(offset.x, motion.x)} : Normal{.y = wayOut(offset.y, motion.y)};
        const bool deeper = motion.x * normal.x + motion.y * normal.y < 0;
        if (!deeper && overlap == Overlap::GoingDeeper) return std::nullopt;
        return Hit{0, normal};
    }
    const Interval x = timesWithin(offset.x, moving.halfWidth + still.halfWidth, motion.x);
    const Interval y = timesWithin(offset.y, moving.halfHeight + still.halfHeight, motion.y);
    const double time = std::max(x.entry, y.entry);
    if (time < 0 || time > std::min({x.exit, y.exit, 1.0})) return std::nullopt;
    return Hit{time, x.entry >= y.entry ? Normal{.x = signOf(-motion.x)} : Normal{.y = signOf(-motion.y)}};
}

bool skims(const Box& moving, Vec2 motion, const Box& still) {
    const Vec2 gap = gapBetween(moving, still);
    return (motion.x == 0 && -gap.x <= (std::abs(moving.x) + std::abs(still.x)) * kRounding) ||
           (motion.y == 0 && -gap.y <= (std::abs(moving.y) + std::abs(still.y)) * kRounding);
}

} // namespace rondo::physics::flat
