// Saving and restoring. The engine can only bring back motion, so a restore first compares the tables of then and now,
// and rebuilds the bodies and joints that differ.
#include "3d/parts.hpp"

namespace rondo::physics {

using namespace rigid;

namespace {

/// Whether the engine's body for a slot serves in both tables, at most with a change of tuning.
bool survives(const BodyTable& from, const BodyTable& to, std::uint32_t slot) {
    if (!from.alive(slot) || !to.alive(slot)) return false;
    const BodyRecord &was = from[slot], &is = to[slot];
    return was.revision == is.revision && was.shape == is.shape && Engine::canTune(was.settings, is.settings);
}

} // namespace

void PhysicsWorld::save(SnapshotWriter& out) const {
    const Parts& p = *parts_;
    out.value(p.options.gravity);
    out.value(p.options.origin);
    out.value(p.steps);
    p.shapes.save(out);
    p.bodies.save(out);
    p.joints.save(out);
    p.contacts.save(out);
    out.list(p.forces);
    out.list(p.targets);
    out.list(p.arrived);
    out.list(p.moved);
    out.value(p.engine.has_value());
    if (p.engine) p.engine->save(out);
}

void PhysicsWorld::restore(SnapshotReader& in) {
    Parts& p = *parts_;
    in.value(p.options.gravity);
    in.value(p.options.origin);
    in.value(p.steps);
    p.shapes.restore(in);
    std::swap(p.bodies, p.scratch.bodies);
    std::swap(p.joints, p.scratch.joints);
    p.bodies.restore(in);
    p.joints.restore(in);
    p.contacts.restore(in);
    in.list(p.forces);
    in.list(p.targets);
    in.list(p.arrived);
    in.list(p.moved);

    bool started = false;
    in.value(started);
    if (!p.roomy && p.bodies.slotCount() > kFewBodies) {
        p.roomy = true;
        p.engine.reset();
    }
    const bool fresh = !p.engine;
    if (fresh && started) p.startEngine();
    p.rebuildFrom(p.scratch.bodies, p.scratch.joints, fresh);
    if (started)
        p.engine->restore(in);
    else
        p.engine.reset();
}

void PhysicsWorld::Parts::rebuildFrom(const BodyTable& oldBodies, const JointTable& oldJoints, bool fresh) {
    const auto bodySurvives = [&](std::uint32_t slot) { return !fresh && survives(oldBodies, bodies, slot); };
    const auto jointSurvives = [&](std::uint32_t slot) {
        if (!oldJoints.alive(slot) || !joints.alive(slot)) return false;
        const JointSpec& spec = joints[slot].spec;
        return oldJoints[slot].spec == spec && bodySurvives(spec.a) && (spec.b == kNoSlot || bodySurvives(spec.b));
    };

    if (!fresh) {
        oldJoints.forEach([&](std::uint32_t slot) {
            if (!jointSurvives(slot)) engine->destroyJoint(slot);
        });
        // Downwards, so that the engine's list of free slots is in the order in which they are wanted again.
        for (std::uint32_t slot = oldBodies.slotCount(); slot-- > 0;) {
            if (oldBodies.alive(slot) && !bodySurvives(slot)) engine->destroyBody(slot);
        }
    }
    bodies.forEach([&](std::uint32_t slot) {
        const BodyRecord& record = bodies[slot];
        if (!bodySurvives(slot)) {
            shapes.retain(record.shape);
            engine->createBody(slot, record.revision, shapes.solid(record.shape), record.settings, {});
        } else if (record.settings != oldBodies[slot].settings) {
            engine->tuneBody(slot, record.settings);
        }
    });
    joints.forEach([&](std::uint32_t slot) {
        if (!jointSurvives(slot)) engine->createJoint(slot, joints[slot].spec);
    });
    // Last, so that a shape which passes from one body to another is never without a user.
    oldBodies.forEach([&](std::uint32_t slot) {
        if (!bodySurvives(slot)) shapes.release(oldBodies[slot].shape);
    });
}

} // namespace rondo::physics
