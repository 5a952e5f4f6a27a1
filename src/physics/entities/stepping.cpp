// One step, and the way of its results into the world.
#include "parts.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/outbox.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace rondo::physics {
namespace {

bool withinReach(const Pose& from, const Pose& to, double dt) {
    const double halfTurnCosine = std::abs((to.rotation * inverse(from.rotation)).w);
    return length(to.position - from.position) <= kMaxSpeed * dt &&
           2 * libm::acos(std::min(halfTurnCosine, 1.0)) <= kMaxAngularSpeed * dt;
}

} // namespace

Status Bodies::step(const InputFrame& input, Outbox& outbox, std::span<const std::optional<double>> yaws) {
    return parts_->counters.used ? parts_->step(input, outbox, yaws) : Status();
}

Status Bodies::Parts::step(const InputFrame& input, Outbox& outbox, std::span<const std::optional<double>> yaws) {
    contacts.clear();
    contactsListed = true;
    std::erase_if(departed, [&](const Record& record) { return record.since < counters.steps; });
    if (names.wantsSweep()) sweepNames();

    Outcome outcome{sync()};
    if (outcome.isLimit()) return outcome.status;
    // Of each glide, the first mention is kept.
    std::erase_if(glides, [&](std::uint32_t slot) { return !std::exchange(records[slot].gliding, false); });
    for (const std::uint32_t slot : glides) outcome.add(blame(records[slot].party.entity, startGlide(records[slot])));
    outcome.add(moveWalkers(input, yaws));
    if (Status stepped = physics.step(world.dt()); !stepped) {
        stepped.error().hint = "if the game needs more, raise limits.contacts in game.json";
        return stepped;
    }
    counters.steps++;
    contactsListed = false;
    writeBack();
    settleTouches();
    warnOfDistance(outbox);
    return outcome.status;
}

Status Bodies::Parts::startGlide(Record& record) {
    const Pose to = agreedPose(record.party.entity);
    record.gliding = true;
    if (!withinReach(record.from, to, world.dt())) {
        // If this is no place, the entity differs from the agreed pose again, and is refused again.
        Status status = physics.teleport(record.body, to.position, to.rotation);
        const Entity entity = record.party.entity;
        if (!status) Columns(world.tableOf(entity), component).setPose(world.rowOf(entity), record.from);
        if (!status) syncedLayout = 0;
        return status;
    }
    if (record.displaced) RONDO_TRY(physics.teleport(record.body, record.from.position, record.from.rotation));
    return physics.moveTo(record.body, to.position, to.rotation);
}

void Bodies::Parts::storeVelocity(Entity entity, Vec3 velocity, Vec3 angularVelocity) {
    Columns columns(world.tableOf(entity), component);
    columns.setVector(kVelocity, world.rowOf(entity), velocity);
    columns.setVector(kAngularVelocity, world.rowOf(entity), angularVelocity);
    world.set(entity, component, kFleeting, FieldValue(false));
}

void Bodies::Parts::writeBack() {
    const Table* current = nullptr;
    Columns own, transform;
    bool* fleeting = nullptr;
    for (const BodyState& state : physics.moved()) {
        Record& record = records[state.body.slot];
        const Entity entity = record.party.entity;
        if (state.farFromOrigin && !counters.far) counters.far = entity;
        for (Entity below = entity; (below = world.nextInSubtree(below, entity));)
            if (const Record* carried = recordOf(below))
                nested.push_back({.slot = carried->body.slot, .carried = true});
        if (record.walks) continue;
        if (Table& table = world.tableOf(entity); &table != std::exchange(current, &table)) {
            own = Columns(table, component);
            transform = Columns(table, ComponentId::Transform);
            fleeting = table.column<bool>(component, kFleeting).data();
        }
        const std::size_t row = world.rowOf(entity);
        own.setVector(kVelocity, row, state.velocity);
        own.setVector(kAngularVelocity, row, state.angularVelocity);
        fleeting[row] = record.gliding;
        // A kinematic body that is not under way by itself is where a rule put it, to the last bit.
        if (record.type == BodyType::Kinematic &&
            (record.gliding || (state.velocity == Vec3{} && state.angularVelocity == Vec3{})))
            continue;
        if (places(world.parent(entity))) {
            nested.push_back({.slot = state.body.slot});
        } else {
            own.setPose(row, {state.position, state.rotation});
            transform.setPose(row, {state.position, state.rotation});
        }
    }
    for (const std::uint32_t slot : glides) records[slot].gliding = false;
    glides.clear();
    counters.glidesShown = 0;

    if (current) world.transformsChanged();
    placeNested();
    syncedTransforms = world.transformVersion();
}

void Bodies::Parts::placeNested() {
    for (Nested& entry : nested)
        for (Entity above = records[entry.slot].party.entity; above; above = world.parent(above)) entry.depth++;
    std::ranges::sort(nested, std::less());
    for (const Nested& entry : nested) {
        Record& record = records[entry.slot];
        const Entity entity = record.party.entity;
        // A dynamic body stays where it is when the step moves its parent. Any other goes along.
        if (entry.carried && record.type != BodyType::Dynamic) {
            if (!follow(record)) syncedLayout = 0; // The next sync reports it.
        } else if (!entry.carried || poseOf(entity) != agreedPose(entity)) {
            const BodyState state = physics.state(record.body);
            world.setWorldPosition(entity, state.position);
            world.setWorldRotation(entity, state.rotation);
            agree(entity);
        }
    }
    nested.clear();
}

void Bodies::Parts::warnOfDistance(Outbox& outbox) {
    if (!counters.far || std::exchange(counters.warnedOfFar, true)) return;
    const std::string label = world.label(counters.far);
    outbox.report({.code = "physics.far-from-origin",
                   .message = format("{} is more than {} km from the scene's origin, where physics is imprecise",
                                     quote(label), kPreciseRange / 1000),
                   .hint = "give the scene an 'origin' near the action, and destroy what falls out of the world",
                   .severity = Severity::Warning,
                   .entity = label,
                   .tick = world.tick()});
}

void Bodies::Parts::sweepNames() {
    for (const auto* list : {&records, &departed})
        for (const Record& record : *list) names.mark(record.party.label);
    for (const Meeting& touch : touches)
        for (const TextId name : {touch.first.label, touch.second.label}) names.mark(name);
    for (const Walker& walker : walkers)
        for (const TextId name : {walker.moveXAxis, walker.moveZAxis, walker.jumpAction}) names.mark(name);
    names.sweep();
}

} // namespace rondo::physics
