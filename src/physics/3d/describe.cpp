// The world's values by name. One walk serves both `describe` and `hash`.
#include "3d/parts.hpp"

#include <utility>

namespace rondo::physics {

using namespace rigid;

namespace {

/// Stands in for a `Visitor`, without the cost of virtual calls or of hashing names.
struct HashSink {
    Hasher& hasher;

    void boolean(std::string_view, bool value) { hasher.integer(value); }
    void unsignedInteger(std::string_view, std::uint64_t value) { hasher.integer(value); }
    void number(std::string_view, double value) { hasher.number(value); }
    void text(std::string_view, std::string_view value) { hasher.text(value); }
    void beginObject(std::string_view) {}
    void beginList(std::string_view) {}
    void end() { hasher.integer(0x656e64); }
};

using Names = std::initializer_list<std::string_view>;

template <class Sink>
struct Fields {
    Sink& sink;

    void object(std::string_view name, auto members) {
        sink.beginObject(name);
        members();
        sink.end();
    }
    void list(std::string_view name, auto items) {
        sink.beginList(name);
        items();
        sink.end();
    }
    void choice(std::string_view name, auto value, Names names) {
        sink.text(name, names.begin()[std::to_underlying(value)]);
    }
    void numbers(std::string_view name, std::initializer_list<double> values) {
        list(name, [&] {
            for (const double value : values) sink.number({}, value);
        });
    }

    void put(std::string_view name, Vec3 v) { numbers(name, {v.x, v.y, v.z}); }
    void put(std::string_view name, Quat q) { numbers(name, {q.x, q.y, q.z, q.w}); }
    void put(std::string_view name, Axes axes) {
        list(name, [&] {
            for (const bool locked : {axes.x, axes.y, axes.z}) sink.boolean({}, locked);
        });
    }
    void put(std::string_view name, Combine combine) {
        choice(name, combine, {"default", "average", "min", "multiply", "max"});
    }
    void put(std::string_view name, Body body) { numbers(name, {1.0 * body.slot, 1.0 * body.generation}); }
    void put(std::string_view name, const Pose& pose) {
        object(name, [&] {
            put("position", pose.position);
            put("rotation", pose.rotation);
        });
    }

    void members(const BodySettings& settings) {
        choice("type", settings.type, {"static", "kinematic", "dynamic"});
        sink.boolean("sensor", settings.sensor);
        sink.unsignedInteger("category", settings.category);
        sink.unsignedInteger("mask", settings.mask);
        sink.number("mass", settings.mass);
        sink.number("friction", settings.friction);
        sink.number("restitution", settings.restitution);
        put("frictionCombine", settings.frictionCombine);
        put("restitutionCombine", settings.restitutionCombine);
        sink.number("linearDamping", settings.linearDamping);
        sink.number("angularDamping", settings.angularDamping);
        sink.number("gravityScale", settings.gravityScale);
        put("lockPosition", settings.lockPosition);
        put("lockRotation", settings.lockRotation);
        sink.boolean("continuous", settings.continuous);
        sink.boolean("canSleep", settings.canSleep);
        sink.boolean("touchesNonDynamic", settings.touchesNonDynamic);
    }
    void members(const BodyState& state) {
        put("handle", state.body);
        sink.unsignedInteger("user", state.user);
        put("position", state.position);
        put("rotation", state.rotation);
        put("velocity", state.velocity);
        put("angularVelocity", state.angularVelocity);
        sink.boolean("awake", state.awake);
    }
    void members(const JointSpec& spec) {
        choice("type", spec.type, {"fixed", "hinge", "slider", "ball", "distance"});
        put("onA", spec.onA);
        put("onB", spec.onB);
        sink.boolean("collide", spec.collide);
        if (spec.limited) numbers("limits", {spec.limits.min, spec.limits.max});
        sink.number("motorSpeed", spec.motor.speed);
        sink.number("motorMaxForce", spec.motor.maxForce);
    }
    void members(const Contact& contact) {
        put("a", contact.a);
        put("b", contact.b);
        choice("phase", contact.phase, {"enter", "stay", "exit"});
        put("point", contact.point);
        put("normal", contact.normal);
        sink.number("depth", contact.depth);
        sink.number("closingSpeed", contact.closingSpeed);
    }
    void members(const Pending<Push>& force) {
        put("body", force.body);
        put("force", force.command.linear);
        put("torque", force.command.angular);
    }
    void members(const Pending<Target>& target) {
        put("body", target.body);
        put("pose", target.command.pose);
    }
    void objects(std::string_view name, const auto& items) {
        list(name, [&] {
            for (const auto& item : items) object({}, [&] { members(item); });
        });
    }
    void objects(std::string_view name, const auto& table, auto membersOfSlot) {
        list(name, [&] { table.forEach([&](std::uint32_t slot) { object({}, [&] { membersOfSlot(slot); }); }); });
    }
};

} // namespace

template <class Sink>
void PhysicsWorld::Parts::visit(Sink& sink) const {
    Fields<Sink> fields{sink};
    fields.put("gravity", options.gravity);
    fields.put("origin", options.origin);
    fields.objects("bodies", bodies, [&](std::uint32_t slot) {
        fields.members(stateOf(slot, motion(slot)));
        sink.unsignedInteger("shapeDigest", bodies[slot].shape);
        fields.members(bodies[slot].settings);
        sink.boolean("followsTarget", bodies[slot].drive != Drive::Velocity);
    });
    fields.objects("joints", joints, [&](std::uint32_t slot) {
        const JointSpec& spec = joints[slot].spec;
        fields.numbers("handle", {1.0 * slot, 1.0 * joints[slot].generation});
        fields.put("a", bodies.handle(spec.a));
        fields.put("b", spec.b == kNoSlot ? Body{} : bodies.handle(spec.b));
        fields.members(spec);
    });
    fields.objects("forces", forces);
    fields.objects("targets", targets);
    fields.objects("contacts", contacts.current());
    fields.objects("sleepingContacts", contacts.sleeping());
}

void PhysicsWorld::hash(Hasher& hasher) const {
    HashSink sink{hasher};
    parts_->visit(sink);
}

void PhysicsWorld::describe(Visitor& visitor) const {
    parts_->visit(visitor);
}

} // namespace rondo::physics
