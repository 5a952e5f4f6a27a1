#include "linear.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/render/mesh_builder.hpp>

#include <cmath>

namespace rondo::render {

using std::numbers::pi;

/// A circle of vertices, and the outward and upward parts of their normals.
struct MeshBuilder::Ring {
    double radius, y, outward, upward;
};

MeshBuilder& MeshBuilder::color(Color color) {
    std::ranges::transform(toLinear(color), paint_.color.begin(), toUnorm16);
    return *this;
}

MeshBuilder& MeshBuilder::place(const Transform& transform) {
    place_ = transform;
    return *this;
}

MeshBuilder& MeshBuilder::segments(int count) {
    segments_ = std::clamp(count, kMinSegments, kMaxSegments);
    return *this;
}

MeshBuilder& MeshBuilder::box(Vec3 size) {
    const Vec3 half = size / 2;
    const auto face = [&](Vec3 normal, Vec3 up) {
        addRectangle(normal * half, cross(up, normal) * half, up * half, normal);
    };
    for (const Vec3 side : {kRight, -kRight, kForward, -kForward}) face(side, kUp);
    face(kUp, kForward);
    face(-kUp, -kForward);
    return *this;
}

MeshBuilder& MeshBuilder::plane(double width, double depth) {
    addRectangle({}, kRight * (width / 2), kForward * (depth / 2), kUp);
    return *this;
}

MeshBuilder& MeshBuilder::sphere(double radius) {
    return capsule(radius, 2 * radius);
}

MeshBuilder& MeshBuilder::capsule(double radius, double height) {
    const double reach = std::max(height / 2 - radius, 0.0); // from the middle to each cap's centre
    // A capsule needs a ring where each cap ends; a sphere can do without an equator.
    const int steps = reach > 0 ? (segments_ + 3) / 4 * 2 : (segments_ + 1) / 2;
    std::vector<Ring> rings{{0, reach + radius, 0, 1}};
    for (int step = 1; step < steps; step++) {
        const auto [outward, upward] = libm::sinCos(pi * step / steps);
        if (2 * step <= steps) rings.push_back({radius * outward, radius * upward + reach, outward, upward});
        if (2 * step > steps || (2 * step == steps && reach > 0))
            rings.push_back({radius * outward, radius * upward - reach, outward, upward});
    }
    rings.push_back({0, -reach - radius, 0, -1});
    revolve(rings);
    return *this;
}

MeshBuilder& MeshBuilder::cylinder(double radius, double height) {
    const double top = height / 2;
    revolve({{Ring{0, top, 0, 1}, Ring{radius, top, 0, 1}}});
    revolve({{Ring{radius, top, 1, 0}, Ring{radius, -top, 1, 0}}});
    revolve({{Ring{radius, -top, 0, -1}, Ring{0, -top, 0, -1}}});
    return *this;
}

MeshBuilder& MeshBuilder::cone(double radius, double height) {
    const double top = height / 2;
    revolve({{Ring{0, top, height, radius}, Ring{radius, -top, height, radius}}});
    revolve({{Ring{radius, -top, 0, -1}, Ring{0, -top, 0, -1}}});
    return *this;
}

MeshBuilder& MeshBuilder::torus(double radius, double tubeRadius) {
    const int steps = std::max(segments_ / 2, kMinSegments);
    std::vector<Ring> rings;
    for (int step = 0; step <= steps; step++) {
        const auto [outward, upward] = libm::sinCos(2 * pi * (step % steps) / steps);
        rings.push_back({radius + tubeRadius * outward, tubeRadius * upward, outward, upward});
    }
    revolve(rings);
    return *this;
}

MeshBuilder& MeshBuilder::triangle(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = cross(b - a, c - a);
    const std::uint32_t first = addVertex(a, normal, 0, 1);
    addVertex(b, normal, 1, 1);
    addVertex(c, normal, 0, 0);
    addTriangle(first, first + 1, first + 2);
    return *this;
}

std::uint32_t MeshBuilder::addVertex(Vec3 position, Vec3 normal, double u, double v) {
    // Normals scale inversely. Multiplying by the other two axes does the same, and survives a zero.
    const auto [x, y, z] = place_.scale;
    const Vec3 scaled = normal * Vec3{y * z, z * x, x * y} * (x * y * z < 0 ? -1 : 1);
    mesh_.vertices.push_back({toFloats(place_.matrix().point(position)),
                              toFloats(place_.rotation * normalized(scaled)),
                              paint_.color,
                              {static_cast<float>(u), static_cast<float>(v)}});
    return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
}

void MeshBuilder::addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (place_.scale.x * place_.scale.y * place_.scale.z < 0) std::swap(b, c);
    for (const std::uint32_t corner : {a, b, c}) mesh_.indices.push_back(corner);
}

void MeshBuilder::addRectangle(Vec3 centre, Vec3 halfRight, Vec3 halfUp, Vec3 normal) {
    const std::uint32_t first = addVertex(centre - halfRight - halfUp, normal, 0, 1);
    addVertex(centre + halfRight - halfUp, normal, 1, 1);
    addVertex(centre + halfRight + halfUp, normal, 1, 0);
    addVertex(centre - halfRight + halfUp, normal, 0, 0);
    addTriangle(first, first + 1, first + 2);
    addTriangle(first, first + 2, first + 3);
}

void MeshBuilder::revolve(std::span<const Ring> rings) {
    const double stretch = std::max({std::abs(place_.scale.x), std::abs(place_.scale.y), std::abs(place_.scale.z)});
    const double sag = (1 - libm::cos(pi / segments_)) * stretch;

    const bool flat = std::ranges::all_of(rings, [](const Ring& ring) { return ring.outward == 0; });
    const auto gap = [&](std::size_t below) {
        return below == 0
                   ? 0
                   : libm::hypot(rings[below].radius - rings[below - 1].radius, rings[below].y - rings[below - 1].y);
    };
    double profile = 0, passed = 0;
    for (std::size_t index = 0; index < rings.size(); index++) profile += gap(index);

    for (std::size_t index = 0; index < rings.size(); index++) {
        const Ring& ring = rings[index];
        passed += gap(index);
        mesh_.deviation = std::max(mesh_.deviation, ring.radius * sag);
        // The first vertex is repeated at the end, where the texture's edges meet.
        const auto lower = static_cast<std::uint32_t>(mesh_.vertices.size()), upper = lower - segments_ - 1;
        for (int side = 0; side <= segments_; side++) {
            // A tip's vertex serves the one triangle that starts at this side, so it faces that triangle's middle.
            const double offset = ring.radius == 0 ? 0.5 : 0, rim = ring.radius == 0 ? 0 : 0.5;
            const auto [x, z] = libm::sinCos(2 * pi * (side % segments_ + offset) / segments_);
            addVertex({x * ring.radius, ring.y, z * ring.radius}, {x * ring.outward, ring.upward, z * ring.outward},
                      flat ? 0.5 + x * rim : (side + offset) / segments_,
                      flat ? 0.5 + z * rim * ring.upward : (profile > 0 ? passed / profile : 0));
        }
        for (int side = 0; index > 0 && side < segments_; side++) {
            const bool toTip = ring.radius == 0;
            if (!toTip) addTriangle(upper + side, lower + side, lower + side + 1);
            if (rings[index - 1].radius != 0)
                addTriangle(upper + side, lower + side + (toTip ? 0 : 1), upper + side + 1);
        }
    }
}

} // namespace rondo::render
