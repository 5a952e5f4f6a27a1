#pragma once

#include <cstdint>

namespace rondo {

/// A handle to an entity. It goes stale when the entity is destroyed, and all zeros means none.
struct Entity {
    static constexpr int kSlotBits = 26, kGenerationBits = 27;

    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    /// The handle as scripts see it: a whole number that a double holds exactly.
    [[nodiscard]] constexpr std::uint64_t number() const { return slot | std::uint64_t{generation} << kSlotBits; }
    [[nodiscard]] static constexpr Entity fromNumber(std::uint64_t number) {
        return {static_cast<std::uint32_t>(number & ((1U << kSlotBits) - 1)),
                static_cast<std::uint32_t>(number >> kSlotBits)};
    }

    constexpr explicit operator bool() const { return generation != 0; }
    bool operator==(const Entity&) const = default;
};

} // namespace rondo
