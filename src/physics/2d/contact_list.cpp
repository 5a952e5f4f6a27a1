#include "contact_list.hpp"

#include <rondo/world/archive.hpp>

#include <charconv>

namespace rondo::physics::flat {

using Phase = Contact2d::Phase;

namespace {

/// All but its labels.
void transfer(auto& archive, auto& contact) {
    archive.field("entity", contact.entity);
    archive.field("other", contact.other);
    archive.choice("phase", contact.phase, kPhaseNames);
    archive.field("sensor", contact.sensor);
    archive.field("normalX", contact.normalX);
    archive.field("normalY", contact.normalY);
}

} // namespace

void ContactList::update(const World& world, std::span<const Record> records) {
    previous_.swap(contacts_);
    previousLabels_.swap(labels_);
    clear();
    indexPrevious();

    for (const Record& record : records) {
        const std::uint32_t earlier = buckets_[probe(record.entity, record.other)];
        Contact2d& contact = contacts_.emplace_back(Contact2d{.entity = record.entity,
                                                              .other = record.other,
                                                              .phase = earlier != 0 ? Phase::Stay : Phase::Enter,
                                                              .sensor = record.sensor,
                                                              .normalX = record.normal.x,
                                                              .normalY = record.normal.y});
        if (earlier == 0) {
            contact.entityId = addLabel(world, record.entity);
            contact.otherId = addLabel(world, record.other);
            continue;
        }
        // A pair keeps the labels that it entered with, so that its exit can be matched to its enter.
        const Contact2d& before = previous_[earlier - 1];
        contact.entityId = keepLabel(before.entityId);
        contact.otherId = keepLabel(before.otherId);
        if (before.entity != record.entity) std::swap(contact.entityId, contact.otherId);
        lasted_[earlier - 1] = 1;
    }
    for (std::size_t i = 0; i < previous_.size(); i++) {
        if (lasted_[i]) continue;
        const Contact2d& ended = previous_[i];
        contacts_.push_back({.entity = ended.entity,
                             .other = ended.other,
                             .entityId = keepLabel(ended.entityId),
                             .otherId = keepLabel(ended.otherId),
                             .phase = Phase::Exit,
                             .sensor = ended.sensor});
    }
}

void ContactList::clear() {
    contacts_.clear();
    labels_.clear();
}

void ContactList::indexPrevious() {
    while (!previous_.empty() && previous_.back().phase == Phase::Exit) previous_.pop_back();
    lasted_.assign(previous_.size(), 0);
    buckets_.assign(std::bit_ceil(2 * previous_.size() + 1), 0);
    for (std::uint32_t i = 0; i < previous_.size(); i++)
        buckets_[probe(previous_[i].entity, previous_[i].other)] = i + 1;
}

std::size_t ContactList::probe(Entity a, Entity b) const {
    const std::size_t mask = buckets_.size() - 1;
    const std::uint64_t key = std::uint64_t{std::min(a.slot, b.slot)} << 32 | std::max(a.slot, b.slot);
    for (std::size_t place = hashStep(0, key) & mask;; place = (place + 1) & mask) {
        if (buckets_[place] == 0) return place;
        const Contact2d& held = previous_[buckets_[place] - 1];
        if ((held.entity == a && held.other == b) || (held.entity == b && held.other == a)) return place;
    }
}

/// `World::label`, without a string of its own.
Contact2d::Label ContactList::addLabel(const World& world, Entity entity) {
    const std::size_t offset = labels_.size();
    if (world.has(entity, ComponentId::Id)) {
        labels_ += world.id(entity);
    } else {
        std::array<char, 24> serial{'#'};
        const char* end = std::to_chars(serial.data() + 1, serial.data() + serial.size(), world.serial(entity)).ptr;
        labels_.append(world.name(entity)).append(serial.data(), static_cast<std::size_t>(end - serial.data()));
    }
    return {offset, labels_.size() - offset};
}

Contact2d::Label ContactList::keepLabel(Contact2d::Label previous) {
    labels_.append(previousLabels_, previous.offset, previous.size);
    return {labels_.size() - previous.size, previous.size};
}

void ContactList::save(SnapshotWriter& out) const {
    out.list(contacts_);
    out.list(labels_);
}

void ContactList::restore(SnapshotReader& in) {
    in.list(contacts_);
    in.list(labels_);
}

void ContactList::store(SaveWriter& out) const {
    out.list("contacts", contacts_, [&](const Contact2d& contact) {
        transfer(out, contact);
        out.field("entityId", text(contact.entityId));
        out.field("otherId", text(contact.otherId));
    });
}

void ContactList::resume(SaveReader& in) {
    clear();
    const auto readLabel = [&](std::string_view name) -> Contact2d::Label {
        const auto label = in.get<std::string>(name);
        labels_ += label;
        return {labels_.size() - label.size(), label.size()};
    };
    in.list("contacts", contacts_, [&](Contact2d& contact) {
        transfer(in, contact);
        contact.entityId = readLabel("entityId");
        contact.otherId = readLabel("otherId");
    });
}

} // namespace rondo::physics::flat
