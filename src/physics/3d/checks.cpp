#include "3d/checks.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/physics_world.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::physics {
namespace rigid {
namespace {

constexpr double kMinHullThickness = 1e-3;

double largestComponent(Vec3 v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

/// Puts `path` before the field that an error's message begins with.
std::unexpected<Error> within(const std::string& path, Error error) {
    error.message.insert(0, path);
    return std::unexpected(std::move(error));
}

Status checkSize(std::string_view field, double value, double min = kMinShapeSize) {
    Status status = checkNumber(field, value, min, kMaxShapeSize);
    if (!status && std::isfinite(value)) status.error().code = "physics.bad-size";
    return status;
}

Status checkCount(std::string_view field, std::size_t count, std::size_t max) {
    if (count <= max) return {};
    return fail("physics.shape-too-complex", format("{} has {} entries, and the most is {}", field, count, max));
}

Status checkPoints(std::string_view field, std::span<const Vec3> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (Status status = checkVector("", points[i], kMaxShapeSize); !status)
            return within(format("{}[{}]", field, i), std::move(status.error()));
    }
    return {};
}

/// Whether four of the points make a tetrahedron that is thick enough for its size.
bool enclosesVolume(std::span<const Vec3> points) {
    if (points.size() < 4) return false;
    const auto farthest = [&](auto distance) { return *std::ranges::max_element(points, {}, distance); };
    const Vec3 a = farthest([&](Vec3 p) { return length(p - points[0]); });
    const Vec3 b = farthest([&](Vec3 p) { return length(p - a); });
    const Vec3 c = farthest([&](Vec3 p) { return length(cross(b - a, p - a)); });
    const Vec3 normal = normalized(cross(b - a, c - a));
    const auto height = [&](Vec3 p) { return std::abs(dot(normal, p - a)); };
    return height(farthest(height)) >= std::max(kMinHullThickness, 1e-5 * (length(a) + length(b)));
}

Status checkPart(const Shape& shape, int depth, std::size_t& parts);

struct GeometryChecker {
    int depth;
    std::size_t& parts;

    Status operator()(const Box& box) const {
        RONDO_TRY(checkSize("halfExtents.x", box.halfExtents.x));
        RONDO_TRY(checkSize("halfExtents.y", box.halfExtents.y));
        return checkSize("halfExtents.z", box.halfExtents.z);
    }
    Status operator()(const Sphere& sphere) const { return checkSize("radius", sphere.radius); }
    /// A capsule, cylinder or cone.
    template <class Round>
    Status operator()(const Round& round) const {
        RONDO_TRY(checkSize("radius", round.radius));
        return checkSize("halfHeight", round.halfHeight, std::same_as<Round, Capsule> ? 0 : kMinShapeSize);
    }
    Status operator()(const ConvexHull& hull) const {
        RONDO_TRY(checkCount("points", hull.points.size(), kMaxHullPoints));
        RONDO_TRY(checkPoints("points", hull.points));
        if (enclosesVolume(hull.points)) return {};
        return fail("physics.degenerate-hull", "points enclose no volume", {},
                    "a hull needs four points that are not in one plane, and a millimetre of thickness");
    }
    Status operator()(const TriangleMesh& mesh) const {
        const auto& [vertices, indices] = mesh;
        RONDO_TRY(checkCount("indices", indices.size(), 3 * kMaxMeshTriangles));
        RONDO_TRY(checkCount("vertices", vertices.size(), 3 * kMaxMeshTriangles));
        RONDO_TRY(checkPoints("vertices", vertices));
        if (indices.size() % 3 != 0)
            return fail("physics.bad-mesh", format("indices must come in threes, and there are {}", indices.size()));
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (indices[i] < vertices.size()) continue;
            return fail("physics.bad-mesh",
                        format("indices[{}] is {}, and there are {} vertices", i, indices[i], vertices.size()));
        }
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Vec3 corner = vertices[indices[i]];
            if (length(cross(vertices[indices[i + 1]] - corner, vertices[indices[i + 2]] - corner)) > 1e-6) return {};
        }
        return fail("physics.degenerate-mesh", "indices describe no triangle that has an area");
    }
    Status operator()(const Compound& compound) const {
        if (compound.parts.empty()) return fail("physics.empty-compound", "parts must hold at least one shape");
        if (depth == kMaxCompoundDepth)
            return fail("physics.shape-too-complex", format("parts nest more than {} deep", kMaxCompoundDepth));
        parts += compound.parts.size();
        RONDO_TRY(checkCount("parts", parts, kMaxCompoundParts));
        for (std::size_t i = 0; i < compound.parts.size(); ++i) {
            if (Status status = checkPart(compound.parts[i], depth + 1, parts); !status)
                return within(format("parts[{}].", i), std::move(status.error()));
        }
        return {};
    }
};

Status checkPart(const Shape& shape, int depth, std::size_t& parts) {
    RONDO_TRY(checkVector("offset", shape.offset, kMaxShapeSize));
    RONDO_TRY(checkRotation("rotation", shape.rotation));
    return std::visit(GeometryChecker{depth, parts}, shape.geometry);
}

} // namespace

Status checkNumber(std::string_view field, double value, double min, double max) {
    if (value >= min && value <= max) [[likely]]
        return {};
    if (std::isnan(value)) return fail("physics.not-finite", format("{} must be a finite number, not NaN", field));
    if (std::isinf(value)) return fail("physics.not-finite", format("{} must be a finite number, not infinite", field));
    return fail("physics.out-of-range", format("{} must be from {:g} to {:g}, not {:g}", field, min, max, value));
}

Status checkVector(std::string_view field, Vec3 value, double limit, Vec3 center) {
    for (const auto& [axis, name] : {std::pair{&Vec3::x, ".x"}, {&Vec3::y, ".y"}, {&Vec3::z, ".z"}}) {
        if (Status status = checkNumber(name, value.*axis, center.*axis - limit, center.*axis + limit); !status)
            return within(std::string(field), std::move(status.error()));
    }
    return {};
}

Status checkDirection(std::string_view field, Vec3 value) {
    RONDO_TRY(checkVector(field, value, kMaxMagnitude));
    if (value == Vec3{}) return fail("physics.zero-direction", format("{} must not be zero", field));
    return {};
}

Status checkRotation(std::string_view field, Quat value) {
    for (const double component : {value.x, value.y, value.z, value.w})
        RONDO_TRY(checkNumber(field, component, -kMaxMagnitude, kMaxMagnitude));
    if (std::max(largestComponent({value.x, value.y, value.z}), std::abs(value.w)) > 1e-12) return {};
    return fail("physics.bad-rotation", format("{} must not be zero", field), {}, "no rotation is [0, 0, 0, 1]");
}

Status checkShape(const Shape& shape) {
    std::size_t parts = 0;
    if (Status status = checkPart(shape, 0, parts); !status) return within("shape.", std::move(status.error()));
    return {};
}

bool holdsMesh(const Shape& shape) {
    if (const auto* compound = std::get_if<Compound>(&shape.geometry))
        return std::ranges::any_of(compound->parts, holdsMesh);
    return std::holds_alternative<TriangleMesh>(shape.geometry);
}

std::unexpected<Error> dynamicMeshError() {
    return fail("physics.dynamic-mesh", "shape cannot be a triangle mesh on a dynamic body", {},
                "use a convex hull or a compound, or make the body static or kinematic");
}

Vec3 unitDirection(Vec3 direction) {
    return normalized(direction / largestComponent(direction));
}

} // namespace rigid

using rigid::checkNumber;

Status validate(const Shape& shape) {
    return rigid::checkShape(shape);
}

Status validate(const BodySettings& settings) {
    RONDO_TRY(checkNumber("mass", settings.mass, 1e-6, 1e12));
    RONDO_TRY(checkNumber("friction", settings.friction, 0, 1000));
    RONDO_TRY(checkNumber("restitution", settings.restitution, 0, 1));
    RONDO_TRY(checkNumber("linearDamping", settings.linearDamping, 0, 1e6));
    RONDO_TRY(checkNumber("angularDamping", settings.angularDamping, 0, 1e6));
    return checkNumber("gravityScale", settings.gravityScale, -1000, 1000);
}

Status validate(const Shape& shape, const BodySettings& settings) {
    RONDO_TRY(validate(settings));
    RONDO_TRY(validate(shape));
    if (settings.type == BodyType::Dynamic && rigid::holdsMesh(shape)) return rigid::dynamicMeshError();
    return {};
}

Status validate(const WorldOptions& options) {
    RONDO_TRY(rigid::checkVector("gravity", options.gravity, 1e6));
    RONDO_TRY(rigid::checkVector("origin", options.origin, rigid::kMaxMagnitude));
    RONDO_TRY(checkNumber("threads", options.threads, 1, 32));
    RONDO_TRY(checkNumber("maxBodies", options.maxBodies, 1, 1 << 22));
    return checkNumber("maxContacts", options.maxContacts, 1, 1 << 21);
}

} // namespace rondo::physics
