#include "context.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::behaviors {
namespace {

constexpr std::size_t kMostEventMiB = 256;

} // namespace

Context::Context(TickContext& tickContext, Host& gameHost, const Options& options, Roster entities)
    : tick(tickContext), world(tickContext.world), host(gameHost), document(*options.document),
      gameFile(*options.gameFile), files(*options.files), collision2d(options.collision2d), bodies(options.bodies),
      limits(options.limits), roster(std::move(entities)), events(is2d()), previous(is2d()) {}

std::vector<std::string_view> Context::sceneIds() const {
    std::vector<std::string_view> ids;
    for (const Json& each : document.find("scenes")->items) ids.emplace_back(each.find("id")->text);
    return ids;
}

Status Context::record(const GameEvent& event) {
    if (events.size() >= limits.events) [[unlikely]] {
        return std::unexpected(Error{.code = "behavior.event-limit",
                                     .message = format("a tick can have at most {} events", limits.events),
                                     .hint = "if the game needs more, raise limits.events in game.json",
                                     .severity = Severity::Limit,
                                     .entity = std::string(events[event.entityId])});
    }
    if (events.textBytes() > kMostEventMiB << 20) [[unlikely]] {
        return std::unexpected(
            Error{.code = "behavior.event-limit",
                  .message = format("the ids, names and payloads of a tick's events exceed {} MiB", kMostEventMiB),
                  .severity = Severity::Limit});
    }
    events.add(event);
    return {};
}

Status Context::emit(const Trigger& trigger) {
    const GameEvent event{.kind = GameEvent::Kind::Trigger,
                          .reach = trigger.reach,
                          .entity = trigger.sender,
                          .entityId = events.store(trigger.senderId),
                          .name = events.store(trigger.name),
                          .payload = events.store(trigger.payload),
                          .target = events.store(trigger.target)};
    RONDO_TRY(record(event));
    world.emit(RuleKind::Behavior, events[event.name], events[event.payload], trigger.sender);
    return {};
}

void Context::despawn(Entity entity) {
    if (!world.alive(entity) || isDespawning(entity)) return;
    if (entity.slot >= despawning_.size()) despawning_.resize(entity.slot + 1);
    despawning_[entity.slot] = entity.generation;
    requests.despawns.push_back(entity);
}

bool Context::isDespawning(Entity entity) const {
    return entity && entity.slot < despawning_.size() && despawning_[entity.slot] == entity.generation;
}

void Context::clearRequests() {
    for (const Entity entity : requests.despawns) despawning_[entity.slot] = 0;
    requests.despawns.clear();
    requests.despawnCauses.clear();
    requests.spawns.clear();
    requests.scene.reset();
}

Status Context::changeHealth(Entity entity, double change) {
    const Health before = roster.health(entity).value();
    const double value = std::clamp(before.value + change, 0.0, before.maximum);
    roster.setHealth(entity, {value, before.maximum});
    if (value > 0 || before.value == 0) return {};
    return emit({.name = "died", .sender = entity, .senderId = roster.label(entity)});
}

} // namespace rondo::behaviors
