#include "boxes-jolt.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

// Jolt's allocator and types must have been registered, which Rondo does when it first makes a body.
struct BareJolt::Parts {
    JPH::BroadPhaseLayerInterfaceTable layers{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter everyTree;
    JPH::ObjectLayerPairFilter everyLayer;
    JPH::TempAllocatorImpl memory{32 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    JPH::BodyIDVector boxes;

    JPH::BodyID add(const JPH::Shape* shape, const rondo::Transform& pose, bool moving) {
        const auto single = [](double number) { return static_cast<float>(number); };
        const auto& [p, q, scale] = pose;
        JPH::BodyCreationSettings body(shape, {single(p.x), single(p.y), single(p.z)},
                                       {single(q.x), single(q.y), single(q.z), single(q.w)},
                                       moving ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, moving ? 1 : 0);
        body.mFriction = 0.5F;
        body.mLinearDamping = body.mAngularDamping = 0;
        body.mAllowSleeping = false;
        return system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate);
    }
};

BareJolt::BareJolt(std::span<const rondo::Transform> boxes) : parts_(std::make_unique<Parts>()) {
    Parts& p = *parts_;
    p.layers.MapObjectToBroadPhaseLayer(1, JPH::BroadPhaseLayer(1));
    p.system.Init(2048, 0, 32'768, 16'384, p.layers, p.everyTree, p.everyLayer);
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = 0.005F; // as in Rondo, so that both solve the same problem
    p.system.SetPhysicsSettings(settings);

    p.add(new JPH::BoxShape({100, 1, 100}), {.position = {0, -1, 0}}, false);
    const JPH::RefConst<JPH::Shape> cube = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F));
    for (const rondo::Transform& pose : boxes) p.boxes.push_back(p.add(cube, pose, true));
    p.system.OptimizeBroadPhase();
}

BareJolt::~BareJolt() = default;

void BareJolt::step() {
    parts_->system.Update(1.0F / 60, 1, &parts_->memory, &parts_->jobs);
}

double BareJolt::meanHeight() const {
    double sum = 0;
    for (const JPH::BodyID box : parts_->boxes) sum += parts_->system.GetBodyInterface().GetPosition(box).GetY();
    return sum / static_cast<double>(parts_->boxes.size());
}
