// One peer's end of its connection with another: messages in order, and how the line is doing.
#pragma once

#include "messages.hpp"
#include "stream.hpp"

namespace rondo::net {

class Link {
public:
    enum class End : std::uint8_t { Host, Guest };

    Link(End end, const Address& other, const Key& key, double now) : end_(end), key_(key), heardAt_(now) {
        status_.address = other;
        status_.isHost = end == End::Guest;
    }

    [[nodiscard]] const Key& key() const { return key_; }
    /// False if it is not the other's, or has been received before.
    bool receive(const Datagram& datagram, double now);
    /// The next whole message, good until the next call.
    [[nodiscard]] std::optional<Message> read();
    /// Whether the other's stream has made no sense. Nothing more is then read.
    [[nodiscard]] bool isGarbled() const { return isGarbled_; }

    void say(const Message& message);
    /// Messages that are already in a stream's form.
    void write(std::string_view messages) { outgoing_.write(messages); }
    [[nodiscard]] bool isDelivered() const { return outgoing_.isDelivered(); }
    /// Sends at least one packet. `interval` is the time until the next call.
    void send(Transport& transport, std::uint64_t tick, double now, double interval);

    [[nodiscard]] const LinkStatus& status() const { return status_; }
    [[nodiscard]] bool hasHeard() const { return newest_ > 0; }
    [[nodiscard]] double silence(double now) const { return now - heardAt_; }

private:
    /// Whether it is the first with this serial.
    bool noteSerial(std::uint64_t serial);
    void noteTiming(const Piece& piece, double now);

    End end_;
    Key key_;
    LinkStatus status_;
    OutgoingStream outgoing_;
    IncomingStream incoming_;
    std::string unread_, scratch_;
    std::size_t parsed_ = 0; ///< Of `unread_`.
    std::uint64_t serial_ = 0, newest_ = 0;
    std::uint64_t seen_ = 0; ///< A bit for the newest serial, and for each before it.
    std::uint16_t stamp_ = 0;
    double heardAt_;
    double wobble_ = 0.25; ///< How far round trips stray from their mean.
    bool isTimed_ = false, isGarbled_ = false;
    bool isStale_ = false; ///< What was last heard may have lain in the socket for long, as when a game loads.
};

} // namespace rondo::net
