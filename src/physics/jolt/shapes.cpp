// Builds Jolt's shapes.
#include "3d/shape_words.hpp"
#include "jolt/library.hpp"

#include <rondo/core/text.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

namespace rondo::physics::rigid {
namespace {

using Built = Result<JPH::RefConst<JPH::Shape>>;

Built create(const JPH::ShapeSettings& settings, const char* code = "physics.bad-size") {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.IsValid()) return result.Get().GetPtr();
    return fail(code, format("shape cannot be built: {}", result.GetError().c_str()));
}

/// Edges are rounded for speed, by little enough that a small shape keeps its form.
float edgeRadius(double leastHalfSize) {
    return toJolt(std::min(0.05, leastHalfSize / 10));
}

struct GeometryBuilder {
    Built operator()(const Box& box) const {
        const Vec3 half = box.halfExtents;
        return create(JPH::BoxShapeSettings(toJolt(half), edgeRadius(std::min({half.x, half.y, half.z}))));
    }
    Built operator()(const Sphere& sphere) const { return create(JPH::SphereShapeSettings(toJolt(sphere.radius))); }
    Built operator()(const Capsule& capsule) const {
        if (capsule.halfHeight < kMinShapeSize / 2) return (*this)(Sphere{capsule.radius});
        return create(JPH::CapsuleShapeSettings(toJolt(capsule.halfHeight), toJolt(capsule.radius)));
    }
    Built operator()(const Cylinder& cylinder) const {
        const auto [radius, halfHeight] = cylinder;
        return create(
            JPH::CylinderShapeSettings(toJolt(halfHeight), toJolt(radius), edgeRadius(std::min(radius, halfHeight))));
    }
    Built operator()(const Cone& cone) const {
        return create(JPH::TaperedCylinderShapeSettings(toJolt(cone.halfHeight), 0, toJolt(cone.radius), 0));
    }
    Built operator()(const ConvexHull& hull) const {
        JPH::ConvexHullShapeSettings settings;
        JPH::AABox bounds;
        for (const Vec3 point : hull.points) {
            settings.mPoints.push_back(toJolt(point));
            bounds.Encapsulate(toJolt(point));
        }
        settings.mMaxConvexRadius = edgeRadius(bounds.GetExtent().ReduceMin());
        // Points that stick out by less than this are dropped, which must not flatten a thin hull.
        settings.mHullTolerance = std::min(settings.mHullTolerance, settings.mMaxConvexRadius);
        return create(settings, "physics.degenerate-hull");
    }
    Built operator()(const TriangleMesh& mesh) const {
        JPH::VertexList vertices;
        for (const Vec3 v : mesh.vertices) vertices.emplace_back(toJolt(v.x), toJolt(v.y), toJolt(v.z));
        JPH::IndexedTriangleList triangles;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
            triangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);
        // This constructor drops the triangles that have no area.
        return create(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)), "physics.degenerate-mesh");
    }
    Built operator()(const Compound& compound) const {
        JPH::StaticCompoundShapeSettings settings;
        for (const Shape& part : compound.parts) {
            Built built = std::visit(*this, part.geometry);
            RONDO_TRY(built);
            settings.AddShape(toJolt(part.offset), toJolt(part.rotation), built->GetPtr());
        }
        return create(settings, "physics.shape-too-complex");
    }
};

Built buildPlaced(const Shape& shape) {
    Built built = std::visit(GeometryBuilder{}, shape.geometry);
    if (!built || (shape.offset == Vec3{} && shape.rotation == Quat{})) return built;
    return create(JPH::RotatedTranslatedShapeSettings(toJolt(shape.offset), toJolt(shape.rotation), built->GetPtr()));
}

} // namespace

Result<SolidShape> SolidShape::build(std::span<const std::uint32_t> words) {
    startJolt();
    Built built = buildPlaced(decodeShape(words));
    RONDO_TRY(built);
    (*built)->AddRef();
    SolidShape solid;
    solid.native_.reset(built->GetPtr());
    return solid;
}

void SolidShape::Release::operator()(const void* native) const {
    static_cast<const JPH::Shape*>(native)->Release();
}

} // namespace rondo::physics::rigid
