#include <rondo/behaviors/events.hpp>
#include <rondo/core/json.hpp>

#include <utility>

namespace rondo::behaviors {
namespace {

void describeJson(std::string_view name, std::string_view json, Visitor& visitor) {
    if (json.empty()) return;
    // A C++ class may give any text as a payload.
    if (const Result<Json> value = parseJson(json))
        value->describe(visitor, name);
    else
        visitor.text(name, json);
}

} // namespace

EventText EventList::store(std::string_view text) {
    const EventText stored{static_cast<std::uint32_t>(texts_.size()), static_cast<std::uint32_t>(text.size())};
    texts_ += text;
    return stored;
}

void EventList::clear() {
    events_.clear();
    texts_.clear();
}

void EventList::describe(const GameEvent& event, Visitor& visitor) const {
    using enum GameEvent::Kind;
    visitor.text("kind", kEventKindNames[std::to_underlying(event.kind)]);
    switch (event.kind) {
    case Contact: return describeContact(event, visitor);
    case Trigger: return describeTrigger(event, visitor);
    case Collected:
        visitor.text("entityId", (*this)[event.entityId]);
        visitor.text("byId", (*this)[event.otherId]);
        return visitor.number("score", event.value);
    case Win: return visitor.number("score", event.value);
    case SceneTransition: return visitor.text("sceneId", (*this)[event.name]);
    case Audio: return describeAudio(event, visitor);
    }
}

void EventList::describeContact(const GameEvent& event, Visitor& visitor) const {
    if (!is2d_) visitor.text("sceneId", (*this)[event.name]);
    visitor.text("entityId", (*this)[event.entityId]);
    visitor.text("otherId", (*this)[event.otherId]);
    visitor.text("phase", kPhaseNames[std::to_underlying(event.phase)]);
    if (is2d_) {
        visitor.number("normalX", event.normal.x);
        visitor.number("normalY", event.normal.y);
        return;
    }
    visitor.boolean("sensor", event.sensor);
    visitor.beginObject("normal");
    visitor.single("x", static_cast<float>(event.normal.x + 0.0));
    visitor.single("y", static_cast<float>(event.normal.y + 0.0));
    visitor.single("z", static_cast<float>(event.normal.z + 0.0));
    visitor.end();
}

void EventList::describeTrigger(const GameEvent& event, Visitor& visitor) const {
    visitor.text("event", (*this)[event.name]);
    if (event.entityId.size > 0)
        visitor.text("entityId", (*this)[event.entityId]);
    else
        visitor.null("entityId");
    describeJson("payload", (*this)[event.payload], visitor);
    if (event.reach == GameEvent::Reach::All) return;
    visitor.beginObject("target");
    visitor.text(event.reach == GameEvent::Reach::Tag ? "tag" : "entityId", (*this)[event.target]);
    visitor.end();
}

void EventList::describeAudio(const GameEvent& event, Visitor& visitor) const {
    visitor.text("action", "start");
    visitor.text("assetId", (*this)[event.name]);
    visitor.text("voiceId", (*this)[event.target]);
    visitor.boolean("loop", false);
    visitor.number("volume", event.value);
    visitor.integer("fadeInTicks", 0);
    visitor.integer("fadeOutTicks", 0);
    describeJson("emitter", (*this)[event.payload], visitor);
}

void EventList::describeAll(Visitor& visitor) const {
    for (const GameEvent& event : events_) {
        visitor.beginObject({});
        describe(event, visitor);
        visitor.end();
    }
}

void EventList::save(SnapshotWriter& out) const {
    out.list(events_);
    out.list(texts_);
}

void EventList::restore(SnapshotReader& in) {
    in.list(events_);
    in.list(texts_);
}

void EventList::hash(Hasher& hasher) const {
    hasher.integer(events_.size());
    for (const GameEvent& event : events_) {
        for (const std::uint8_t choice : {std::to_underlying(event.kind), std::to_underlying(event.phase),
                                          std::to_underlying(event.reach), std::uint8_t{event.sensor}})
            hasher.integer(choice);
        for (const EventText text : {event.entityId, event.otherId, event.name, event.payload, event.target})
            hasher.text((*this)[text]);
        for (const double number : {event.normal.x, event.normal.y, event.normal.z, event.value}) hasher.number(number);
    }
}

} // namespace rondo::behaviors
