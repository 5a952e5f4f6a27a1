// Contacts between entities. The solver gives the phases of its own; a character's are worked out here, since its
// controller finds some of them.
#include "parts.hpp"

#include <rondo/world/appearance.hpp>

#include <algorithm>
#include <tuple>

namespace rondo::physics {
namespace {

bool samePair(const Meeting& a, const Meeting& b) {
    return a.pair() == b.pair();
}

/// Leaves one meeting for each pair, in order of pair. Where a pair has an exit and something else, it stayed.
void mergePairs(std::vector<Meeting>& meetings) {
    std::ranges::sort(meetings, {}, [](const Meeting& meeting) {
        const EntityContact& contact = meeting.contact;
        return std::tuple(meeting.pair(), contact.phase == ContactPhase::Exit, contact.time, meeting.first.serial,
                          contact.closingSpeed, contact.depth);
    });
    for (std::size_t i = 1, first = 0; i < meetings.size(); i++) {
        if (!samePair(meetings[first], meetings[i]))
            first = i;
        else if (meetings[i].contact.phase == ContactPhase::Exit &&
                 meetings[first].contact.phase == ContactPhase::Enter)
            meetings[first].contact.phase = ContactPhase::Stay;
    }
    meetings.erase(std::ranges::unique(meetings, samePair).begin(), meetings.end());
}

Meeting exitOf(const Meeting& meeting) {
    const EntityContact& last = meeting.contact;
    return {meeting.first,
            meeting.second,
            {.entity = last.entity,
             .other = last.other,
             .point = last.point,
             .phase = ContactPhase::Exit,
             .sensor = last.sensor}};
}

} // namespace

const Party& Bodies::Parts::partyOf(Body body) const {
    if (records[body.slot].body == body) return records[body.slot].party;
    return std::ranges::lower_bound(departed, body, {}, &Record::body)->party;
}

Meeting Bodies::Parts::meetingOf(const Contact& contact) const {
    const Party &a = partyOf(contact.a), &b = partyOf(contact.b);
    const bool aFirst = contact.userA != contact.userB ? contact.userA == kWalks : a.serial < b.serial;
    const Party &first = aFirst ? a : b, &second = aFirst ? b : a;
    const Meeting meeting{first,
                          second,
                          {.entity = first.entity,
                           .other = second.entity,
                           .point = contact.point,
                           .normal = aFirst ? Vec3{} - contact.normal : contact.normal,
                           .depth = contact.depth,
                           .closingSpeed = contact.closingSpeed,
                           .phase = contact.phase,
                           .sensor = contact.sensor}};
    return contact.phase == ContactPhase::Exit ? exitOf(meeting) : meeting;
}

void Bodies::Parts::settleTouches() {
    if (walkers.empty() && touches.empty()) return;
    for (const Contact& contact : physics.contacts()) {
        if ((contact.userA | contact.userB) != kWalks || contact.phase == ContactPhase::Exit) continue;
        found.push_back(meetingOf(contact));
        found.back().contact.phase = ContactPhase::Enter;
    }
    for (const Meeting& touch : touches)
        if (touch.contact.phase != ContactPhase::Exit) found.push_back(exitOf(touch));
    mergePairs(found);
    touches = found;
}

void Bodies::Parts::listContacts() {
    if (std::exchange(contactsListed, true)) return;
    std::ranges::sort(departed, {}, &Record::body);
    meetings = touches;
    for (const auto list : {physics.contacts(), physics.sleepingContacts()}) {
        for (const Contact& contact : list)
            if ((contact.userA | contact.userB) != kWalks) meetings.push_back(meetingOf(contact));
    }
    // An entity that left and came back has a new body, which the solver takes for a stranger. So has each
    // entity of a game that was resumed.
    if (!departed.empty() || (counters.resumedAt > 0 && counters.steps == counters.resumedAt + 1)) mergePairs(meetings);

    const auto order = [](const Meeting& meeting) {
        return std::tuple(meeting.contact.phase == ContactPhase::Exit, meeting.contact.time, meeting.first.serial,
                          meeting.second.serial);
    };
    if (!std::ranges::is_sorted(meetings, {}, order)) std::ranges::sort(meetings, {}, order);
    for (const Meeting& meeting : meetings) contacts.push_back(meeting.contact);
}

std::span<const EntityContact> Bodies::contacts() const {
    parts_->listContacts();
    return parts_->contacts;
}

void Bodies::describeContact(std::size_t index, Visitor& visitor) const {
    constexpr std::array<std::string_view, 3> kPhaseNames{"enter", "stay", "exit"};
    const EntityContact& contact = contacts()[index];
    const World& world = parts_->world;
    const auto name = [&](std::string_view key, const Party& party) {
        visitor.text(key, world.alive(party.entity) ? world.label(party.entity) : parts_->names[party.label]);
    };
    visitor.text("kind", "contact");
    visitor.text("sceneId", world.texts()[world.read<SceneSettings>(World::root())->id]);
    name("entityId", parts_->meetings[index].first);
    name("otherId", parts_->meetings[index].second);
    visitor.text("phase", kPhaseNames[std::to_underlying(contact.phase)]);
    visitor.boolean("sensor", contact.sensor);
    visitor.beginObject("normal");
    visitor.single("x", static_cast<float>(contact.normal.x + 0.0));
    visitor.single("y", static_cast<float>(contact.normal.y + 0.0));
    visitor.single("z", static_cast<float>(contact.normal.z + 0.0));
    visitor.end();
}

} // namespace rondo::physics
