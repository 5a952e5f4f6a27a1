#include "announcer.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/sounds.hpp>

#include <algorithm>
#include <utility>

namespace rondo::behaviors {
namespace {

using Kind = GameEvent::Kind;

bool wins(const Plan& plan, double score) {
    return std::ranges::any_of(plan.rules, [&](const Rule& each) {
        const auto* win = std::get_if<rule::Win>(&each);
        return win && score >= win->count;
    });
}

/// `emitter` is JSON, or empty.
void cue(Outbox& outbox, const Sound& sound, std::string_view emitter) {
    if (outbox.muted()) return;
    JsonWriter asset;
    asset.text({}, sound.assetId);
    outbox.cue(
        {std::string(SoundEffect::kCue), format(R"({{"assetId":{},"gain":{},"pan":0{}{}}})", asset.json(), sound.volume,
                                                emitter.empty() ? "" : R"(,"emitter":)", emitter)});
}

} // namespace

void Announcer::listEntities() {
    if (listedAt_ == context_.world.layoutVersion()) return;
    listedAt_ = context_.world.layoutVersion();
    entities_.clear();
    context_.world.collect({.all = {context_.roster.announces()}, .none = {}}, entities_);
}

void Announcer::readEvents() {
    current_.reset();
    happened_ = {};
    collected_.clear();
    crossed_.clear();
    for (const GameEvent& event : context_.events.all()) {
        happened_[std::to_underlying(event.kind)] = true;
        if (event.kind == Kind::Collected) collected_.push_back(event.entity.number());
    }
    // What classes and systems sent in the last tick reaches behaviors in this one.
    for (const GameEvent& event : context_.previous.all())
        if (event.from != RuleKind::Behavior) crossed_.push_back(context_.previous[event.name]);
    std::ranges::sort(collected_);
    std::ranges::sort(crossed_);
}

bool Announcer::hears(Entity entity, const Sound& sound) {
    if (sound.onKind == Kind::Collected) {
        if (std::ranges::binary_search(collected_, entity.number())) return true;
    } else if (sound.onKind && happened_[std::to_underlying(*sound.onKind)]) {
        return true;
    }
    return (happened_[std::to_underlying(Kind::Trigger)] && current_.heard(entity, sound.onEvent)) ||
           std::ranges::binary_search(crossed_, sound.onEvent);
}

Status Announcer::announce(Standing& standing) {
    listEntities();
    if (entities_.empty()) return {};
    readEvents();

    // All are chosen before any is recorded, since `current_` points into the list of events.
    due_.clear();
    for (const Entity entity : entities_) {
        const Plan& plan = tuning_.planOf(entity);
        if (!standing.won && wins(plan, standing.score)) {
            standing.won = happened_[std::to_underlying(Kind::Win)] = true;
            due_.push_back({entity, nullptr});
        }
        if (plan.sound && hears(entity, *plan.sound)) {
            happened_[std::to_underlying(Kind::Audio)] = true;
            due_.push_back({entity, &*plan.sound});
        }
    }
    for (const auto& [entity, sound] : due_)
        RONDO_TRY(sound ? play(entity, *sound) : context_.record({.kind = Kind::Win, .value = standing.score}));
    return {};
}

Status Announcer::play(Entity entity, const Sound& sound) {
    EventList& events = context_.events;
    const std::string voice = format("effect:{}:{}:{}:{}", context_.sceneId(), context_.roster.label(entity),
                                     context_.world.tick() + 1, events.size());
    const std::string emitter = sound.spatial ? describeEmitter(entity, sound) : "";
    cue(context_.tick.outbox, sound, emitter);
    return context_.record({.kind = Kind::Audio,
                            .entity = entity,
                            .name = events.store(sound.assetId),
                            .payload = sound.spatial ? events.store(emitter) : EventText{},
                            .target = events.store(voice),
                            .value = sound.volume});
}

std::string Announcer::describeEmitter(Entity entity, const Sound& sound) const {
    JsonWriter emitter;
    emitter.beginObject({});
    emitter.text("entityId", context_.roster.label(entity));
    const Vec3 position = context_.world.worldPosition(entity);
    emitter.beginObject("position");
    emitter.number("x", position.x);
    emitter.number("y", position.y);
    emitter.number("z", position.z);
    emitter.end();

    const Json& settings = *sound.settings;
    const auto number = [&](std::string_view key, double fallback) {
        emitter.number(key, numberAt<double>(settings, key).value_or(fallback));
    };
    number("minDistance", 1);
    number("maxDistance", 50);
    number("rolloff", 1);
    const Json* model = settings.find("distanceModel");
    emitter.text("distanceModel", model ? std::string_view(model->text) : "inverse");
    if (const Json* cone = settings.find("cone")) cone->describe(emitter, "cone");
    number("doppler", 0);
    emitter.end();
    return emitter.json();
}

} // namespace rondo::behaviors
