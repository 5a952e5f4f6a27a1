// The rest of a tick: what follows physics, what was put off until the end, and the handing on of events.
#include "contacts.hpp"
#include "motion.hpp"
#include "parts.hpp"

#include <algorithm>

namespace rondo::behaviors {
namespace {

/// A class pays for an event's name and payload, but not for the name that it has given the sender.
constexpr std::size_t kLongestSender = 1024;
/// A pause can last for ever, and what it keeps must still fit in a script's input.
constexpr std::size_t kMostMissed = 256, kMostMissedBytes = 16 << 10;

} // namespace

Status Behaviors::takeContacts() {
    Parts& parts = *parts_;
    for (const auto& [entity, patrol] : parts.patrols) {
        RONDO_TRY(turnAtObstacle(parts.context, entity, *patrol));
        traceChange([&] {
            const Plan& plan = parts.tuning.planOf(entity);
            const auto asPatrol = [](const Rule& each) { return std::get_if<rule::Patrol>(&each); };
            return plan.causeOf(*std::ranges::find(plan.rules, patrol, asPatrol), entity, parts.context);
        });
    }
    return recordContacts(parts.context, parts.tuning, parts.context.standing.score);
}

Status Behaviors::finish() {
    Parts& parts = *parts_;
    Context& context = parts.context;
    FirstError outcome;
    // Sounds come before despawns, so that an item is still there to be heard.
    bool going = outcome.note(parts.announcer.announce(parts.context.standing)) && outcome.note(parts.despawnAll()) &&
                 outcome.note(parts.spawnAll()) && outcome.note(parts.commands.answerQueries());

    const std::optional<std::string> scene = std::move(context.requests.scene);
    context.clearRequests();
    if (going && scene) going = outcome.note(context.host.changeScene(*scene));
    if (going) parts.presentation.advance();
    return outcome.take();
}

Status Behaviors::Parts::despawnAll() {
    const World& world = context.world;
    const auto isAuthored = [&](Entity entity) { return context.roster.birth(entity) == Birth::Authored; };
    scratch.clear();
    for (const Entity entity : context.requests.despawns)
        if (world.active(entity) || (world.alive(entity) && !isAuthored(entity))) scratch.push_back(entity);
    std::ranges::sort(scratch, {}, [&](Entity entity) { return world.serial(entity); });

    FirstError outcome;
    for (const Entity entity : scratch) {
        // An earlier one may have taken it along.
        if (!world.alive(entity)) continue;
        if (!outcome.note(isAuthored(entity) ? retire(entity) : context.tick.destroy(entity))) break;
        traceChange([&] {
            const Requests& requests = context.requests;
            return requests.despawnCauses[std::ranges::find(requests.despawns, entity) - requests.despawns.begin()];
        });
    }
    return outcome.take();
}

Status Behaviors::Parts::retire(Entity entity) {
    const World& world = context.world;
    below.clear();
    for (Entity each = world.nextInSubtree(entity, entity); each; each = world.nextInSubtree(each, entity))
        if (world.active(each)) below.push_back(each);
    ledger.end(entity, false);
    Status status = context.host.retire(entity);
    // The host decides whether descendants end with it.
    for (const Entity each : below)
        if (world.alive(each) && !world.active(each)) ledger.end(each, false);
    return status;
}

Status Behaviors::Parts::spawnAll() {
    FirstError outcome;
    for (const SpawnRequest& request : context.requests.spawns)
        if (!outcome.note(context.host.spawn(request))) break;
    return outcome.take();
}

void Behaviors::commit() {
    Context& context = parts_->context;
    parts_->takeOtherRulesEvents();
    parts_->keepMissedEvents();
    std::swap(context.previous, context.events);
    context.events.clear();
    context.inbox.reset();
}

void Behaviors::Parts::keepMissedEvents() {
    EventList& missed = context.missed;
    if (!context.world.paused()) return missed.clear();
    for (GameEvent event : context.previous.all()) {
        if (missed.size() == kMostMissed || missed.textBytes() > kMostMissedBytes) return;
        for (EventText* text : {&event.entityId, &event.otherId, &event.name, &event.payload, &event.target})
            *text = missed.store(context.previous[*text]);
        missed.add(event);
    }
}

void Behaviors::Parts::takeOtherRulesEvents() {
    const World& world = context.world;
    EventList& events = context.events;
    for (const Event& event : world.events()) {
        if (event.from == RuleKind::Behavior) continue;
        const std::string_view sender = event.sender ? context.roster.label(event.sender) : "";
        events.add({.kind = GameEvent::Kind::Trigger,
                    .from = event.from,
                    .entity = event.sender,
                    .entityId = sender.size() <= kLongestSender ? events.store(sender) : EventText{},
                    .name = events.store(world.texts()[event.name]),
                    .payload = events.store(world.texts()[event.payload])});
    }
}

} // namespace rondo::behaviors
