#include "3d/contact_tracker.hpp"

#include <algorithm>

namespace rondo::physics::rigid {
namespace {

std::pair<Body, Body> pairOf(const Contact& contact) {
    return {contact.a, contact.b};
}

} // namespace

void ContactTracker::setUser(Body body, std::uint64_t user) {
    if (body.slot >= slots_.size() || slots_[body.slot].sleepingPairs == 0) return;
    for (Contact& contact : sleeping_) {
        if (contact.a == body) contact.userA = user;
        if (contact.b == body) contact.userB = user;
    }
}

void ContactTracker::update(std::span<const Contact> found, std::span<const std::uint32_t> wereAwake,
                            std::span<const std::uint32_t> moved, std::size_t slotCount) {
    if (slots_.size() < slotCount) slots_.resize(slotCount);
    std::uint32_t sleepersAffected = 0;
    const auto mark = [&](std::span<const std::uint32_t> list, bool Slot::* flag, bool value) {
        for (const std::uint32_t slot : list) {
            slots_[slot].*flag = value;
            sleepersAffected |= slots_[slot].sleepingPairs;
        }
    };
    const auto markAll = [&](bool value) {
        mark(wereAwake, &Slot::stirred, value);
        mark(disturbed_, &Slot::stirred, value);
        mark(moved, &Slot::moved, value);
    };

    markAll(true);
    // Both get room for the larger list, or the smaller would grow a step after the contacts had settled.
    previous_.reserve(current_.capacity());
    std::swap(previous_, current_);
    if (sleepersAffected != 0) recallSleeping();
    compare(found);
    for (const Contact& contact : passing_) countSleeping(contact, 1);
    mergeInto(sleeping_);
    markAll(false);
    disturbed_.clear();
}

void ContactTracker::recallSleeping() {
    passing_.clear();
    std::erase_if(sleeping_, [&](const Contact& contact) {
        const Slot &a = slots_[contact.a.slot], &b = slots_[contact.b.slot];
        if (!a.stirred && !a.moved && !b.stirred && !b.moved) return false;
        countSleeping(contact, -1);
        passing_.push_back(contact);
        return true;
    });
    mergeInto(previous_);
}

void ContactTracker::compare(std::span<const Contact> found) {
    current_.clear();
    passing_.clear();
    auto next = found.begin();
    for (const Contact& old : previous_) {
        if (old.phase == ContactPhase::Exit) continue;
        for (; next != found.end() && pairOf(*next) < pairOf(old); ++next) current_.push_back(*next);
        if (next != found.end() && pairOf(*next) == pairOf(old))
            current_.emplace_back(*next++).phase = ContactPhase::Stay;
        else if (slots_[old.a.slot].stirred || slots_[old.b.slot].stirred)
            current_.emplace_back(old).phase = ContactPhase::Exit;
        else
            passing_.emplace_back(old).phase = ContactPhase::Stay;
    }
    current_.insert(current_.end(), next, found.end());
}

void ContactTracker::countSleeping(const Contact& contact, int change) {
    slots_[contact.a.slot].sleepingPairs += change;
    slots_[contact.b.slot].sleepingPairs += change;
}

void ContactTracker::mergeInto(std::vector<Contact>& list) {
    // From the back, so that it needs no second buffer.
    std::size_t kept = list.size(), added = passing_.size();
    list.resize(kept + added);
    while (added > 0) {
        Contact& place = list[kept + added - 1];
        const bool keptIsLast = kept > 0 && pairOf(passing_[added - 1]) < pairOf(list[kept - 1]);
        place = keptIsLast ? list[--kept] : passing_[--added];
    }
}

bool ContactTracker::touching(Body a, Body b) const {
    const std::pair<Body, Body> pair = std::minmax(a, b);
    return std::ranges::any_of(std::array{current(), sleeping()}, [&](std::span<const Contact> list) {
        const auto found = std::ranges::lower_bound(list, pair, {}, pairOf);
        return found != list.end() && pairOf(*found) == pair && found->phase != ContactPhase::Exit;
    });
}

void ContactTracker::save(SnapshotWriter& out) const {
    out.list(current_);
    out.list(sleeping_);
    out.list(disturbed_);
    out.value(slots_.size());
}

void ContactTracker::restore(SnapshotReader& in) {
    in.list(current_);
    in.list(sleeping_);
    in.list(disturbed_);
    std::size_t slotCount = 0;
    in.value(slotCount);
    slots_.assign(slotCount, {});
    for (const Contact& contact : sleeping_) countSleeping(contact, 1);
}

} // namespace rondo::physics::rigid
