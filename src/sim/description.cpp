// What a simulation tells of itself: its snapshot, and the events of its last tick.
#include "json_access.hpp"
#include "scenes.hpp"
#include "world_filter.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/field_picker.hpp>
#include <rondo/core/text.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::sim {
namespace {

void describeVersions(const Game& game, const behaviors::Behaviors* behaviors, Visitor& visitor) {
    const Json& document = game.document();
    if (const auto digest = behaviors ? behaviors->reloadedDigest() : std::nullopt)
        visitor.text("gameRevision", format("script:{:016x}", *digest));
    else
        child(document, "revision").describe(visitor, "gameRevision");
    child(document, "engineVersion").describe(visitor, "engineVersion");
    if (!game.isFromNodeTool() || game.is2d()) return;
    visitor.text("contentDigest", format("{:016x}", hashText(document.dump())));
    visitor.text("physicsBuild", "jolt");
}

void finishEntity2d(const World& world, Entity entity, const physics::Collision2d& collision, const Trails& trails,
                    Visitor& visitor) {
    if (!world.has(entity, collision.components().motion)) {
        const Vec3 position = world.worldPosition(entity);
        visitor.number("x", position.x);
        visitor.number("y", position.y);
        visitor.number("velocityX", 0);
        visitor.number("velocityY", 0);
    }
    const Vec3 previous = trails.previous(entity);
    visitor.number("previousX", previous.x);
    visitor.number("previousY", previous.y);
}

void describeVector(std::string_view name, Vec3 value, Visitor& visitor) {
    visitor.beginObject(name);
    visitor.number("x", value.x);
    visitor.number("y", value.y);
    visitor.number("z", value.z);
    visitor.end();
}

void describeTransform(const Transform& transform, Visitor& visitor) {
    visitor.beginObject("transform");
    describeVector("position", transform.position, visitor);
    visitor.beginList("rotation");
    for (const double part : {transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w})
        visitor.single({}, static_cast<float>(part));
    visitor.end();
    visitor.beginObject("scale");
    for (const auto& [axis, part] :
         {std::pair("x", transform.scale.x), {"y", transform.scale.y}, {"z", transform.scale.z}})
        visitor.single(axis, static_cast<float>(part));
    visitor.end();
    visitor.end();
}

void finishEntity3d(Entity entity, const physics::Bodies& bodies, Visitor& visitor) {
    if (!bodies.body(entity)) {
        describeVector("velocity", {}, visitor);
        describeVector("angularVelocity", {}, visitor);
        visitor.boolean("grounded", false);
    }
    if (const auto character = bodies.characterState(entity)) {
        visitor.beginObject("controller");
        visitor.unsignedInteger("coyoteRemaining", character->coyote);
        visitor.unsignedInteger("jumpBufferRemaining", character->jumpBuffer);
        visitor.number("verticalVelocity", character->velocity.y);
        visitor.end();
    }
}

void describeActiveContacts(const behaviors::EventList& events, bool sceneIsNew, Visitor& visitor) {
    using behaviors::GameEvent;
    visitor.beginList("activeContacts");
    for (const GameEvent& event : events.all()) {
        if (sceneIsNew || event.kind != GameEvent::Kind::Contact || event.phase == GameEvent::Phase::Exit) continue;
        visitor.beginObject({});
        visitor.text("entityId", events[event.entityId]);
        visitor.text("otherId", events[event.otherId]);
        visitor.boolean("sensor", event.sensor);
        visitor.end();
    }
    visitor.end();
}

} // namespace

std::string_view Simulation::sceneId() const {
    return child(scenes_->current(), "id").text;
}

double Simulation::score() const {
    return behaviors_ ? behaviors_->score() : 0;
}

bool Simulation::won() const {
    return behaviors_ && behaviors_->won();
}

// Behaviors keep one list of everything. A game without them pays for none, and its events are read where they arose.

std::size_t Simulation::eventCount() const {
    if (lineage_.resumedAt == tick()) return 0;
    if (behaviors_) return behaviors_->events().size();
    return world_.events().size() + scenes_->contactCount() + (scenes_->justChanged() ? 1 : 0);
}

void Simulation::describeEvent(std::size_t index, Visitor& visitor) const {
    if (behaviors_) return behaviors_->events().describe(behaviors_->events().all()[index], visitor);
    if (index < world_.events().size()) return world_.describeEvent(world_.events()[index], visitor);
    const std::size_t contact = index - world_.events().size();
    if (contact < scenes_->contactCount()) return scenes_->describeContact(contact, visitor);
    visitor.text("kind", "sceneTransition");
    visitor.text("sceneId", sceneId());
}

void Simulation::describeEvents(Visitor& visitor) const {
    for (std::size_t index = 0, count = eventCount(); index < count; index++) {
        visitor.beginObject({});
        describeEvent(index, visitor);
        visitor.end();
    }
}

bool Simulation::describesInWorld() const {
    return game().isFromNodeTool() && !collision2d_;
}

void Simulation::finishEntity(Entity entity, Visitor& visitor) const {
    const bool inWorld = describesInWorld();
    if (inWorld) describeTransform(worldTransform(world_, entity), visitor);
    // The crowds that systems make have no id, and stay brief.
    if (!world_.has(entity, ComponentId::Id) || (!behaviors_ && !collision2d_)) return;
    if (collision2d_) return finishEntity2d(world_, entity, *collision2d_, scenes_->trails(), visitor);
    if (!inWorld && !world_.has(entity, ComponentId::Transform)) describeTransform({}, visitor);
    finishEntity3d(entity, *bodies_, visitor);
}

void Simulation::describeEntity(Entity entity, FieldPicker& picker) const {
    const auto finish = [&](std::size_t /*index*/) {
        finishEntity(entity, picker);
        if (scripts_) scripts_->describeEntity(entity, picker);
        if (behaviors_ && picker.wants("behaviors")) behaviors_->describeEntity(entity, picker);
    };
    WorldFilter filter(picker, {.renameTransform = describesInWorld(), .finishEntity = std::ref(finish)});
    filter.skipToEntities();
    world_.describeEntity(entity, filter);
}

void Simulation::describe(Visitor& visitor) const {
    describeVersions(*game_, behaviors_.get(), visitor);
    std::vector<Entity> entities;
    world_.collect({.none = {}}, entities);
    WorldFilter filter(visitor, {.dropEvents = behaviors_ != nullptr,
                                 .renameTransform = describesInWorld(),
                                 .finishEntity = [&](std::size_t index) { finishEntity(entities[index], visitor); }});
    world_.describe(filter);
    for (const State* state : std::span(states_).subspan(1)) state->describe(visitor);

    if (!behaviors_) {
        visitor.number("score", score());
        visitor.boolean("won", won());
    } else if (!collision2d_) {
        describeActiveContacts(behaviors_->events(), scenes_->justChanged(), visitor);
    }
}

} // namespace rondo::sim
