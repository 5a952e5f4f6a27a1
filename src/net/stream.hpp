// Bytes that arrive whole and in order, over packets that may not.
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <string>

namespace rondo::net {

/// No more than this is on its way at once.
inline constexpr std::size_t kStreamWindow = 64 << 10;

/// Each byte goes out several times in a row, so that a lost packet costs a frame and not a round trip. If all of
/// those are lost, it goes back to the first byte that is missing, and repeats more from then on.
class OutgoingStream {
public:
    struct Stretch {
        std::uint64_t offset;
        std::string_view bytes;
    };

    void write(std::string_view bytes) { bytes_ += bytes; }
    /// The other side has this much.
    void acknowledge(std::uint64_t offset);
    /// What to send now. `patience` is how long an answer to the last repeat of a byte may take.
    [[nodiscard]] Stretch next(double now, double patience);

    [[nodiscard]] std::size_t repeats() const { return repeats_; }
    [[nodiscard]] bool isDelivered() const { return acknowledged_ == end(); }

private:
    static constexpr std::size_t kFewestRepeats = 3, kMostRepeats = 9;

    struct Flight {
        std::uint64_t end;
        double time;
    };

    [[nodiscard]] std::uint64_t end() const { return start_ + bytes_.size(); }
    void noteLosses(double now, double patience);

    std::string bytes_;
    std::uint64_t start_ = 0; ///< The offset of `bytes_`.
    std::uint64_t acknowledged_ = 0, sent_ = 0;
    std::deque<std::uint64_t> recent_; ///< Where the new bytes of each of the last sendings began.
    std::deque<Flight> flights_;       ///< Sendings with new bytes that are not acknowledged.
    std::size_t repeats_ = kFewestRepeats + 1;
    double repeatsChangedAt_ = 0;
};

/// It takes no more while its reader is a window behind.
class IncomingStream {
public:
    void add(std::uint64_t offset, std::string_view bytes);
    /// How much has arrived with no gap.
    [[nodiscard]] std::uint64_t received() const { return received_; }
    /// Appends what has not been read yet.
    void readInto(std::string& out);

private:
    std::string ring_ = std::string(kStreamWindow, '\0');
    std::bitset<kStreamWindow> has_;
    std::uint64_t read_ = 0, received_ = 0;
};

} // namespace rondo::net
