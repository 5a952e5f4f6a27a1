#include "scene/wires.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace rondo::tools {
namespace {

constexpr int kStepsAQuarter = 6;
constexpr double kQuarter = std::numbers::pi / 2;

Vec3 pointOf(const std::array<double, 3>& point) {
    return {point[0], point[1], point[2]};
}

} // namespace

void Pen::line(Vec3 from, Vec3 to) const {
    const Vec3 start = place_.point(from), end = place_.point(to);
    if (lines_.size() < kMostLines) lines_.push_back({{start.x, start.y, start.z}, {end.x, end.y, end.z}, color_});
}

void Pen::box(const assets::Bounds& bounds) const {
    const auto corner = [&](unsigned bits) {
        const auto side = [&](unsigned axis) { return (bits & axis) != 0 ? bounds.high : bounds.low; };
        return Vec3{side(1).x, side(2).y, side(4).z};
    };
    const unsigned corners = bounds.size().z == 0 ? 4 : 8;
    for (unsigned bits = 0; bits < corners; bits++)
        for (unsigned axis = 1; axis < corners; axis *= 2)
            if ((bits & axis) == 0) line(corner(bits), corner(bits | axis));
}

void Pen::shape(const physics::Shape& shape) const {
    const Pen inner(lines_, place_ * Transform{shape.offset, shape.rotation}.matrix(), color_);
    std::visit([&](const auto& geometry) { inner.draw(geometry); }, shape.geometry);
}

void Pen::arc(Vec3 centre, Vec3 first, Vec3 second, int quarters) const {
    Vec3 last = centre + first;
    for (int step = 1; step <= quarters * kStepsAQuarter; step++) {
        const double angle = kQuarter * step / kStepsAQuarter;
        const Vec3 next = centre + first * std::cos(angle) + second * std::sin(angle);
        line(std::exchange(last, next), next);
    }
}

void Pen::barrel(double lowRadius, double highRadius, double halfHeight) const {
    const Vec3 top = kUp * halfHeight;
    arc(-top, kRight * lowRadius, kForward * lowRadius);
    if (highRadius > 0) arc(top, kRight * highRadius, kForward * highRadius);
    for (const Vec3 side : {kRight, -kRight, kForward, -kForward})
        line(side * lowRadius - top, side * highRadius + top);
}

void Pen::draw(const physics::Sphere& sphere) const {
    for (const auto& [first, second] : {std::pair(kRight, kUp), {kUp, kForward}, {kForward, kRight}})
        arc({}, first * sphere.radius, second * sphere.radius);
}

void Pen::draw(const physics::Capsule& capsule) const {
    barrel(capsule.radius, capsule.radius, capsule.halfHeight);
    for (const Vec3 end : {kUp, -kUp})
        for (const Vec3 side : {kRight, kForward})
            arc(end * capsule.halfHeight, side * capsule.radius, end * capsule.radius, 2);
}

/// Joins the points that lie farthest in neighbouring directions, which finds all but a hull's shortest edges.
void Pen::draw(const physics::ConvexHull& hull) const {
    constexpr std::size_t kRings = 8, kSpokes = 16;
    std::array<std::array<const Vec3*, kSpokes>, kRings> farthest{};
    for (std::size_t ring = 0; ring < kRings; ring++) {
        for (std::size_t spoke = 0; spoke < kSpokes; spoke++) {
            const double down = 2 * kQuarter * (static_cast<double>(ring) + 0.5) / kRings;
            const double round = 4 * kQuarter * (static_cast<double>(spoke) + 0.4) / kSpokes;
            const Vec3 way{std::sin(down) * std::cos(round), std::cos(down), std::sin(down) * std::sin(round)};
            farthest[ring][spoke] = &*std::ranges::max_element(hull.points, {}, [&](Vec3 at) { return dot(at, way); });
        }
    }
    std::set<std::pair<const Vec3*, const Vec3*>> drawn;
    for (std::size_t ring = 0; ring < kRings; ring++) {
        for (std::size_t spoke = 0; spoke < kSpokes; spoke++) {
            const Vec3* here = farthest[ring][spoke];
            for (const Vec3* next :
                 {farthest[ring][(spoke + 1) % kSpokes], farthest[std::min(ring + 1, kRings - 1)][spoke]})
                if (next != here && drawn.insert(std::minmax(here, next)).second) line(*here, *next);
        }
    }
}

void Pen::draw(const physics::TriangleMesh& mesh) const {
    for (std::size_t i = 0; i < mesh.indices.size() && lines_.size() < kMostLines; i++)
        line(mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]]);
}

void Pen::draw(const physics::Compound& compound) const {
    for (const physics::Shape& part : compound.parts) shape(part);
}

void paintLines(std::span<const DebugLine> lines, const Lens& lens, render::Renderer& renderer,
                std::vector<render::OverlayVertex>& scratch) {
    const double reach = std::max(1.25, lens.corner().y / 720);
    scratch.clear();
    for (const DebugLine& line : lines) {
        const auto ends = lens.project(pointOf(line.from), pointOf(line.to));
        if (!ends) continue;
        const auto [from, to] = *ends;
        const Vec3 side = normalized(Vec3{from.y - to.y, to.x - from.x}) * reach;
        const auto solid = std::bit_cast<std::array<std::uint8_t, 4>>(std::byteswap(line.color));
        const auto add = [&](Pixel end, double out) {
            scratch.push_back({.x = static_cast<float>(end.x + side.x * out),
                               .y = static_cast<float>(end.y + side.y * out),
                               .color = {solid[0], solid[1], solid[2], out == 0 ? solid[3] : std::uint8_t{}}});
        };
        // A strip on each side of its middle, which fades outwards.
        for (const double out : {-1.0, 1.0})
            for (const auto& [end, far] : {std::pair(from, 0.0), {to, 0}, {to, out}, {from, 0}, {to, out}, {from, out}})
                add(end, far);
    }
    renderer.drawOverlay(scratch);
}

} // namespace rondo::tools
