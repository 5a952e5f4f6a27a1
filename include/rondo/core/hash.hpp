// Hashing of values for fingerprints: equal values hash alike on every machine and build.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace rondo {

[[nodiscard]] std::uint64_t hashText(std::string_view text);

/// One form for each number: every NaN is the same NaN, and -0 is 0.
[[nodiscard]] constexpr std::uint64_t canonicalBits(double number) {
    return number != number ? 0x7ff8'0000'0000'0000 : std::bit_cast<std::uint64_t>(number + 0.0);
}

/// Folds `value` into `state`. For a given state, no two values give the same result.
[[nodiscard]] constexpr std::uint64_t hashStep(std::uint64_t state, std::uint64_t value) {
    std::uint64_t mixed = (state ^ value) * 0x9e37'79b9'7f4a'7c15;
    mixed = (mixed ^ (mixed >> 32)) * 0xd6e8'feb8'6659'fd93;
    return (mixed ^ (mixed >> 32)) + 0x2545'f491'4f6c'dd1d;
}

/// Hashes a sequence of values. It detects accidents, and is no defence against an adversary.
class Hasher {
public:
    void integer(std::uint64_t value) { state_ = hashStep(state_, value); }
    void number(double value) { integer(canonicalBits(value)); }
    void text(std::string_view value) { integer(hashText(value)); }

    [[nodiscard]] std::uint64_t digest() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

} // namespace rondo
