// Turns each step's contacts into enter, stay and exit.
//
// The solver looks only at pairs with a body awake. A pair that it did not report has ended only if one of its bodies
// was stirred: awake as the step began, or changed since the last. The others wait in a list that no step reads until
// one of their bodies wakes.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/physics/bodies.hpp>

namespace rondo::physics::rigid {

class ContactTracker {
public:
    /// Notes that a body was changed or removed.
    void disturb(std::uint32_t slot) { disturbed_.push_back(slot); }
    void setUser(Body body, std::uint64_t user);

    /// `found` is sorted, with one entry for each pair. Every slot is below `slotCount`.
    void update(std::span<const Contact> found, std::span<const std::uint32_t> wereAwake,
                std::span<const std::uint32_t> moved, std::size_t slotCount);

    [[nodiscard]] std::span<const Contact> current() const { return current_; }
    [[nodiscard]] std::span<const Contact> sleeping() const { return sleeping_; }
    [[nodiscard]] bool touching(Body a, Body b) const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    struct Slot {
        std::uint32_t sleepingPairs = 0;
        bool stirred = false, moved = false;
    };

    /// Moves the sleeping pairs of stirred and moved bodies to `previous_`.
    void recallSleeping();
    /// Fills `current_` from `previous_` and `found`, and leaves in `passing_` the pairs that fell asleep.
    void compare(std::span<const Contact> found);
    void countSleeping(const Contact& contact, int change);
    /// Merges `passing_` into a sorted list.
    void mergeInto(std::vector<Contact>& list);

    std::vector<Contact> current_, sleeping_;
    std::vector<std::uint32_t> disturbed_;

    std::vector<Slot> slots_;
    std::vector<Contact> previous_, passing_;
};

} // namespace rondo::physics::rigid
