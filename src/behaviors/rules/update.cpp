// The start of a tick: built-in rules and scripts run in entity order, and then commands take effect.
#include "motion.hpp"
#include "parts.hpp"

#include <rondo/core/text.hpp>

namespace rondo::behaviors {
namespace {

/// The others answer events, as they do in a pause too.
bool goesByTime(const Rule& each) {
    return std::holds_alternative<rule::Movement>(each) || std::holds_alternative<rule::Patrol>(each) ||
           std::holds_alternative<rule::Lifetime>(each);
}

} // namespace

Status Behaviors::update() {
    Parts& parts = *parts_;
    Context& context = parts.context;
    const bool sceneEntered = context.world.tick() == context.sceneTick;
    parts.patrols.clear();
    parts.accepted = 0;
    parts.listRunners();
    parts.commands.beginTick();
    parts.scripts.beginTick({.input = &context.tick.input, .sceneEntered = sceneEntered});

    Status status = parts.runFarewells();
    for (std::size_t i = 0; status && i < parts.runners.size(); i++)
        status = parts.run(parts.runners[i].entity, *parts.runners[i].plan);
    if (Profiler* profiler = Profiler::active()) parts.scripts.reportUsage(*profiler);

    // The calls before a failed one have stored their state, so in a game that keeps going their commands count too.
    FirstError outcome;
    if (outcome.note(std::move(status))) outcome.note(parts.commands.apply());
    return outcome.take();
}

void Behaviors::Parts::listRunners() {
    const World& world = context.world;
    if (listedAt == world.layoutVersion()) return;
    scratch.clear();
    world.collect({.all = {context.roster.ruled()}}, scratch);
    runners.clear();
    for (const Entity entity : scratch) {
        const PlanId id = context.roster.plan(entity);
        if (context.roster.isNewCopy(entity)) enroll(entity, id, Birth::Copied, world.gameTick());
        using namespace rule;
        if (plans[id].has<Movement, Patrol, Spawn, Transition, Lifetime, Script>())
            runners.push_back({entity, &tuning.planOf(entity)});
    }
    context.roster.forgetLabels();
    listedAt = world.layoutVersion();
}

Status Behaviors::Parts::runFarewells() {
    Status status;
    for (const Ledger::Farewell& farewell : ledger.farewells()) {
        const Caller caller{.entity = farewell.entity, .destroying = true, .id = farewell.id};
        if (status) status = accept(farewell.instance, caller, scripts.callDestroy(farewell.instance));
    }
    ledger.finishFarewells();
    return status;
}

Status Behaviors::Parts::run(Entity entity, const Plan& plan) {
    InstanceId instance = Ledger::kNone;
    for (const Rule& each : plan.rules) {
        if (context.world.paused() && goesByTime(each)) continue;
        if (const auto* script = std::get_if<rule::Script>(&each)) {
            instance = instance == Ledger::kNone ? ledger.first(entity, plan) : ledger.next(instance);
            if (const Tracer* tracer = Tracer::active(); tracer && tracer->watches(entity.number()))
                scripts.watchState(tracer->pathInState(&each - plan.rules.data()));
            RONDO_TRY(accept(instance, {.entity = entity}, scripts.call(instance, entity, script->params)));
        } else if (const auto* movement = std::get_if<rule::Movement>(&each)) {
            if (plans.hasScripts()) scripts.keepVelocity(entity);
            RONDO_TRY(steer(context, entity, *movement));
        } else if (const auto* patrol = std::get_if<rule::Patrol>(&each)) {
            if (plans.hasScripts()) scripts.keepVelocity(entity);
            RONDO_TRY(steer(context, entity, *patrol));
            // An entity's patrols share one direction, which must not be turned twice.
            if (patrols.empty() || patrols.back().first != entity) patrols.emplace_back(entity, patrol);
        } else if (const auto* spawn = std::get_if<rule::Spawn>(&each)) {
            if (context.inbox.heard(entity, spawn->onEvent)) RONDO_TRY(requestSpawn(entity, *spawn));
        } else if (const auto* transition = std::get_if<rule::Transition>(&each)) {
            if (context.inbox.heard(entity, transition->onEvent)) context.requests.scene = transition->sceneId;
        } else if (const auto* lifetime = std::get_if<rule::Lifetime>(&each)) {
            if (context.world.gameTick() >= context.roster.spawnTick(entity) + lifetime->ticks) context.despawn(entity);
        }
        context.trace([&] { return plan.causeOf(each, entity, context); });
    }
    return {};
}

Status Behaviors::Parts::requestSpawn(Entity entity, const rule::Spawn& spawn) {
    const std::string& id = spawn.prefabId->text;
    // A prefab's own behaviors may name a template that only some scenes have.
    if (!context.host.canSpawn(id)) {
        return std::unexpected(
            Error{.code = "game.unknown-prefab",
                  .message = format("the scene {} has no template {}", quote(context.sceneId()), quote(id)),
                  .where = context.locate(*spawn.prefabId),
                  .hint = suggestWord(id, context.host.prefabIds()),
                  .rule = "behavior 'spawn'",
                  .entity = context.world.label(entity)});
    }
    context.requests.spawns.push_back({.prefabId = id});
    return {};
}

Status Behaviors::Parts::accept(InstanceId instance, Caller caller, Result<CommandRange> made) {
    if (!made) {
        commands.keepLogs(scripts.commands().subspan(accepted));
        return std::unexpected(std::move(made.error()));
    }
    accepted = made->first + made->count;
    if (made->count == 0) return {};
    caller.where = &scripts.place(scripts.program(instance));
    caller.causes = scripts.causes();
    return commands.accept(caller, scripts.commands(*made));
}

} // namespace rondo::behaviors
