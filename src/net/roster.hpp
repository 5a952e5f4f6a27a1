// The host's guests: who has which player, and who has gone.
#pragma once

#include "door.hpp"
#include "link.hpp"

#include <list>

namespace rondo::net {

struct Member {
    enum class State : std::uint8_t {
        Arriving, ///< It is loading the game, or catching up with it.
        Ready,    ///< It watches, or waits for the start.
        Playing,  ///< Its player's track is its own.
        Gone,     ///< The link is kept until each has heard the other's last word.
    };

    Link link;
    std::optional<std::size_t> player;
    State state = State::Arriving;
    std::deque<Check> checks;    ///< Of ticks that the host has yet to confirm.
    std::uint64_t nextCheck = 0; ///< The least tick that another may be of.
    std::uint64_t lastAgreed = 0;
    double goneAt = 0;

    [[nodiscard]] bool isHere() const { return state != State::Gone; }
    /// "player 1 at 192.0.2.1:7420"
    [[nodiscard]] std::string name() const;
};

class Roster {
public:
    using News = std::function<void(const std::string&)>;

    /// The first two must outlive it.
    Roster(Transport& transport, const HostOptions& options, News tell)
        : options_(options), door_(transport, options), tell_(std::move(tell)) {}

    /// Returns whether the packet was of any use. While `isOpen`, a newcomer is let in, and sent all that was
    /// announced.
    bool receive(const Datagram& datagram, double now, bool isOpen);
    /// To everyone who is here or comes later. `author`, if any, already has it.
    void announce(const Message& message, const Member* author = nullptr);
    /// Says goodbye to it. Its player is absent from the end of the input that has arrived.
    void dismiss(Member& member, const Goodbye& goodbye, double now);
    /// Dismisses those who have been silent for too long, and forgets those who have gone.
    void tidy(double now);

    [[nodiscard]] std::list<Member>& members() { return members_; }
    [[nodiscard]] const std::list<Member>& members() const { return members_; }
    /// Who has that player, or null.
    [[nodiscard]] const Member* holderOf(std::size_t player) const;

private:
    struct Departure {
        Key key;
        double time;
    };

    void admit(const Door::Visitor& visitor, double now, bool isOpen);
    [[nodiscard]] std::optional<std::size_t> findPlayer(std::uint8_t wanted, double now);
    [[nodiscard]] double patienceFor(const Member& member) const;

    const HostOptions& options_;
    Door door_;
    News tell_;
    std::list<Member> members_;
    std::deque<Departure> departures_; ///< So that a late copy of a request lets nobody in.
    std::string journal_;
};

} // namespace rondo::net
