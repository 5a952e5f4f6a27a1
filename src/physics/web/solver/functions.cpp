// The functions that jolt/ calls and that are neither inline nor virtual, each by the package's binding of it. When
// jolt/ calls another, link_physics.mjs names it.
#include "jolt/library.hpp"
#include "web/solver/module.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

namespace JPH {
namespace {

/// The package binds the system's functions, not those of its parts.
PhysicsSystem* systemAround(const void* part, std::size_t offset) {
    return reinterpret_cast<PhysicsSystem*>(reinterpret_cast<std::uintptr_t>(part) - offset);
}

void dropTrace(const char*, ...) {}

} // namespace

TraceFunction Trace = dropTrace;

RONDO_FROM_JOLT(void, Body_MoveKinematic_3, Body*, const RVec3&, const Quat&, float);
void Body::MoveKinematic(RVec3Arg position, QuatArg rotation, float seconds) {
    Body_MoveKinematic_3(this, position, rotation, seconds);
}

RONDO_FROM_JOLT(void, Body_SetAllowSleeping_1, Body*, bool);
void Body::SetAllowSleeping(bool allow) {
    Body_SetAllowSleeping_1(this, allow);
}

RONDO_FROM_JOLT(void, MotionProperties_SetMassProperties_2, MotionProperties*, EAllowedDOFs, const MassProperties&);
void MotionProperties::SetMassProperties(EAllowedDOFs freedoms, const MassProperties& mass) {
    MotionProperties_SetMassProperties_2(this, freedoms, mass);
}

RONDO_FROM_JOLT(Body*, BodyInterface_CreateBodyWithID_2, BodyInterface*, const BodyID&, const BodyCreationSettings&);
Body* BodyInterface::CreateBodyWithID(const BodyID& id, const BodyCreationSettings& settings) {
    return BodyInterface_CreateBodyWithID_2(this, id, settings);
}

RONDO_FROM_JOLT(void, BodyInterface_DestroyBody_1, BodyInterface*, const BodyID&);
void BodyInterface::DestroyBody(const BodyID& id) {
    BodyInterface_DestroyBody_1(this, id);
}

RONDO_FROM_JOLT(void, BodyInterface_AddBody_2, BodyInterface*, const BodyID&, EActivation);
void BodyInterface::AddBody(const BodyID& id, EActivation activation) {
    BodyInterface_AddBody_2(this, id, activation);
}

RONDO_FROM_JOLT(void, BodyInterface_RemoveBody_1, BodyInterface*, const BodyID&);
void BodyInterface::RemoveBody(const BodyID& id) {
    BodyInterface_RemoveBody_1(this, id);
}

RONDO_FROM_JOLT(void, BodyInterface_ActivateBody_1, BodyInterface*, const BodyID&);
void BodyInterface::ActivateBody(const BodyID& id) {
    BodyInterface_ActivateBody_1(this, id);
}

RONDO_FROM_JOLT(bool, BodyInterface_IsActive_1, const BodyInterface*, const BodyID&);
bool BodyInterface::IsActive(const BodyID& id) const {
    return BodyInterface_IsActive_1(this, id);
}

RONDO_FROM_JOLT(void, BodyInterface_SetMotionQuality_2, BodyInterface*, const BodyID&, EMotionQuality);
void BodyInterface::SetMotionQuality(const BodyID& id, EMotionQuality quality) {
    BodyInterface_SetMotionQuality_2(this, id, quality);
}

RONDO_FROM_JOLT(void, BodyInterface_SetPositionAndRotation_4, BodyInterface*, const BodyID&, const RVec3&, const Quat&,
                EActivation);
void BodyInterface::SetPositionAndRotation(const BodyID& id, RVec3Arg position, QuatArg rotation,
                                           EActivation activation) {
    BodyInterface_SetPositionAndRotation_4(this, id, position, rotation, activation);
}

RONDO_FROM_JOLT(TwoBodyConstraint*, BodyInterface_CreateConstraint_3, BodyInterface*, const TwoBodyConstraintSettings*,
                const BodyID&, const BodyID&);
TwoBodyConstraint* BodyInterface::CreateConstraint(const TwoBodyConstraintSettings* settings, const BodyID& first,
                                                   const BodyID& second) {
    return BodyInterface_CreateConstraint_3(this, settings, first, second);
}

RONDO_FROM_JOLT(uint, PhysicsSystem_GetNumBodies_0, const PhysicsSystem*);
uint BodyManager::GetNumBodies() const {
    return PhysicsSystem_GetNumBodies_0(systemAround(this, offsetof(PhysicsSystem, mBodyManager)));
}

RONDO_FROM_JOLT(void, PhysicsSystem_AddConstraint_1, PhysicsSystem*, Constraint*);
void ConstraintManager::Add(Constraint** constraints, int count) {
    PhysicsSystem* system = systemAround(this, offsetof(PhysicsSystem, mConstraintManager));
    for (int i = 0; i < count; ++i) PhysicsSystem_AddConstraint_1(system, constraints[i]);
}

RONDO_FROM_JOLT(void, PhysicsSystem_RemoveConstraint_1, PhysicsSystem*, Constraint*);
void ConstraintManager::Remove(Constraint** constraints, int count) {
    PhysicsSystem* system = systemAround(this, offsetof(PhysicsSystem, mConstraintManager));
    for (int i = 0; i < count; ++i) PhysicsSystem_RemoveConstraint_1(system, constraints[i]);
}

RONDO_FROM_JOLT(void, PhysicsSystem_OptimizeBroadPhase_0, PhysicsSystem*);
void PhysicsSystem::OptimizeBroadPhase() {
    PhysicsSystem_OptimizeBroadPhase_0(this);
}

RONDO_FROM_JOLT(void, PhysicsSystem_SaveState_3, const PhysicsSystem*, StateRecorder&, EStateRecorderState,
                const StateRecorderFilter*);
void PhysicsSystem::SaveState(StateRecorder& out, EStateRecorderState parts, const StateRecorderFilter* filter) const {
    PhysicsSystem_SaveState_3(this, out, parts, filter);
}

RONDO_FROM_JOLT(bool, PhysicsSystem_RestoreState_2, PhysicsSystem*, StateRecorder&, const StateRecorderFilter*);
bool PhysicsSystem::RestoreState(StateRecorder& in, const StateRecorderFilter* filter) {
    return PhysicsSystem_RestoreState_2(this, in, filter);
}

RONDO_FROM_JOLT(void, TransformedShape_CastRay_4, const TransformedShape*, const RRayCast&, const RayCastSettings&,
                CastRayCollector&, const ShapeFilter&);
void TransformedShape::CastRay(const RRayCast& ray, const RayCastSettings& settings, CastRayCollector& collector,
                               const ShapeFilter& filter) const {
    TransformedShape_CastRay_4(this, ray, settings, collector, filter);
}

RONDO_FROM_JOLT(void, TransformedShape_CastShape_5, const TransformedShape*, const RShapeCast&,
                const ShapeCastSettings&, const RVec3&, CastShapeCollector&, const ShapeFilter&);
void TransformedShape::CastShape(const RShapeCast& cast, const ShapeCastSettings& settings, RVec3Arg base,
                                 CastShapeCollector& collector, const ShapeFilter& filter) const {
    TransformedShape_CastShape_5(this, cast, settings, base, collector, filter);
}

RONDO_FROM_JOLT(void, TransformedShape_CollideShape_7, const TransformedShape*, const Shape*, const Vec3&,
                const RMat44&, const CollideShapeSettings&, const RVec3&, CollideShapeCollector&, const ShapeFilter&);
void TransformedShape::CollideShape(const Shape* shape, Vec3Arg scale, RMat44Arg pose,
                                    const CollideShapeSettings& settings, RVec3Arg base,
                                    CollideShapeCollector& collector, const ShapeFilter& filter) const {
    TransformedShape_CollideShape_7(this, shape, scale, pose, settings, base, collector, filter);
}

RONDO_FROM_JOLT(void, CompoundShapeSettings_AddShapeShape_4, CompoundShapeSettings*, const Vec3&, const Quat&,
                const Shape*, uint32);
void CompoundShapeSettings::AddShape(Vec3Arg offset, QuatArg rotation, const Shape* shape, uint32 user) {
    CompoundShapeSettings_AddShapeShape_4(this, offset, rotation, shape, user);
}

RONDO_FROM_JOLT(void, MeshShapeSettings_Sanitize_0, MeshShapeSettings*);
MeshShapeSettings::MeshShapeSettings(VertexList vertices, IndexedTriangleList triangles, PhysicsMaterialList materials)
    : mTriangleVertices(std::move(vertices)), mIndexedTriangles(std::move(triangles)),
      mMaterials(std::move(materials)) {
    MeshShapeSettings_Sanitize_0(this);
}

TaperedCylinderShapeSettings::TaperedCylinderShapeSettings(float halfHeight, float top, float bottom, float edgeRadius,
                                                           const PhysicsMaterial* material)
    : ConvexShapeSettings(material), mHalfHeight(halfHeight), mTopRadius(top), mBottomRadius(bottom),
      mConvexRadius(edgeRadius) {}

// The stand-in for the broad phase inherits this, and is never set up.
void BroadPhase::Init(BodyManager*, const BroadPhaseLayerInterface&) {}

// A filter inherits these for Jolt's own files, which Rondo neither reads nor writes.
const RTTI* GroupFilter::GetRTTI() const {
    return nullptr;
}
const void* GroupFilter::CastTo(const RTTI*) const {
    return nullptr;
}
void GroupFilter::SaveBinaryState(StreamOut&) const {}
void GroupFilter::RestoreBinaryState(StreamIn&) {}

} // namespace JPH
