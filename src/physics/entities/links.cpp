// Joints between entities, which outlast the bodies that they hold.
#include "parts.hpp"

#include <algorithm>

namespace rondo::physics {
namespace {

Vec3 toWorld(const Pose& pose, Vec3 point) {
    return pose.position + normalized(pose.rotation) * point;
}

Vec3 toLocal(const Pose& pose, Vec3 point) {
    return inverse(normalized(pose.rotation)) * (point - pose.position);
}

} // namespace

Status Bodies::Parts::attach(Link& link, std::array<Pose, 2> poses) {
    const Record *a = recordOf(link.a), *b = recordOf(link.b);
    if (physics.contains(link.joint) || !a || (link.b && !b)) return {};
    JointDesc desc = link.local;
    desc.a = a->body;
    desc.b = b ? b->body : Body{};
    desc.anchor = toWorld(poses[0], desc.anchor);
    desc.otherAnchor = toWorld(poses[1], desc.otherAnchor);
    desc.axis = poses[0].rotation * desc.axis;
    Result<Joint> joint = physics.addJoint(desc);
    if (!joint) return blame(link.a, std::unexpected(std::move(joint.error())));
    link.joint = *joint;
    link.rest = poses;
    return {};
}

Status Bodies::Parts::syncLinks() {
    Outcome outcome;
    std::erase_if(links, [&](const Link& link) { return !world.alive(link.a) || (link.b && !world.alive(link.b)); });
    for (Link& link : links) outcome.add(attach(link));
    return outcome.status;
}

Result<JointId> Bodies::addJoint(Entity a, Entity b, const JointDesc& desc) {
    Parts& parts = *parts_;
    for (const Entity entity : {a, b ? b : a}) {
        const Result<Record*> record = parts.refresh(entity);
        if (!record) return std::unexpected(record.error());
        if (!*record && !collider(entity))
            RONDO_TRY(parts.blame(entity, fail("physics.wrong-body", "collider is needed for a joint to hold it")));
    }
    Link link{.id = JointId{parts.counters.joints + 1}, .a = a, .b = b, .local = desc};
    link.local.anchor = toLocal(parts.poseOf(a), desc.anchor);
    link.local.otherAnchor = toLocal(parts.poseOf(b), desc.otherAnchor);
    link.local.axis = inverse(parts.poseOf(a).rotation) * desc.axis;
    RONDO_TRY(parts.attach(link));
    parts.counters.joints++;
    parts.links.push_back(link);
    return link.id;
}

bool Bodies::removeJoint(JointId joint) {
    Parts& parts = *parts_;
    const auto link = std::ranges::lower_bound(parts.links, joint, {}, &Link::id);
    if (link == parts.links.end() || link->id != joint) return false;
    parts.physics.remove(link->joint);
    parts.links.erase(link);
    return true;
}

Status Bodies::setMotor(JointId joint, Motor motor) {
    Parts& parts = *parts_;
    const auto link = std::ranges::lower_bound(parts.links, joint, {}, &Link::id);
    if (link == parts.links.end() || link->id != joint) return fail("physics.no-joint", "the joint has ended");
    if (parts.physics.contains(link->joint))
        RONDO_TRY(parts.blame(link->a, parts.physics.setMotor(link->joint, motor)));
    link->local.motor = motor;
    return {};
}

} // namespace rondo::physics
