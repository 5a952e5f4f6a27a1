// A guest's side of the handshake.
#pragma once

#include "packets.hpp"

namespace rondo::net {

class Knock {
public:
    /// Both must outlive it.
    Knock(Transport& transport, const JoinOptions& options) : transport_(transport), options_(options) {}

    /// Returns whether the packet was an answer.
    bool receive(const Datagram& datagram);
    /// Asks again now and then, and gives up in the end.
    void update(double now);

    /// Nothing while it is undecided.
    [[nodiscard]] const std::optional<Result<Welcome>>& result() const { return result_; }
    [[nodiscard]] const Key& key() const { return key_; }

private:
    void ask();
    [[nodiscard]] std::unexpected<Error> errorOf(const Refusal& refusal) const;

    Transport& transport_;
    const JoinOptions& options_;
    std::uint64_t nonce_ = secretNumber();
    Key answerKey_ = answerKey(nonce_), key_{};
    std::optional<std::uint64_t> cookie_;
    std::optional<double> startedAt_;
    double askedAt_ = 0;
    bool wasFull_ = false;
    std::optional<Result<Welcome>> result_;
};

} // namespace rondo::net
