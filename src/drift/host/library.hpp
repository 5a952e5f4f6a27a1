// What the imported modules keep from tick to tick, and what their functions share.
#pragma once

#include "host/state/body_view.hpp"
#include "host/state/collider_groups.hpp"
#include "host/state/store.hpp"
#include "host/state/touch_stick.hpp"

namespace rondo::drift {

/// A part that the program never calls on does no work, and is left out of fingerprints.
class Library {
public:
    struct Needs {
        bool touch = false, bodies = false, contacts = false, groups = false, store = false, sounds = false;
        bool music = false, mix = false;
    };
    /// Ask before optimising, so that every back end has the same answer.
    [[nodiscard]] static Needs needsOf(const Program& program);

    explicit Library(Runtime& runtime);
    void serve(const Needs& needs, TextPool& texts);

    /// Carries on from the library of the program that this one replaces.
    void inherit(const Library& old);

    void start(Outbox& outbox) const;
    void beginTick(const TickContext& context);
    void endTick(Outbox& outbox);
    void takeContacts();

    [[nodiscard]] bool hasSound(TextId name) const { return std::ranges::binary_search(sounds_, name); }

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void describe(Visitor& visitor) const;

    TouchStick touch;
    BodyView bodies;
    ColliderGroups groups;
    Store store;

private:
    const Services& services_;
    Needs needs_;
    bool mustLoadStore_ = false; ///< A reload has brought the first use of it.
    std::vector<TextId> sounds_; ///< Sorted.
};

[[nodiscard]] inline Library& libraryOf(const Ecs& ecs) {
    return *ecs.runtime().library;
}
[[nodiscard]] inline const Services& servicesOf(const Ecs& ecs) {
    return ecs.runtime().options.services;
}
/// Between ticks there is none.
[[nodiscard]] const InputFrame& inputOf(const Ecs& ecs);
[[nodiscard]] double secondsPlayed(const World& world);
/// In the world. It costs more the deeper the entity lies in the hierarchy.
[[nodiscard]] Vec3 placeOf(Ecs& ecs, Entity entity);

/// Sends a cue with these details, and a text if it is given a name. Between ticks it goes nowhere. Always true.
bool cue(Ecs& ecs, std::string_view kind, std::initializer_list<std::pair<std::string_view, double>> numbers,
         std::pair<std::string_view, TextId> text = {});
/// The same for one that is made already.
bool send(Ecs& ecs, Cue made);
/// These two keep a cue's numbers finite: NaN becomes 0.
[[nodiscard]] double atLeastZero(double value);
[[nodiscard]] inline double share(double value) {
    return std::min(atLeastZero(value), 1.0);
}

} // namespace rondo::drift
