// Behaviors in a saved game: the score, the last tick's events, and what each entity came from and remembers.
#include "catalog.hpp"
#include "rules/parts.hpp"
#include "shown.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/model.hpp>
#include <rondo/world/screen.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo::behaviors {
namespace {

constexpr std::array<std::string_view, 3> kBirthNames{"authored", "spawned", "copied"};
constexpr std::array<std::string_view, 3> kReachNames{"all", "entity", "tag"};

/// `transferText(name, text)` sees to its texts.
void transferEvent(auto& archive, auto& event, auto&& transferText) {
    archive.choice("kind", event.kind, kEventKindNames);
    archive.choice("phase", event.phase, kPhaseNames);
    archive.choice("reach", event.reach, kReachNames);
    archive.choice("from", event.from, kRuleKindNames);
    archive.field("sensor", event.sensor);
    archive.field("entity", event.entity);
    archive.field("other", event.other);
    archive.field("normal", event.normal);
    archive.field("value", event.value);
    transferText("entityId", event.entityId);
    transferText("otherId", event.otherId);
    transferText("name", event.name);
    transferText("payload", event.payload);
    transferText("target", event.target);
}

void storeEvents(SaveWriter& out, const EventList& events) {
    out.list("events", events.all(), [&](const GameEvent& event) {
        transferEvent(out, event, [&](std::string_view name, EventText text) {
            if (text.size > 0) out.field(name, events[text]);
        });
    });
}

void resumeEvents(SaveReader& in, EventList& events) {
    events.clear();
    in.each("events", [&] {
        GameEvent event;
        transferEvent(in, event,
                      [&](std::string_view name, EventText& text) { text = events.store(in.get<std::string>(name)); });
        events.add(event);
    });
}

void storeBuiltIns(SaveWriter& out, const Roster& roster, Entity entity) {
    if (const std::optional<Health> health = roster.health(entity)) out.field("health", health->value);
    if (const std::optional<PatrolState> patrol = roster.patrol(entity)) {
        out.field("patrolOrigin", patrol->origin);
        out.field("patrolDirection", patrol->direction);
    }
}

void resumeBuiltIns(SaveReader& in, Roster& roster, Entity entity) {
    if (const std::optional<Health> health = roster.health(entity))
        roster.setHealth(entity, {std::min(health->maximum, in.get("health", health->value)), health->maximum});
    if (const std::optional<PatrolState> patrol = roster.patrol(entity)) {
        roster.setPatrol(entity, {in.get("patrolOrigin", patrol->origin),
                                  in.get("patrolDirection", patrol->direction) < 0 ? -1 : 1});
    }
}

/// Starting an entity's tweens or its clip shows their first frame, in place of the one that was saved.
void keepingLooks(World& world, Entity entity, auto&& change) {
    const bool isPlaced = world.has(entity, ComponentId::Transform);
    const Transform transform = world.localTransform(entity);
    const std::optional<Primitive> primitive = world.read<Primitive>(entity);
    const std::optional<ModelComponent> model = world.read<ModelComponent>(entity);
    const std::optional<Animation> animation = world.read<Animation>(entity);
    const std::optional<Sprite> sprite = world.read<Sprite>(entity);
    change();
    if (isPlaced) world.setLocalTransform(entity, transform);
    if (primitive) world.write(entity, *primitive);
    if (model) world.write(entity, *model);
    if (animation) world.write(entity, *animation);
    if (sprite) world.write(entity, *sprite);
}

} // namespace

void Behaviors::store(SaveWriter& out) const {
    const Parts& parts = *parts_;
    const Context& context = parts.context;
    const Roster& roster = context.roster;
    const Catalog catalog(context, parts.plans);
    out.field("sceneTick", context.sceneTick);
    out.field("score", parts.context.standing.score);
    out.field("won", parts.context.standing.won);
    out.field("queryResults", parts.commands.queryResults());
    storeEvents(out, context.previous);
    if (context.missed.size() > 0) out.object("missed", [&] { storeEvents(out, context.missed); });

    std::vector<Entity> entities;
    context.world.collect({.none = {}}, entities);
    std::erase_if(entities, [&](Entity entity) { return roster.plan(entity) == PlanId::None; });
    out.list("entities", entities, [&](Entity entity) {
        out.field("entity", entity);
        catalog.store(out, roster.plan(entity));
        out.choice("birth", roster.birth(entity), kBirthNames);
        if (roster.isNewCopy(entity) && context.world.has(entity, roster.ruled())) return; // it is yet to start
        out.field("spawnTick", roster.spawnTick(entity));
        storeBuiltIns(out, roster, entity);
        storeLooks(out, entity);
        parts.ledger.storeScripts(out, catalog, entity);
    });
    parts.ledger.storeFarewells(out, catalog);
}

void Behaviors::resume(SaveReader& in) {
    Parts& parts = *parts_;
    Context& context = parts.context;
    World& world = context.world;
    const Catalog catalog(context, parts.plans);
    context.sceneTick = in.get<std::uint64_t>("sceneTick");
    parts.context.standing.score = in.get<double>("score");
    parts.context.standing.won = in.get<bool>("won");
    if (const Result<Json> answers = parseJson(in.get<std::string>("queryResults", "[]"));
        in.require(answers && answers->kind == Json::Kind::Array, "its answers to queries are not a list"))
        parts.commands.setQueryResults(answers->dump());
    resumeEvents(in, context.previous);
    if (const Json* missed = in.find("missed", Json::Kind::Object))
        in.enter(*missed, [&] { resumeEvents(in, context.missed); });
    context.tick.screen->resume(in); // Older saves have it here, and newer ones with the scene.

    parts.ledger.clear();
    in.each("entities", [&] {
        const auto entity = in.get<Entity>("entity");
        const PlanId plan = catalog.resume(in);
        if (!world.alive(entity) || context.roster.plan(entity) != PlanId::None) return;
        if (plan == PlanId::None) {
            return in.warn(
                {"save.source-gone", format("the game no longer has {}, so what was made from it has no behaviors",
                                            quote(in.get("prefab", in.get<std::string>("source"))))});
        }
        Birth birth{};
        in.choice("birth", birth, kBirthNames);
        keepingLooks(world, entity, [&] { parts.enroll(entity, plan, birth, in.get("spawnTick", world.gameTick())); });
        resumeBuiltIns(in, context.roster, entity);
        resumeLooks(in, parts.presentation, entity);
        parts.ledger.resumeScripts(in, catalog, entity);
    });
    parts.ledger.resumeFarewells(in, catalog);

    // What the scene has gained since, or all of it if the game had no behaviors then.
    std::vector<Entity> named;
    world.collect({.all = {ComponentId::Id}, .none = {}}, named);
    for (const Entity entity : named) {
        const PlanId plan = catalog.find({}, world.id(entity));
        if (plan != PlanId::None && context.roster.plan(entity) == PlanId::None)
            parts.enroll(entity, plan, Birth::Authored, world.gameTick());
    }
    parts.forgetTick();
}

} // namespace rondo::behaviors
