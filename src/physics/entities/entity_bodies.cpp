// What entities are made of, their motion, and the state.
#include "3d/checks.hpp"
#include "parts.hpp"

#include <rondo/world/appearance.hpp>

#include <algorithm>

namespace rondo::physics {
namespace {

void describeVector(Visitor& visitor, std::string_view name, Vec3 value) {
    visitor.beginList(name);
    for (const double part : {value.x, value.y, value.z}) visitor.number({}, part);
    visitor.end();
}

/// Saves or restores the plain parts of the state.
void transferLists(auto& parts, auto& stream) {
    stream.value(parts.counters);
    stream.list(parts.records);
    stream.list(parts.departed);
    stream.list(parts.glides);
    stream.list(parts.walkers);
    stream.list(parts.touches);
    stream.list(parts.links);
}

} // namespace

Bodies::Parts::Parts(World& owner, const WorldOptions& options)
    : world(owner), component(owner.define(physicsComponent()).value()),
      interaction(owner.define(interactionComponent()).value()), physics(options) {}

Bodies::Bodies(World& world, const WorldOptions& options) : parts_(std::make_unique<Parts>(world, options)) {}
Bodies::~Bodies() = default;

Status Bodies::beginScene(Vec3 gravity, Vec3 origin) {
    Parts& parts = *parts_;
    RONDO_TRY(validate(WorldOptions{.gravity = gravity, .origin = origin}));
    parts.listContacts();
    parts.physics.clear();
    parts.records.clear();
    parts.departed.clear();
    parts.glides.clear();
    parts.walkers.clear();
    parts.touches.clear();
    parts.links.clear();
    parts.counters.glidesShown = 0;
    parts.counters.far = {};
    parts.counters.warnedOfFar = false;
    parts.syncedLayout = 0;
    RONDO_TRY(parts.physics.setOrigin(origin));
    return parts.physics.setGravity(gravity);
}

void Bodies::expectBodies() {
    parts_->counters.used = true;
}

Vec3 Bodies::gravity() const {
    return parts_->physics.gravity();
}

Status Bodies::checkPlace(std::string_view field, Vec3 point) const {
    return rigid::checkVector(field, point, kMaxDistance, parts_->physics.origin());
}

Status Bodies::setGravity(Vec3 gravity) {
    RONDO_TRY(parts_->physics.setGravity(gravity));
    parts_->counters.used = true;
    return {};
}

std::size_t Bodies::count() const {
    return parts_->physics.bodyCount();
}

void Bodies::list(std::vector<Entity>& entities) const {
    const World& world = parts_->world;
    entities.clear();
    for (const Record& record : parts_->records)
        if (record.body && world.alive(record.party.entity)) entities.push_back(record.party.entity);
    const auto serial = [&world](Entity entity) { return world.serial(entity); };
    if (!std::ranges::is_sorted(entities, {}, serial)) std::ranges::sort(entities, {}, serial);
}

std::size_t Bodies::obstacleCount() const {
    return std::ranges::count_if(parts_->records, [this](const Record& record) {
        return record.body && record.type == BodyType::Static && !parts_->physics.settings(record.body).sensor;
    });
}

Status Bodies::Parts::blame(Entity entity, Status status) const {
    if (!status) status.error().entity = world.label(entity);
    return status;
}

Entity Bodies::Parts::holderOf(Entity entity) const {
    return world.has(entity, component) ? entity : world.read<DrawnAs>(entity).value_or(DrawnAs{}).source;
}

void Bodies::Parts::adopt(Entity entity) {
    counters.used = true;
    world.add(entity, ComponentId::Transform);
    const Entity holder = holderOf(entity);
    if (holder == entity) return;
    for (const ComponentId kind : {component, interaction}) {
        if (world.has(entity, kind) || (kind == interaction && !world.has(holder, kind))) continue;
        world.add(entity, kind);
        for (std::size_t field = 0; field < world.definition(kind).fields.size(); field++)
            world.set(entity, kind, field, world.get(holder, kind, field));
    }
}

Makeup Bodies::Parts::makeupOf(Entity entity) const {
    return {part<BodySettings>(entity, kBody), part<Shape>(entity, kCollider), part<Character>(entity, kCharacter)};
}

template <class Part>
Status Bodies::Parts::change(Entity entity, Field field, std::optional<Part> Makeup::* member,
                             std::optional<Part> value) {
    if (!world.alive(entity) || value == part<Part>(entity, field)) return {};
    Makeup makeup = makeupOf(entity);
    makeup.*member = std::move(value);
    if (field == kCollider && makeup.collider) RONDO_TRY(blame(entity, validate(*makeup.collider)));
    RONDO_TRY(blame(entity, validate(makeup)));

    Record* record = recordOf(entity);
    const BodySettings settings = makeup.settings();
    if (record && (!makeup.collider || record->walks != makeup.character.has_value())) {
        leave(*record);
    } else if (record) {
        // A body that stops being kinematic must not be left behind by its entity.
        if (record->gliding && settings.type != BodyType::Kinematic) {
            const Pose pose = agreedPose(entity);
            RONDO_TRY(blame(entity, physics.teleport(record->body, pose.position, pose.rotation)));
            record->gliding = false;
        }
        RONDO_TRY(blame(entity, field == kCollider ? physics.setShape(record->body, *makeup.collider)
                                                   : physics.setSettings(record->body, settings)));
        record->type = settings.type;
        if (record->walks) configureWalker(*record, makeup);
    }
    adopt(entity);
    world.set(entity, component, field, FieldValue(world.texts().intern(encode(makeup.*member))));
    if (settings.type == BodyType::Static) storeVelocity(entity, {}, {});
    if (!recordOf(entity)) syncedLayout = 0;
    return {};
}

Status Bodies::setBody(Entity entity, const BodySettings& settings) {
    return parts_->change(entity, kBody, &Makeup::body, {settings});
}

Status Bodies::removeBody(Entity entity) {
    return parts_->change(entity, kBody, &Makeup::body, {});
}

std::optional<BodySettings> Bodies::body(Entity entity) const {
    return parts_->part<BodySettings>(entity, kBody);
}

Status Bodies::setCollider(Entity entity, const Shape& shape) {
    return parts_->change(entity, kCollider, &Makeup::collider, {shape});
}

Status Bodies::removeCollider(Entity entity) {
    return parts_->change(entity, kCollider, &Makeup::collider, {});
}

std::optional<Shape> Bodies::collider(Entity entity) const {
    return parts_->part<Shape>(entity, kCollider);
}

Vec3 Bodies::colliderPosition(Entity entity) const {
    const World& world = parts_->world;
    return world.worldPosition(entity) + world.worldRotation(entity) * decodeOffset(parts_->bytesOf(entity, kCollider));
}

Status Bodies::setCharacter(Entity entity, const Character& character) {
    return parts_->change(entity, kCharacter, &Makeup::character, {character});
}

Status Bodies::removeCharacter(Entity entity) {
    return parts_->change(entity, kCharacter, &Makeup::character, {});
}

std::optional<Character> Bodies::character(Entity entity) const {
    return parts_->part<Character>(entity, kCharacter);
}

void Bodies::setInteraction(Entity entity, InteractionActor actor) {
    World& world = parts_->world;
    world.add(entity, parts_->interaction);
    world.set(entity, parts_->interaction, 0, FieldValue(actor.collects));
    world.set(entity, parts_->interaction, 1, FieldValue(actor.activatesTriggers));
}

InteractionActor Bodies::interaction(Entity entity) const {
    const auto flag = [&](std::size_t field) {
        return parts_->world.get(entity, parts_->interaction, field).as<bool>();
    };
    return {flag(0), flag(1)};
}

Vec3 Bodies::velocity(Entity entity) const {
    return vectorField(parts_->world, parts_->holderOf(entity), parts_->component, kVelocity);
}

Vec3 Bodies::angularVelocity(Entity entity) const {
    return vectorField(parts_->world, parts_->holderOf(entity), parts_->component, kAngularVelocity);
}

Status Bodies::Parts::setVelocity(Entity entity, Field field, Vec3 value) {
    const bool linear = field == kVelocity;
    const Record* record = recordOf(entity);
    if ((record ? record->type : makeupOf(entity).settings().type) == BodyType::Static)
        return fail("physics.wrong-body", "type must be kinematic or dynamic for a body to have a velocity");
    if (record && !record->walks) {
        RONDO_TRY(linear ? physics.setVelocity(record->body, value) : physics.setAngularVelocity(record->body, value));
        const BodyState state = physics.state(record->body);
        storeVelocity(entity, state.velocity, state.angularVelocity);
        return {};
    }
    RONDO_TRY(rigid::checkVector(linear ? "velocity" : "angularVelocity", value, rigid::kMaxMagnitude));
    if (const double most = linear ? kMaxSpeed : kMaxAngularSpeed; length(value) > most)
        value = normalized(value) * most;
    if (record && linear) walkerOf(entity)->state.velocity = value;
    adopt(entity);
    storeVelocity(entity, linear ? value : vectorField(world, entity, component, kVelocity),
                  linear ? vectorField(world, entity, component, kAngularVelocity) : value);
    return {};
}

Status Bodies::setVelocity(Entity entity, Vec3 velocity) {
    return parts_->blame(entity, parts_->setVelocity(entity, kVelocity, velocity));
}

Status Bodies::setAngularVelocity(Entity entity, Vec3 angularVelocity) {
    return parts_->blame(entity, parts_->setVelocity(entity, kAngularVelocity, angularVelocity));
}

Status Bodies::teleport(Entity entity, Vec3 position, std::optional<Quat> rotation) {
    Parts& parts = *parts_;
    const Quat turned = rotation.value_or(parts.world.worldRotation(entity));
    RONDO_TRY(parts.blame(entity, checkPlace("position", position)));
    RONDO_TRY(parts.blame(entity, rigid::checkRotation("rotation", turned)));
    Record* record = parts.recordOf(entity);
    if (record)
        RONDO_TRY(parts.blame(entity, parts.physics.teleport(record->body, position, record->walks ? Quat{} : turned)));
    parts.world.setWorldPosition(entity, position);
    if (rotation) parts.world.setWorldRotation(entity, normalized(turned));
    if (!record) return {};
    record->gliding = false;
    parts.agree(entity);
    if (Walker* walker = parts.walkerOf(entity)) walker->state = {.velocity = walker->state.velocity};
    parts.world.set(entity, parts.component, kGrounded, FieldValue(false));
    return {};
}

Status Bodies::Parts::push(Entity entity, auto&& act) {
    const Result<Record*> record = refresh(entity);
    if (!record) return std::unexpected(record.error());
    if ((*record ? (*record)->type : makeupOf(entity).settings().type) != BodyType::Dynamic)
        return blame(entity,
                     fail("physics.wrong-body", "type must be dynamic for a body to take a force or an impulse"));
    if (!*record) return {};
    RONDO_TRY(blame(entity, act((*record)->body)));
    const BodyState state = physics.state((*record)->body);
    storeVelocity(entity, state.velocity, state.angularVelocity);
    return {};
}

Status Bodies::addForce(Entity entity, Vec3 force, std::optional<Vec3> point) {
    return parts_->push(entity, [&](Body body) { return parts_->physics.addForce(body, force, point); });
}

Status Bodies::addTorque(Entity entity, Vec3 torque) {
    return parts_->push(entity, [&](Body body) { return parts_->physics.addTorque(body, torque); });
}

Status Bodies::addImpulse(Entity entity, Vec3 impulse, std::optional<Vec3> point) {
    return parts_->push(entity, [&](Body body) { return parts_->physics.addImpulse(body, impulse, point); });
}

Status Bodies::addAngularImpulse(Entity entity, Vec3 impulse) {
    return parts_->push(entity, [&](Body body) { return parts_->physics.addAngularImpulse(body, impulse); });
}

Status Bodies::wake(Entity entity) {
    if (const Record* record = parts_->recordOf(entity)) parts_->physics.wake(record->body);
    return {};
}

bool Bodies::awake(Entity entity) const {
    if (const Record* record = parts_->recordOf(entity)) return parts_->physics.state(record->body).awake;
    // One that is about to enter will do so awake.
    const Makeup makeup = parts_->makeupOf(entity);
    return parts_->world.active(entity) && makeup.collider && makeup.settings().type == BodyType::Dynamic;
}

void Bodies::save(SnapshotWriter& out) const {
    transferLists(*parts_, out);
    parts_->names.save(out);
    parts_->physics.save(out);
}

void Bodies::restore(SnapshotReader& in) {
    Parts& parts = *parts_;
    transferLists(parts, in);
    parts.names.restore(in);
    parts.physics.restore(in);
    parts.syncedLayout = 0;
    parts.contacts.clear();
    parts.contactsListed = true;
}

void Bodies::hash(Hasher& hasher) const {
    if (!parts_->counters.used) return;
    parts_->physics.hash(hasher);
    HashingVisitor visitor(hasher);
    describeOwn(visitor);
}

void Bodies::describe(Visitor& visitor) const {
    if (!parts_->counters.used) return;
    visitor.beginObject("physics");
    describeOwn(visitor);
    visitor.beginObject("solver");
    parts_->physics.describe(visitor);
    visitor.end();
    visitor.end();
}

void Bodies::describeOwn(Visitor& visitor) const {
    const Parts& parts = *parts_;
    visitor.beginList("characters");
    for (const Walker& walker : parts.walkers) {
        visitor.beginObject({});
        visitor.text("id", parts.names[walker.party.label]);
        describeVector(visitor, "velocity", walker.state.velocity);
        visitor.unsignedInteger("coyote", walker.state.coyote);
        visitor.unsignedInteger("jumpBuffer", walker.state.jumpBuffer);
        if (const auto& intent = walker.intent)
            describeVector(visitor, "intent", {intent->x, intent->jump ? 1.0 : 0.0, intent->z});
        visitor.end();
    }
    visitor.end();
    visitor.beginList("characterContacts");
    for (const Meeting& touch : parts.touches) {
        if (touch.contact.phase == ContactPhase::Exit) continue;
        visitor.beginList({});
        for (const Party& party : {touch.first, touch.second}) visitor.text({}, parts.names[party.label]);
        visitor.end();
    }
    visitor.end();
    visitor.beginList("joints");
    for (const Link& link : parts.links) visitor.unsignedInteger({}, std::to_underlying(link.id));
    visitor.end();
}

} // namespace rondo::physics
