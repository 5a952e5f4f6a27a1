#include "link.hpp"

namespace rondo::net {
namespace {

constexpr std::size_t kHeaderBytes = 28; ///< IPv4's and UDP's.
constexpr std::uint64_t kSerialsKept = 64;
/// A tag, and the longest form of a length.
constexpr std::size_t kLongestHead = 11;
/// In seconds. Packets that are read after a longer silence say nothing of the line.
constexpr double kLongestGap = 0.5;

std::uint16_t millisecondsOf(double seconds) {
    return static_cast<std::uint16_t>(static_cast<std::int64_t>(seconds * 1000));
}

} // namespace

bool Link::receive(const Datagram& datagram, double now) {
    if (datagram.from != status_.address) return false;
    const PacketKind kind = end_ == End::Host ? PacketKind::ToHost : PacketKind::ToGuest;
    const std::optional<Piece> piece = unseal(kind, key_, datagram.bytes).and_then(decode<Piece>);
    if (!piece || !noteSerial(piece->serial)) return false;
    status_.bytesReceived += datagram.bytes.size() + kHeaderBytes;
    if (piece->serial == newest_) noteTiming(*piece, now);
    outgoing_.acknowledge(piece->received);
    incoming_.add(piece->offset, piece->bytes);
    return true;
}

bool Link::noteSerial(std::uint64_t serial) {
    if (serial > newest_) {
        // A packet counts as lost once it is too old to be taken.
        for (std::uint64_t step = 0; step < std::min(serial - newest_, 4 * kSerialsKept); step++) {
            if (newest_ + step >= kSerialsKept)
                status_.loss = std::lerp(status_.loss, seen_ >> 63 ? 0.0 : 1.0, 1.0 / 128);
            seen_ <<= 1;
        }
        newest_ = serial;
    }
    const std::uint64_t age = newest_ - serial;
    if (age >= kSerialsKept || (seen_ >> age & 1) != 0) return false;
    seen_ |= std::uint64_t{1} << age;
    return true;
}

void Link::noteTiming(const Piece& piece, double now) {
    if (now > heardAt_) isStale_ = silence(now) > kLongestGap;
    heardAt_ = now;
    stamp_ = piece.stamp;
    status_.tick = piece.tick;
    if (piece.echo == 0 || isStale_) return;
    const double trip = std::max<int>(static_cast<std::int16_t>(millisecondsOf(now) - (piece.echo - 1)), 0) / 1000.0;
    if (!std::exchange(isTimed_, true)) status_.roundTrip = trip;
    wobble_ = std::lerp(wobble_, std::abs(trip - status_.roundTrip), 1.0 / 8);
    status_.roundTrip = std::lerp(status_.roundTrip, trip, 1.0 / 16);
}

std::optional<Message> Link::read() {
    for (bool isFresh = false; !isGarbled_; isFresh = true) {
        const std::string_view rest = std::string_view(unread_).substr(parsed_);
        sim::Decoder in(rest);
        std::uint8_t tag = 0;
        std::size_t size = 0;
        in.fixed(tag);
        const auto kind = static_cast<Say>(tag >> 4);
        if (kind != Say::SameInput) in.whole(size);
        isGarbled_ = kind > Say::Goodbye || (!in.ok() && rest.size() >= kLongestHead) ||
                     size > (end_ == End::Host ? Message::kMostFromGuest : Message::kMostFromHost);
        if (const std::string_view body = in.take(size); in.ok() && !isGarbled_) {
            parsed_ = unread_.size() - in.rest().size();
            return Message{kind, tag & 0xFU, body};
        }
        if (isFresh) break;
        unread_.erase(0, std::exchange(parsed_, 0));
        incoming_.readInto(unread_);
    }
    return std::nullopt;
}

void Link::say(const Message& message) {
    scratch_.clear();
    message.appendTo(scratch_);
    outgoing_.write(scratch_);
}

void Link::send(Transport& transport, std::uint64_t tick, double now, double interval) {
    const double patience = status_.roundTrip + 4 * wobble_ + static_cast<double>(outgoing_.repeats() + 3) * interval;
    auto [offset, bytes] = outgoing_.next(now, patience);
    const std::uint32_t echo =
        hasHeard() && !isStale_ ? 1 + static_cast<std::uint16_t>(stamp_ + millisecondsOf(silence(now))) : 0;
    do {
        const Piece piece{++serial_,
                          millisecondsOf(now),
                          echo,
                          tick,
                          incoming_.received(),
                          offset,
                          std::string(bytes.substr(0, Piece::kMostBytes))};
        const std::string packet =
            seal(end_ == End::Host ? PacketKind::ToGuest : PacketKind::ToHost, key_, encode(piece));
        transport.send(status_.address, packet);
        status_.bytesSent += packet.size() + kHeaderBytes;
        offset += piece.bytes.size();
        bytes.remove_prefix(piece.bytes.size());
    } while (!bytes.empty());
}

} // namespace rondo::net
