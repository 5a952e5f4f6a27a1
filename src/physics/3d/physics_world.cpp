// The world as a whole, and its step.
#include "3d/parts.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <tuple>

namespace rondo::physics {

using namespace rigid;

namespace {

Vec3 widen(const std::array<float, 3>& v) {
    return {v[0], v[1], v[2]};
}

/// A total order, because patches arrive in any order.
bool deeper(const Touch& a, const Touch& b) {
    return std::tie(a.depth, a.point, a.normal, a.closingSpeed) > std::tie(b.depth, b.point, b.normal, b.closingSpeed);
}

} // namespace

PhysicsWorld::PhysicsWorld(const WorldOptions& options) : parts_(std::make_unique<Parts>()) {
    RONDO_CHECK(validate(options));
    parts_->options = options;
}
PhysicsWorld::PhysicsWorld(PhysicsWorld&&) noexcept = default;
PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&&) noexcept = default;
PhysicsWorld::~PhysicsWorld() = default;

void PhysicsWorld::Parts::startEngine() {
    // A few bodies cannot make more contacts than this, so the engine's size never shows in a result.
    constexpr std::uint32_t kFewContacts = kFewBodies * kFewBodies / 2 * kMaxTouchesOfAPair;
    engine.emplace(options.threads, roomy ? options.maxBodies : kFewBodies,
                   roomy ? options.maxContacts : std::min(options.maxContacts, kFewContacts));
}

StepInput PhysicsWorld::Parts::gatherInput(double seconds) {
    scratch.forces.clear();
    for (const auto& [body, force] : forces) {
        if (bodies.contains(body)) scratch.forces.push_back(force);
    }
    forces.clear();

    const auto driven = [&](Body body, Drive drive) { return bodies.contains(body) && live(body).drive == drive; };
    for (const Body body : arrived) {
        if (!driven(body, Drive::Arrived)) continue;
        engine->setVelocities(body.slot, {}, {});
        live(body).drive = Drive::Velocity;
    }
    arrived.clear();
    scratch.targets.clear();
    // Backwards, because a body's last target is the one that counts.
    std::ranges::reverse(targets);
    for (const auto& target : targets) {
        if (!driven(target.body, Drive::Target)) continue;
        scratch.targets.push_back(target.command);
        arrived.push_back(target.body);
        live(target.body).drive = Drive::Arrived;
    }
    targets.clear();
    return {seconds, options.gravity, scratch.forces, scratch.targets};
}

void PhysicsWorld::Parts::findContacts(std::span<const Touch> touches) {
    auto& sorted = scratch.touches;
    sorted.clear();
    for (const Touch& touch : touches) sorted.emplace_back(std::uint64_t{touch.a} << 32 | touch.b, &touch);
    std::ranges::sort(sorted, {}, [](const auto& entry) { return entry.first; });

    scratch.found.clear();
    for (std::size_t i = 0; i < sorted.size();) {
        auto [pair, touch] = sorted[i];
        for (i++; i < sorted.size() && sorted[i].first == pair; i++) {
            if (deeper(*sorted[i].second, *touch)) touch = sorted[i].second;
        }
        const BodyRecord &a = bodies[touch->a], &b = bodies[touch->b];
        scratch.found.push_back({.a = {touch->a, a.generation},
                                 .b = {touch->b, b.generation},
                                 .userA = a.user,
                                 .userB = b.user,
                                 .point = options.origin + widen(touch->point),
                                 .normal = widen(touch->normal),
                                 .depth = touch->depth,
                                 .closingSpeed = touch->closingSpeed,
                                 .sensor = a.settings.sensor || b.settings.sensor});
    }
}

Status PhysicsWorld::step(double seconds) {
    RONDO_TRY(checkNumber("seconds", seconds, 1e-6, 1));
    Parts& p = *parts_;
    if (!p.engine) return {};

    ++p.steps;
    const StepOutput output = p.engine->step(p.gatherInput(seconds));
    for (const std::uint32_t slot : output.lost) p.rebuildBody(slot);
    if (output.overflowed) {
        auto error = fail(
            "physics.too-many-contacts",
            format("maxContacts is {}, and more bodies than that allows touch or nearly touch", p.options.maxContacts),
            {}, "look for many bodies placed in one spot, or raise the limit");
        error.error().severity = Severity::Limit;
        return error;
    }

    p.scratch.motions.resize(output.moved.size());
    p.engine->read(output.moved, p.scratch.motions);
    p.moved.resize(output.moved.size());
    for (std::size_t i = 0; i < p.moved.size(); ++i) p.moved[i] = p.stateOf(output.moved[i], p.scratch.motions[i]);

    p.findContacts(output.touches);
    p.contacts.update(p.scratch.found, output.wereAwake, output.moved, p.bodies.slotCount());
    return {};
}

Vec3 PhysicsWorld::gravity() const {
    return parts_->options.gravity;
}

Status PhysicsWorld::setGravity(Vec3 gravity) {
    RONDO_TRY(validate(WorldOptions{.gravity = gravity}));
    Parts& p = *parts_;
    if (gravity == p.options.gravity) return {};
    p.options.gravity = gravity;
    p.bodies.forEach([&](std::uint32_t slot) {
        if (p.bodies[slot].settings.type == BodyType::Dynamic) p.engine->wake(slot);
    });
    return {};
}

Vec3 PhysicsWorld::origin() const {
    return parts_->options.origin;
}

Status PhysicsWorld::setOrigin(Vec3 origin) {
    RONDO_TRY(validate(WorldOptions{.origin = origin}));
    if (bodyCount() > 0 && origin != parts_->options.origin)
        return fail("physics.origin-in-use", "origin cannot change while the world has bodies");
    parts_->options.origin = origin;
    return {};
}

void PhysicsWorld::clear() {
    Parts& p = *parts_;
    p.engine.reset();
    p.joints.forEach([&](std::uint32_t slot) { p.joints.free(slot); });
    // Downwards, so that the lowest slots are given out first, as in a new world.
    for (std::uint32_t slot = p.bodies.slotCount(); slot-- > 0;) {
        if (!p.bodies.alive(slot)) continue;
        p.shapes.release(p.bodies[slot].shape);
        p.bodies.free(slot);
    }
    p.contacts = {};
    p.forces.clear();
    p.targets.clear();
    p.arrived.clear();
    p.moved.clear();
}

std::span<const BodyState> PhysicsWorld::moved() const {
    return parts_->moved;
}

std::span<const Contact> PhysicsWorld::contacts() const {
    return parts_->contacts.current();
}

std::span<const Contact> PhysicsWorld::sleepingContacts() const {
    return parts_->contacts.sleeping();
}

bool PhysicsWorld::touching(Body a, Body b) const {
    return parts_->contacts.touching(a, b);
}

} // namespace rondo::physics
