// Characters: from the player's input or a rule's intent to the controller, and back to the entity.
#include "3d/checks.hpp"
#include "parts.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/world/camera.hpp>
#include <rondo/world/input.hpp>
#include <rondo/world/seat.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::physics {
namespace {

double cameraYaw(const World& world, std::size_t player) {
    const Quat rotation = world.worldRotation(findCamera(world, player));
    const Vec3 forward = rotation * kForward;
    // For a camera that looks straight down or up, ahead is the top or the bottom of its picture.
    const Vec3 ahead = std::abs(forward.y) < 1 - 1e-5 ? forward : rotation * kUp * -forward.y;
    const double yaw = libm::atan2(-ahead.x, -ahead.z);
    return std::isfinite(yaw) ? yaw : 0;
}

std::uint64_t serialOf(const Walker& walker) {
    return walker.party.serial;
}

} // namespace

Walker* Bodies::Parts::walkerOf(Entity entity) {
    const Record* record = recordOf(entity);
    return record && record->walks ? &*std::ranges::lower_bound(walkers, record->party.serial, {}, serialOf) : nullptr;
}

void Bodies::Parts::configureWalker(const Record& record, const Makeup& makeup) {
    auto walker = std::ranges::lower_bound(walkers, record.party.serial, {}, serialOf);
    if (walker == walkers.end() || walker->party.entity != record.party.entity) {
        walker = walkers.insert(walker, {.party = record.party});
        walker->state.velocity = vectorField(world, record.party.entity, component, kVelocity);
    }
    walker->shape = {record.body, std::get<Capsule>(makeup.collider->geometry), makeup.collider->offset};
    walker->settings = makeup.character->settings;
    walker->moveXAxis = names.intern(makeup.character->moveXAxis);
    walker->moveZAxis = names.intern(makeup.character->moveZAxis);
    walker->jumpAction = names.intern(makeup.character->jumpAction);
}

Status Bodies::Parts::moveWalkers(const InputFrame& everyone, std::span<const std::optional<double>> yaws) {
    found.clear();
    std::array<std::optional<double>, kMaxPlayers> headings;
    std::ranges::copy(yaws.first(std::min(yaws.size(), kMaxPlayers)), headings.begin());
    Outcome outcome;
    for (Walker& walker : walkers) {
        const std::size_t player = playerOf(world, walker.party.entity);
        const InputFrame& input = everyone.player(player);
        std::optional<double>& heading = headings[player % kMaxPlayers];
        if (!heading) heading = cameraYaw(world, player);
        CharacterIntent intent = std::exchange(walker.intent, {})
                                     .value_or(CharacterIntent{.x = input.axis(names[walker.moveXAxis]),
                                                               .z = input.axis(names[walker.moveZAxis]),
                                                               .jump = input.wasJustPressed(names[walker.jumpAction])});
        intent.yaw = *heading;
        outcome.add(blame(walker.party.entity, moveWalker(walker, intent)));
    }
    return outcome.status;
}

Status Bodies::Parts::moveWalker(Walker& walker, const CharacterIntent& intent) {
    const Entity entity = walker.party.entity;
    const Vec3 start = agreedPose(entity).position;
    CharacterBody shape = walker.shape;
    shape.center += start;
    Result<Vec3> motion = controller.advance(physics, shape, walker.settings, intent, walker.state, world.dt());
    RONDO_TRY(motion);
    RONDO_TRY(physics.moveTo(shape.body, start + *motion, {}));
    world.setWorldPosition(entity, start + *motion);
    agree(entity);
    storeVelocity(entity, walker.state.velocity, {});
    world.set(entity, component, kGrounded, FieldValue(walker.state.grounded));

    for (const CharacterTouch& touch : controller.touches()) {
        const Party& other = partyOf(touch.body);
        found.push_back({walker.party,
                         other,
                         {.entity = entity,
                          .other = other.entity,
                          .point = touch.point,
                          .normal = touch.normal,
                          .time = static_cast<float>(touch.time),
                          .sensor = touch.sensor}});
    }
    return {};
}

Status Bodies::setIntent(Entity entity, double x, double z, bool jump) {
    Parts& parts = *parts_;
    RONDO_TRY(parts.blame(entity, rigid::checkVector("movement", {x, 0, z}, rigid::kMaxMagnitude)));
    RONDO_TRY(parts.refresh(entity));
    if (Walker* walker = parts.walkerOf(entity))
        walker->intent = {.x = x, .z = z, .jump = jump};
    else if (!character(entity))
        return parts.blame(entity, fail("physics.wrong-body", "movement can be given to a character only"));
    return {};
}

std::optional<CharacterState> Bodies::characterState(Entity entity) const {
    const Walker* walker = parts_->walkerOf(entity);
    return walker ? std::optional(walker->state) : std::nullopt;
}

bool Bodies::grounded(Entity entity) const {
    return parts_->world.get(entity, parts_->component, kGrounded).as<bool>();
}

} // namespace rondo::physics
