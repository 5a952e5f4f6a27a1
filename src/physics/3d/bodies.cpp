// Adding, changing, moving and reading bodies.
#include "3d/parts.hpp"

#include <rondo/core/text.hpp>

namespace rondo::physics {

using namespace rigid;

namespace {

std::unexpected<Error> wrongType(std::string_view field, std::string_view needed) {
    return fail("physics.wrong-body-type", format("{} needs a {} body", field, needed));
}

} // namespace

Status PhysicsWorld::Parts::checkBody(std::string_view field, Body body) const {
    if (bodies.contains(body)) return {};
    return fail("physics.stale-body", format("{} is not a body of this world, or has been removed", field));
}

Status PhysicsWorld::Parts::checkPoint(std::string_view field, Vec3 point) const {
    return checkVector(field, point, kMaxDistance, options.origin);
}

Result<Pose> PhysicsWorld::Parts::localPose(Vec3 position, Quat rotation) const {
    RONDO_TRY(checkPoint("position", position));
    RONDO_TRY(checkRotation("rotation", rotation));
    return Pose{position - options.origin, normalized(rotation)};
}

BodyState PhysicsWorld::Parts::stateOf(std::uint32_t slot, const Motion& motion) const {
    const Vec3 local = motion.pose.position;
    return {.body = bodies.handle(slot),
            .user = bodies[slot].user,
            .position = options.origin + local,
            .rotation = motion.pose.rotation,
            .velocity = motion.velocity,
            .angularVelocity = motion.angularVelocity,
            .awake = motion.awake,
            .farFromOrigin = dot(local, local) > kPreciseRange * kPreciseRange};
}

void PhysicsWorld::Parts::createBody(std::uint32_t slot, const Motion& motion) {
    BodyRecord& record = bodies[slot];
    if (record.revisedAtStep != steps) ++record.revision;
    record.revisedAtStep = steps;
    engine->createBody(slot, record.revision, shapes.solid(record.shape), record.settings, motion);
    // Any other body is awake, and finds its own neighbours.
    if (record.settings.type == BodyType::Static) engine->wakeAround(slot);
}

void PhysicsWorld::Parts::rebuildBody(std::uint32_t slot) {
    const Motion before = motion(slot);
    forEachJointOf(slot, [&](std::uint32_t joint) { engine->destroyJoint(joint); });
    engine->destroyBody(slot);
    createBody(slot, before);
    forEachJointOf(slot, [&](std::uint32_t joint) { engine->createJoint(joint, joints[joint].spec); });
}

void PhysicsWorld::Parts::disturb(std::uint32_t slot) {
    engine->wake(slot);
    engine->wakeAround(slot);
    forEachJointOf(slot, [&](std::uint32_t joint) { wakeEnds(joint); });
    contacts.disturb(slot);
}

Result<Body> PhysicsWorld::add(const BodyDesc& desc) {
    Parts& p = *parts_;
    RONDO_TRY(validate(desc.shape, desc.settings));
    Result<Pose> pose = p.localPose(desc.position, desc.rotation);
    RONDO_TRY(pose);
    RONDO_TRY(checkVector("velocity", desc.velocity, kMaxMagnitude));
    RONDO_TRY(checkVector("angularVelocity", desc.angularVelocity, kMaxMagnitude));
    if (p.bodies.count() == p.options.maxBodies) {
        auto error = fail("physics.too-many-bodies",
                          format("maxBodies is {}, and the world has that many bodies", p.options.maxBodies), {},
                          "remove the bodies that are no longer needed, or raise the limit");
        error.error().severity = Severity::Limit;
        return error;
    }
    if (!p.roomy && p.bodies.count() == kFewBodies) {
        const Snapshot now(*this);
        p.roomy = true;
        p.engine.reset();
        now.restoreInto(*this);
    }
    Result<ShapeId> shape = p.shapes.acquire(desc.shape);
    RONDO_TRY(shape);

    if (!p.engine) p.startEngine();
    const Body body = p.bodies.allocate();
    BodyRecord& record = p.bodies[body.slot];
    record.drive = Drive::Velocity;
    record.joints = 0;
    record.user = desc.user;
    record.shape = *shape;
    record.settings = desc.settings;
    p.createBody(body.slot, {*pose, desc.velocity, desc.angularVelocity});
    return body;
}

bool PhysicsWorld::remove(Body body) {
    Parts& p = *parts_;
    if (!contains(body)) return false;
    p.disturb(body.slot);
    p.forEachJointOf(body.slot, [&](std::uint32_t joint) { p.removeJoint(joint); });
    p.engine->destroyBody(body.slot);
    p.shapes.release(p.bodies[body.slot].shape);
    p.bodies.free(body.slot);
    return true;
}

bool PhysicsWorld::contains(Body body) const {
    return parts_->bodies.contains(body);
}

std::size_t PhysicsWorld::bodyCount() const {
    return parts_->bodies.count();
}

std::vector<Body> PhysicsWorld::bodies() const {
    std::vector<Body> all;
    all.reserve(bodyCount());
    parts_->bodies.forEach([&](std::uint32_t slot) { all.push_back(parts_->bodies.handle(slot)); });
    return all;
}

BodyState PhysicsWorld::state(Body body) const {
    RONDO_CHECK(contains(body));
    return parts_->stateOf(body.slot, parts_->motion(body.slot));
}

Vec3 PhysicsWorld::pointVelocity(Body body, Vec3 point) const {
    const BodyState now = state(body);
    return now.velocity + cross(now.angularVelocity, point - centerOfMass(body));
}

Vec3 PhysicsWorld::centerOfMass(Body body) const {
    RONDO_CHECK(contains(body));
    return origin() + parts_->engine->centerOfMass(body.slot);
}

std::uint64_t PhysicsWorld::user(Body body) const {
    return parts_->live(body).user;
}

void PhysicsWorld::setUser(Body body, std::uint64_t user) {
    parts_->live(body).user = user;
    parts_->contacts.setUser(body, user);
}

BodySettings PhysicsWorld::settings(Body body) const {
    return parts_->live(body).settings;
}

Status PhysicsWorld::setSettings(Body body, const BodySettings& settings) {
    Parts& p = *parts_;
    RONDO_TRY(p.checkBody("body", body));
    RONDO_TRY(validate(settings));
    BodyRecord& record = p.live(body);
    if (settings == record.settings) return {};
    if (settings.type == BodyType::Dynamic && p.shapes.holdsMesh(record.shape)) return dynamicMeshError();

    p.disturb(body.slot);
    if (settings.type != record.settings.type) record.drive = Drive::Velocity;
    const bool tunable = Engine::canTune(record.settings, settings);
    record.settings = settings;
    if (tunable)
        p.engine->tuneBody(body.slot, settings);
    else
        p.rebuildBody(body.slot);
    return {};
}

Status PhysicsWorld::setShape(Body body, const Shape& shape) {
    Parts& p = *parts_;
    RONDO_TRY(p.checkBody("body", body));
    BodyRecord& record = p.live(body);
    RONDO_TRY(validate(shape, record.settings));
    Result<ShapeId> id = p.shapes.acquire(shape);
    RONDO_TRY(id);

    p.shapes.release(record.shape);
    if (*id == record.shape) return {};
    p.disturb(body.slot);
    record.shape = *id;
    p.rebuildBody(body.slot);
    return {};
}

Status PhysicsWorld::teleport(Body body, Vec3 position, Quat rotation) {
    Parts& p = *parts_;
    RONDO_TRY(p.checkBody("body", body));
    Result<Pose> pose = p.localPose(position, rotation);
    RONDO_TRY(pose);

    BodyRecord& record = p.live(body);
    if (record.drive == Drive::Target) record.drive = Drive::Arrived;
    p.disturb(body.slot);
    p.engine->setPose(body.slot, *pose);
    if (record.settings.type == BodyType::Static) p.engine->wakeAround(body.slot);
    return {};
}

Status PhysicsWorld::moveTo(Body body, Vec3 position, Quat rotation) {
    Parts& p = *parts_;
    RONDO_TRY(p.checkBody("body", body));
    BodyRecord& record = p.live(body);
    if (record.settings.type != BodyType::Kinematic) return wrongType("moveTo", "kinematic");
    Result<Pose> pose = p.localPose(position, rotation);
    RONDO_TRY(pose);

    record.drive = Drive::Target;
    p.targets.push_back({body, {body.slot, *pose}});
    return {};
}

Status PhysicsWorld::Parts::setVelocity(Body body, std::string_view field, Vec3 Motion::* which, Vec3 value) {
    RONDO_TRY(checkBody("body", body));
    BodyRecord& record = live(body);
    if (record.settings.type == BodyType::Static) return wrongType(field, "kinematic or dynamic");
    RONDO_TRY(checkVector(field, value, kMaxMagnitude));

    // The other velocity stays, unless it was only lent by a target.
    Motion next = record.drive == Drive::Velocity ? motion(body.slot) : Motion{};
    next.*which = value;
    record.drive = Drive::Velocity;
    engine->setVelocities(body.slot, next.velocity, next.angularVelocity);
    return {};
}

Status PhysicsWorld::setVelocity(Body body, Vec3 velocity) {
    return parts_->setVelocity(body, "velocity", &Motion::velocity, velocity);
}

Status PhysicsWorld::setAngularVelocity(Body body, Vec3 angularVelocity) {
    return parts_->setVelocity(body, "angularVelocity", &Motion::angularVelocity, angularVelocity);
}

Result<Push> PhysicsWorld::Parts::push(Body body, std::string_view field, Vec3 linear, Vec3 angular,
                                       const std::optional<Vec3>& point) const {
    RONDO_TRY(checkBody("body", body));
    if (bodies[body.slot].settings.type != BodyType::Dynamic) return wrongType(field, "dynamic");
    RONDO_TRY(checkVector(field, linear, kMaxMagnitude));
    RONDO_TRY(checkVector(field, angular, kMaxMagnitude));
    if (point) {
        RONDO_TRY(checkPoint("point", *point));
        angular += cross(*point - options.origin - engine->centerOfMass(body.slot), linear);
    }
    return Push{body.slot, linear, angular};
}

Status PhysicsWorld::addForce(Body body, Vec3 force, std::optional<Vec3> point) {
    return parts_->push(body, "force", force, {}, point).transform([&](const Push& push) {
        parts_->forces.push_back({body, push});
    });
}

Status PhysicsWorld::addTorque(Body body, Vec3 torque) {
    return parts_->push(body, "torque", {}, torque, {}).transform([&](const Push& push) {
        parts_->forces.push_back({body, push});
    });
}

Status PhysicsWorld::addImpulse(Body body, Vec3 impulse, std::optional<Vec3> point) {
    return parts_->push(body, "impulse", impulse, {}, point).transform([&](const Push& push) {
        parts_->engine->addImpulse(push);
    });
}

Status PhysicsWorld::addAngularImpulse(Body body, Vec3 impulse) {
    return parts_->push(body, "impulse", {}, impulse, {}).transform([&](const Push& push) {
        parts_->engine->addImpulse(push);
    });
}

void PhysicsWorld::wake(Body body) {
    RONDO_CHECK(contains(body));
    parts_->engine->wake(body.slot);
}

} // namespace rondo::physics
