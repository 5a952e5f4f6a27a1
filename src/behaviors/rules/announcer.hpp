// The events that answer a tick's other events: the win, and sounds.
#pragma once

#include "tuning.hpp"

namespace rondo::behaviors {

class Announcer {
public:
    Announcer(Context& context, const Tuning& tuning)
        : context_(context), tuning_(tuning), current_(context.events, context.roster, context.world) {}

    /// Tests each entity in order, switched off or not, so one hears the win only from itself or an earlier one.
    Status announce(Standing& standing);
    void forgetEntities() { listedAt_ = 0; }

private:
    struct Announcement {
        Entity entity;
        const Sound* sound; ///< Null for the win.
    };

    void listEntities();
    void readEvents();
    [[nodiscard]] bool hears(Entity entity, const Sound& sound);
    Status play(Entity entity, const Sound& sound);
    [[nodiscard]] std::string describeEmitter(Entity entity, const Sound& sound) const;

    Context& context_;
    const Tuning& tuning_;
    Inbox current_; ///< Over this tick's events.
    std::vector<Entity> entities_;
    std::uint64_t listedAt_ = 0;
    std::array<bool, kEventKindNames.size()> happened_{}; ///< By kind of event.
    std::vector<std::uint64_t> collected_;                ///< The items' handles, sorted.
    std::vector<std::string_view> crossed_;               ///< The names of classes' and systems' events, sorted.
    std::vector<Announcement> due_;
};

} // namespace rondo::behaviors
