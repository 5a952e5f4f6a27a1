#include "roster.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::net {
namespace {

// In seconds.
constexpr double kLoadingTime = 60;
constexpr double kSilenceBeforeTakeover = 1;
constexpr double kShortestFarewell = 0.25, kLongestFarewell = 30;

/// With those who have just gone.
constexpr std::size_t kMostMembers = 64, kMostDepartures = 1024;

} // namespace

std::string Member::name() const {
    return format("{} at {}", player ? format("player {}", *player) : "a spectator", link.status().address.text());
}

bool Roster::receive(const Datagram& datagram, double now, bool isOpen) {
    if (std::ranges::any_of(members_, [&](Member& member) { return member.link.receive(datagram, now); })) return true;
    std::optional<Door::Visitor> visitor;
    const bool isHandshake = door_.receive(datagram, now, visitor);
    if (visitor) admit(*visitor, now, isOpen);
    return isHandshake;
}

void Roster::admit(const Door::Visitor& visitor, double now, bool isOpen) {
    if (std::ranges::contains(departures_, visitor.key, &Departure::key)) return;
    for (const Member& member : members_)
        if (member.link.key() == visitor.key) return door_.welcome(visitor, member.player); // the last one was lost
    if (!isOpen) return door_.refuse(visitor, Refusal::Why::Over);
    if (visitor.player < kAnyPlayer && visitor.player >= options_.terms.players)
        return door_.refuse(visitor, Refusal::Why::NoSuchPlayer);
    if (members_.size() == kMostMembers) return door_.refuse(visitor, Refusal::Why::Full);

    std::optional<std::size_t> player;
    if (visitor.player != kNoPlayer) player = findPlayer(visitor.player, now);
    const auto spectators = std::ranges::count_if(members_, [](const Member& it) { return it.isHere() && !it.player; });
    if (visitor.player == kNoPlayer ? std::cmp_equal(spectators, kMaxSpectators) : !player)
        return door_.refuse(visitor, Refusal::Why::Full);

    Member& member = members_.emplace_back(Link(Link::End::Host, visitor.address, visitor.key, now), player);
    member.link.write(journal_);
    door_.welcome(visitor, player);
    tell_(member.name() + " has joined");
}

std::optional<std::size_t> Roster::findPlayer(std::uint8_t wanted, double now) {
    const auto suits = [&](std::size_t player) { return wanted == kAnyPlayer || wanted == player; };
    for (std::size_t player = options_.spectates ? 0 : 1; player < options_.terms.players; player++)
        if (suits(player) && !holderOf(player)) return player;
    // Someone who has crashed and come back need not wait for the timeout.
    for (Member& member : members_) {
        if (!member.player || !suits(*member.player) || !member.isHere() || member.state == Member::State::Arriving ||
            member.link.silence(now) < kSilenceBeforeTakeover)
            continue;
        dismiss(member, {Goodbye::Why::Dropped, "it was silent, and another has taken its place"}, now);
        return member.player;
    }
    return std::nullopt;
}

const Member* Roster::holderOf(std::size_t player) const {
    const auto found =
        std::ranges::find_if(members_, [&](const Member& it) { return it.isHere() && it.player == player; });
    return found == members_.end() ? nullptr : &*found;
}

void Roster::announce(const Message& message, const Member* author) {
    const std::size_t start = journal_.size();
    message.appendTo(journal_);
    for (Member& member : members_)
        if (member.isHere() && &member != author) member.link.write(std::string_view(journal_).substr(start));
}

void Roster::dismiss(Member& member, const Goodbye& goodbye, double now) {
    if (!member.isHere()) return;
    member.link.say({Say::Goodbye, 0, encode(goodbye)});
    member.state = Member::State::Gone;
    member.goneAt = now;
    if (departures_.size() == kMostDepartures) departures_.pop_front();
    departures_.push_back({member.link.key(), now});
    if (goodbye.why >= Goodbye::Why::Dropped) tell_(format("{} is dropped: {}", member.name(), goodbye.reason));
}

double Roster::patienceFor(const Member& member) const {
    // Nothing is sent while a game loads.
    const bool isLoading = member.state == Member::State::Arriving && member.link.hasHeard() && member.nextCheck == 0;
    return isLoading ? std::max(options_.timeout, kLoadingTime) : options_.timeout;
}

void Roster::tidy(double now) {
    for (Member& member : members_)
        if (const double patience = patienceFor(member); member.link.silence(now) > patience)
            dismiss(member, {Goodbye::Why::Dropped, format("it was silent for {} s", patience)}, now);
    members_.remove_if([&](const Member& member) {
        const double gone = member.isHere() ? 0 : now - member.goneAt;
        return gone > kShortestFarewell &&
               (member.link.isDelivered() || member.link.silence(now) > kSilenceBeforeTakeover ||
                gone > kLongestFarewell);
    });
    while (!departures_.empty() && now - departures_.front().time > 2 * kCookieSpell) departures_.pop_front();
}

} // namespace rondo::net
