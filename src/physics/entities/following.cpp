// Finds out what rules have done to the world, and does the same to the bodies.
//
// The world's two version numbers say only whether to look. What is found depends on the state alone, so a restore,
// which makes them differ, changes no result.
#include "parts.hpp"

#include <rondo/world/appearance.hpp>

#include <algorithm>

namespace rondo::physics {
namespace {

/// Marks the rows in which two columns differ, and returns whether any may.
template <class T>
bool markDifferences(const Table& table, ComponentId component, std::size_t field, std::span<std::uint8_t> differs) {
    const std::span<const T> now = table.column<T>(ComponentId::Transform, field),
                             before = table.column<T>(component, field);
    if (std::memcmp(now.data(), before.data(), now.size_bytes()) == 0) return false;
    for (std::size_t row = 0; row < now.size(); row++) differs[row] |= now[row] != before[row];
    return true;
}

} // namespace

Record* Bodies::Parts::recordOf(Entity entity) {
    const std::uint32_t* slot = world.field<std::uint32_t>(entity, component, kSlot);
    return slot && *slot < records.size() && records[*slot].party.entity == entity ? &records[*slot] : nullptr;
}

Pose Bodies::Parts::poseOf(Entity entity) const {
    const auto stored = [](double part) -> double { return static_cast<float>(part); };
    const Quat rotation = world.worldRotation(entity);
    return {world.worldPosition(entity),
            {stored(rotation.x), stored(rotation.y), stored(rotation.z), stored(rotation.w)}};
}

Pose Bodies::Parts::agreedPose(Entity entity) {
    return Columns(world.tableOf(entity), component).pose(world.rowOf(entity));
}

void Bodies::Parts::agree(Entity entity) {
    Columns(world.tableOf(entity), component).setPose(world.rowOf(entity), poseOf(entity));
}

Status Bodies::Parts::enter(Entity entity) {
    Makeup makeup = makeupOf(entity);
    const bool walks = makeup.character.has_value();
    if (world.get(entity, component, kFleeting).as<bool>()) storeVelocity(entity, {}, {});
    const Pose pose = poseOf(entity);
    const BodyDesc desc{.shape = *makeup.collider,
                        .position = pose.position,
                        .rotation = walks ? Quat{} : pose.rotation,
                        .velocity = walks ? Vec3{} : vectorField(world, entity, component, kVelocity),
                        .angularVelocity = walks ? Vec3{} : vectorField(world, entity, component, kAngularVelocity),
                        .settings = makeup.settings(),
                        .user = walks ? kWalks : 0};
    Result<Body> body = physics.add(desc);
    if (!body && body.error().severity == Severity::Limit)
        body.error().hint = "if the game needs more, raise limits.bodies in game.json";
    RONDO_TRY(body);

    if (body->slot >= records.size()) records.resize(body->slot + 1);
    records[body->slot] = {.party = {entity, world.serial(entity), names.intern(world.label(entity))},
                           .body = *body,
                           .since = counters.steps,
                           .type = desc.settings.type,
                           .walks = walks};
    world.set(entity, component, kSlot, FieldValue(body->slot));
    world.set(entity, component, kGrounded, FieldValue(false));
    agree(entity);
    if (walks) configureWalker(records[body->slot], makeup);
    if (!counters.far && physics.state(*body).farFromOrigin) counters.far = entity;
    return {};
}

void Bodies::Parts::leave(Record& record) {
    const Entity entity = record.party.entity;
    physics.remove(record.body);
    if (record.walks) std::erase_if(walkers, [&](const Walker& walker) { return walker.party.entity == entity; });
    world.set(entity, component, kGrounded, FieldValue(false));
    record.since = counters.steps;
    departed.push_back(std::exchange(record, {}));
}

Status Bodies::Parts::follow(Record& record) {
    const Entity entity = record.party.entity;
    const Pose pose = poseOf(entity), before = agreedPose(entity);
    if (pose == before) return {};
    if (record.walks) {
        if (pose.position != before.position) RONDO_TRY(physics.teleport(record.body, pose.position, {}));
    } else if (record.type == BodyType::Kinematic && record.since < counters.steps) {
        if (!record.gliding) {
            record.from = before;
            record.gliding = true;
            record.displaced = false;
        }
        glides.push_back(record.body.slot);
    } else {
        RONDO_TRY(physics.teleport(record.body, pose.position, pose.rotation));
        if (!counters.far && physics.state(record.body).farFromOrigin) counters.far = entity;
    }
    agree(entity);
    return {};
}

Result<Record*> Bodies::Parts::refresh(Entity entity) {
    Record* record = recordOf(entity);
    if (!world.active(entity)) {
        if (record) leave(*record);
        return nullptr;
    }
    if (!world.has(holderOf(entity), component)) return nullptr;
    adopt(entity);
    if (!record && world.get(entity, component, kCollider).as<TextId>() == TextId::Empty) return nullptr;
    RONDO_TRY(blame(entity, record ? follow(*record) : enter(entity)));
    return recordOf(entity);
}

void Bodies::Parts::findNewcomers() {
    for (const Table& table : world.tables()) {
        if (!table.matches({.all = {component}})) continue;
        const auto slots = table.column<std::uint32_t>(component, kSlot);
        const auto colliders = table.column<TextId>(component, kCollider);
        const bool placed = table.has(ComponentId::Transform);
        for (std::size_t row = 0; row < table.size(); row++) {
            const Entity entity = world.entityAt(table.slots()[row]);
            const bool known = slots[row] < records.size() && records[slots[row]].party.entity == entity;
            if (!placed || (!known && colliders[row] != TextId::Empty)) pending.push_back(entity);
        }
    }
}

void Bodies::Parts::findInstances() {
    for (const Table& table : world.tables()) {
        if (!table.matches({.all = {DrawnAs::kId}, .none = {component, ComponentId::Inactive}})) continue;
        const auto sources = table.column<Entity>(DrawnAs::kId, 0);
        Entity plain; // Runs of instances share a template.
        for (std::size_t row = 0; row < sources.size(); row++) {
            if (sources[row] == plain) continue;
            if (world.has(sources[row], component))
                pending.push_back(world.entityAt(table.slots()[row]));
            else
                plain = sources[row];
        }
    }
}

void Bodies::Parts::findMoved() {
    const bool rootPlaces = places(World::root());
    for (Table& table : world.tables()) {
        if (table.size() == 0 || !table.matches({.all = {component, ComponentId::Transform}})) continue;
        differs.assign(table.size(), 0);
        bool any = false;
        for (std::size_t field = kPosition; field < kVelocity; field++) {
            any |= field < kRotation ? markDifferences<double>(table, component, field, differs)
                                     : markDifferences<float>(table, component, field, differs);
        }
        if (table.has(ComponentId::Node)) {
            const auto parents = table.column<Entity>(ComponentId::Node, 0);
            const Columns agreed(table, component);
            for (std::size_t row = 0; row < parents.size(); row++) {
                if (parents[row].slot == World::root().slot && !(rootPlaces && parents[row])) continue;
                differs[row] = poseOf(world.entityAt(table.slots()[row])) != agreed.pose(row);
                any = any || differs[row];
            }
        }
        const auto colliders = table.column<TextId>(component, kCollider);
        for (std::size_t row = 0; any && row < table.size(); row++)
            if (differs[row] && colliders[row] != TextId::Empty) pending.push_back(world.entityAt(table.slots()[row]));
    }
}

bool Bodies::Parts::findRecentlyMoved() {
    recent.clear();
    if (!world.collectMoved(syncedTransforms, recent)) return false;
    std::size_t visits = 0;
    for (const Entity top : recent) {
        for (Entity entity = top; entity; entity = world.nextInSubtree(entity, top)) {
            if (++visits > records.size()) {
                pending.clear();
                return false;
            }
            if (recordOf(entity)) pending.push_back(entity);
        }
    }
    return true;
}

Status Bodies::Parts::refreshPending() {
    std::ranges::sort(pending, {}, [this](Entity entity) { return world.serial(entity); });
    Outcome outcome;
    for (std::size_t i = 0; i < pending.size() && !outcome.isLimit(); i++)
        if (Result<Record*> record = refresh(pending[i]); !record)
            outcome.add(std::unexpected(std::move(record.error())));
    pending.clear();
    return outcome.status;
}

Status Bodies::Parts::sync() {
    const bool rearranged = syncedLayout != world.layoutVersion();
    if (!counters.used || (!rearranged && syncedTransforms == world.transformVersion())) return {};
    Outcome outcome;
    if (rearranged) {
        for (Record& record : records)
            if (record.body && !world.active(record.party.entity)) leave(record);
        findNewcomers();
        findInstances();
        outcome.add(refreshPending());
    }
    if (!outcome.isLimit()) {
        if (rearranged || !findRecentlyMoved()) findMoved();
        outcome.add(refreshPending());
        if (rearranged) outcome.add(syncLinks());
    }
    // What was refused is met again, until a rule mends it.
    syncedLayout = outcome.status ? world.layoutVersion() : 0;
    syncedTransforms = world.transformVersion();
    return outcome.status;
}

Status Bodies::Parts::syncForQuery() {
    RONDO_TRY(sync());
    for (; counters.glidesShown < glides.size(); counters.glidesShown++) {
        Record& record = records[glides[counters.glidesShown]];
        if (!record.gliding) continue;
        const Pose pose = agreedPose(record.party.entity);
        RONDO_TRY(blame(record.party.entity, physics.teleport(record.body, pose.position, pose.rotation)));
        record.displaced = true;
    }
    return {};
}

Status Bodies::sync() {
    return parts_->sync();
}

} // namespace rondo::physics
