#include "stream.hpp"

#include <algorithm>

namespace rondo::net {
namespace {

/// Four packets, which bounds what a late joiner's backlog does to the host's line.
constexpr std::size_t kBytesPerSending = 4400;
constexpr double kSecondsToTrust = 20;

} // namespace

void OutgoingStream::acknowledge(std::uint64_t offset) {
    acknowledged_ = std::clamp(offset, acknowledged_, end());
    sent_ = std::max(sent_, acknowledged_);
    while (!flights_.empty() && flights_.front().end <= acknowledged_) flights_.pop_front();
    if (acknowledged_ - start_ <= bytes_.size() / 2) return;
    bytes_.erase(0, acknowledged_ - start_);
    start_ = acknowledged_;
}

void OutgoingStream::noteLosses(double now, double patience) {
    if (!flights_.empty() && now - flights_.front().time > patience) {
        sent_ = acknowledged_;
        flights_.clear();
        recent_.clear();
        repeats_ = std::min(repeats_ + 2, kMostRepeats);
        repeatsChangedAt_ = now;
    } else if (sent_ == 0) {
        repeatsChangedAt_ = now;
    } else if (now - repeatsChangedAt_ > kSecondsToTrust) {
        repeats_ = std::max(repeats_ - 1, kFewestRepeats);
        repeatsChangedAt_ = now;
    }
}

OutgoingStream::Stretch OutgoingStream::next(double now, double patience) {
    noteLosses(now, patience);
    recent_.push_back(sent_);
    while (recent_.size() > repeats_) recent_.pop_front();
    const std::uint64_t until = std::min({end(), sent_ + kBytesPerSending / repeats_, acknowledged_ + kStreamWindow});
    if (until > sent_) flights_.push_back({until, now});
    sent_ = until;
    const std::uint64_t from = std::max(acknowledged_, recent_.front());
    return {from, std::string_view(bytes_).substr(from - start_, until - from)};
}

void IncomingStream::add(std::uint64_t offset, std::string_view bytes) {
    const std::uint64_t room = read_ + kStreamWindow, until = std::min(offset + bytes.size(), room);
    for (std::uint64_t at = std::max(offset, received_); at < until; at++) {
        ring_[at % kStreamWindow] = bytes[at - offset];
        has_.set(at % kStreamWindow);
    }
    for (; received_ < room && has_[received_ % kStreamWindow]; received_++) has_.reset(received_ % kStreamWindow);
}

void IncomingStream::readInto(std::string& out) {
    for (; read_ < received_; read_++) out += ring_[read_ % kStreamWindow];
}

} // namespace rondo::net
