#include "contact_feed.hpp"

#include "bindings.hpp"

#include <rondo/physics/entity_bodies.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

using physics::BodySettings;
using physics::ContactPhase;

/// As contacts.mjs reads them.
struct ContactNumbers {
    struct Side {
        Vec3 point, localPoint, normal;
    } a, b;
    double impulse;
};

ContactNumbers::Side sideOf(const World& world, Entity entity, const physics::EntityContact& contact, Vec3 normal) {
    const Vec3 point = contact.point - normal * (contact.depth / 2.0);
    return {point, inverse(world.worldRotation(entity)) * (point - world.worldPosition(entity)), normal + Vec3{}};
}

/// What it takes to stop two bodies that meet head on, and to bounce them.
double estimateImpulse(const BodySettings& a, const BodySettings& b, double closingSpeed) {
    const auto lightness = [](const BodySettings& body) {
        return body.type == physics::BodyType::Dynamic ? 1 / body.mass : 0;
    };
    const double both = lightness(a) + lightness(b);
    return both > 0 ? std::max(closingSpeed, 0.0) * (1 + a.restitution * b.restitution) / both : 0;
}

} // namespace

void ContactFeed::watch(Entity entity, std::uint8_t interest) {
    std::uint8_t& current = growTo(interests_, entity.slot);
    watched_ = watched_ + (interest != 0 ? 1 : 0) - (current != 0 ? 1 : 0);
    current = interest;
}

bool ContactFeed::beforeStep() {
    return !hooks_.beforeStep || bridge_.apply(hooks_.beforeStep.get(), JS_UNDEFINED, {}, nullptr);
}

bool ContactFeed::deliver() {
    const js::Runtime::Scope scope(bridge_.runtime());
    return std::ranges::all_of(bridge_.bodies()->contacts(),
                               [this](const physics::EntityContact& contact) { return deliver(contact); });
}

bool ContactFeed::deliver(const physics::EntityContact& contact) {
    const Entity a = contact.entity, b = contact.other;
    const bool entered = contact.phase == ContactPhase::Enter, exit = contact.phase == ContactPhase::Exit;
    const Interest needed = contact.phase == ContactPhase::Stay ? Stays : Changes;
    if (((interestOf(a) | interestOf(b)) & needed) == 0 && (!all_ || exit || contact.sensor)) return true;
    if (exit) return call(hooks_.part, a, b, false);

    // An earlier listener may have put an end to either.
    const World& world = bridge_.world();
    if (!world.active(a) || !world.active(b)) return true;
    const BodySettings trigger{.sensor = true};
    const BodySettings bodyA = bridge_.bodies()->body(a).value_or(trigger);
    const BodySettings bodyB = bridge_.bodies()->body(b).value_or(trigger);
    if (contact.sensor) {
        if (bodyA.sensor == bodyB.sensor) return true;
        return bodyA.sensor ? call(hooks_.overlap, a, b, entered) : call(hooks_.overlap, b, a, entered);
    }
    const ContactNumbers found{sideOf(world, a, contact, contact.normal), sideOf(world, b, contact, -contact.normal),
                               estimateImpulse(bodyA, bodyB, contact.closingSpeed)};
    const js::Value numbers = bridge_.own(
        newNumbers(bridge_.context(), std::bit_cast<std::array<double, sizeof found / sizeof(double)>>(found)));
    return call(hooks_.collide, a, b, entered, numbers.get());
}

bool ContactFeed::call(ObjectRef hook, Entity a, Entity b, bool entered, JSValueConst numbers) {
    const js::Value first = bridge_.own(bridge_.wrap(a)), second = bridge_.own(bridge_.wrap(b));
    const auto keyOf = [](Entity entity) { return JS_NewFloat64(nullptr, static_cast<double>(entity.number())); };
    const std::array arguments{first.get(), second.get(), keyOf(a), keyOf(b), entered ? JS_TRUE : JS_FALSE, numbers};
    return std::ranges::none_of(arguments, JS_IsException) &&
           bridge_.apply(hook.get(), JS_UNDEFINED, arguments, nullptr) && bridge_.runJobs();
}

void ContactFeed::save(SnapshotWriter& out) const {
    out.value(hooks_);
    out.list(interests_);
    out.value(watched_);
    out.value(all_);
}

void ContactFeed::restore(SnapshotReader& in) {
    in.value(hooks_);
    in.list(interests_);
    in.value(watched_);
    in.value(all_);
}

} // namespace rondo::scripts
