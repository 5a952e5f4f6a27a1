#include "inbox.hpp"

#include <algorithm>

namespace rondo::behaviors {

std::span<const Inbox::Entry> Inbox::under(const std::vector<Entry>& index, std::uint64_t key) {
    return std::ranges::equal_range(index, key, {}, &Entry::key);
}

std::span<const GameEvent* const> Inbox::contactsOf(Entity entity) {
    if (!contactsSorted_) {
        contacts_.clear();
        for (const GameEvent& event : events_.all()) {
            if (event.kind != GameEvent::Kind::Contact) continue;
            contacts_.push_back({event.entity.number(), &event});
            contacts_.push_back({event.other.number(), &event});
        }
        std::ranges::sort(contacts_);
        contactsSorted_ = true;
    }
    foundContacts_.clear();
    for (const Entry& entry : under(contacts_, entity.number())) foundContacts_.push_back(entry.event);
    return foundContacts_;
}

void Inbox::sortTriggers() {
    if (triggersSorted_) return;
    triggersSorted_ = true;
    broadcasts_.clear();
    for (auto* index : {&direct_, &tagged_, &named_}) index->clear();
    for (const GameEvent& event : events_.all()) {
        if (event.kind != GameEvent::Kind::Trigger) continue;
        if (event.reach == GameEvent::Reach::All) {
            broadcasts_.push_back(&event);
            named_.push_back({hashText(events_[event.name]), &event});
        } else {
            auto& index = event.reach == GameEvent::Reach::Tag ? tagged_ : direct_;
            index.push_back({hashText(events_[event.target]), &event});
        }
    }
    for (auto* index : {&direct_, &tagged_, &named_}) std::ranges::sort(*index);
}

void Inbox::findTargeted(Entity entity) {
    sortTriggers();
    foundTriggers_.clear();
    const auto gather = [&](const std::vector<Entry>& index, std::string_view target) {
        for (const Entry& entry : under(index, hashText(target)))
            if (events_[entry.event->target] == target) foundTriggers_.push_back(entry.event);
    };
    if (!direct_.empty()) gather(direct_, roster_.label(entity));
    if (tagged_.empty()) return;
    for (const std::string_view tag : world_.tags(entity)) gather(tagged_, tag);
    std::ranges::sort(foundTriggers_);
}

std::span<const GameEvent* const> Inbox::triggersFor(Entity entity) {
    findTargeted(entity);
    if (foundTriggers_.empty()) return broadcasts_;
    merged_.resize(foundTriggers_.size() + broadcasts_.size());
    std::ranges::merge(foundTriggers_, broadcasts_, merged_.begin());
    return merged_;
}

bool Inbox::heard(Entity entity, std::string_view name) {
    findTargeted(entity);
    const auto isNamed = [&](const GameEvent* event) { return events_[event->name] == name; };
    return std::ranges::any_of(foundTriggers_, isNamed) ||
           (!named_.empty() && std::ranges::any_of(under(named_, hashText(name)), isNamed, &Entry::event));
}

} // namespace rondo::behaviors
