// The last tick's events, sorted by whom they concern, so that no entity has to read them all.
#pragma once

#include "roster.hpp"

namespace rondo::behaviors {

class Inbox {
public:
    Inbox(const EventList& events, const Roster& roster, const World& world)
        : events_(events), roster_(roster), world_(world) {}

    /// To be called when the events have changed. Each index is built again when it is next needed.
    void reset() { contactsSorted_ = triggersSorted_ = false; }

    /// The contacts that name the entity on either side, in order. Those of an earlier scene name other entities.
    /// The list lasts until the next call of this function.
    [[nodiscard]] std::span<const GameEvent* const> contactsOf(Entity entity);
    /// The triggers that reach the entity, in order. The list lasts until the next call of this or `heard`.
    [[nodiscard]] std::span<const GameEvent* const> triggersFor(Entity entity);
    /// Whether a trigger of this name reaches the entity.
    [[nodiscard]] bool heard(Entity entity, std::string_view name);

private:
    struct Entry {
        std::uint64_t key;
        const GameEvent* event;

        auto operator<=>(const Entry&) const = default;
    };

    void sortTriggers();
    /// Replaces `foundTriggers_` with the triggers that target the entity or one of its tags, in order.
    void findTargeted(Entity entity);
    [[nodiscard]] static std::span<const Entry> under(const std::vector<Entry>& index, std::uint64_t key);

    const EventList& events_;
    const Roster& roster_;
    const World& world_;
    bool contactsSorted_ = false, triggersSorted_ = false;
    std::vector<Entry> contacts_; ///< By entity.
    std::vector<Entry> direct_;   ///< Triggers, by the hash of the id that they target.
    std::vector<Entry> tagged_;   ///< Triggers, by the hash of the tag that they target.
    std::vector<Entry> named_;    ///< Untargeted triggers, by the hash of their name.
    std::vector<const GameEvent*> broadcasts_, foundContacts_, foundTriggers_, merged_;
};

} // namespace rondo::behaviors
