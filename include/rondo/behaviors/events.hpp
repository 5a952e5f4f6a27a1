// What happened during a tick, in order. Behaviors read the list a tick later, as `input.events`.
#pragma once

#include <rondo/world/world.hpp>

namespace rondo::behaviors {

/// A text held by an `EventList`, which `EventList::operator[]` gives back.
struct EventText {
    std::uint32_t offset = 0, size = 0;
};

struct GameEvent {
    enum class Kind : std::uint8_t { Contact, Trigger, Collected, Win, SceneTransition, Audio };
    enum class Phase : std::uint8_t { Enter, Stay, Exit };
    /// Whom a trigger reaches.
    enum class Reach : std::uint8_t { All, Entity, Tag };

    Kind kind = Kind::Trigger;
    Phase phase = Phase::Enter; ///< Of a contact.
    bool sensor = false;        ///< Of a contact: whether either collider is one.
    Reach reach = Reach::All;
    RuleKind from = RuleKind::Behavior;

    /// A contact's pair, a trigger's sender, or an item and its collector. Either handle may be stale.
    Entity entity, other;
    EventText entityId, otherId;
    /// A trigger's name, the scene of a 3D contact or a transition, or a sound's asset.
    EventText name;
    EventText payload; ///< JSON, or empty: a trigger's payload, or the emitter of a spatial sound.
    EventText target;  ///< The id or tag that `reach` speaks of, or a sound's voice.
    Vec3 normal;       ///< Of a contact: towards `entity`.
    double value = 0;  ///< An item's worth, the score at a win, or a sound's volume.
};

inline constexpr std::array<std::string_view, 6> kEventKindNames{"contact", "trigger",         "collected",
                                                                 "win",     "sceneTransition", "audio"};
inline constexpr std::array<std::string_view, 3> kPhaseNames{"enter", "stay", "exit"};

/// Events and their texts, in two blocks that later ticks reuse.
class EventList {
public:
    explicit EventList(bool is2d) : is2d_(is2d) {}

    [[nodiscard]] std::span<const GameEvent> all() const { return events_; }
    [[nodiscard]] std::size_t size() const { return events_.size(); }
    [[nodiscard]] std::size_t textBytes() const { return texts_.size(); }
    /// Valid until the next `store`.
    [[nodiscard]] std::string_view operator[](EventText text) const {
        return std::string_view(texts_).substr(text.offset, text.size);
    }

    [[nodiscard]] EventText store(std::string_view text);
    void add(const GameEvent& event) { events_.push_back(event); }
    void clear();

    /// Visits the members that scripts, assertions and reports see, in an object that the caller has begun.
    void describe(const GameEvent& event, Visitor& visitor) const;
    /// Visits each event as an object, in a list that the caller has begun.
    void describeAll(Visitor& visitor) const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void hash(Hasher& hasher) const;

private:
    void describeContact(const GameEvent& event, Visitor& visitor) const;
    void describeTrigger(const GameEvent& event, Visitor& visitor) const;
    void describeAudio(const GameEvent& event, Visitor& visitor) const;

    std::vector<GameEvent> events_;
    std::string texts_;
    bool is2d_;
};

} // namespace rondo::behaviors
