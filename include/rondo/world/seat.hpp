// Which player an entity belongs to.
#pragma once

#include <rondo/world/world.hpp>

namespace rondo {

/// Whose input an entity and its descendants take, and whose view a camera among them is. Players count from 0.
struct Seat {
    static constexpr ComponentId kId = ComponentId::Seat;

    std::uint8_t player = 0;
};

/// The player of the entity's own seat, else of its nearest ancestor's.
[[nodiscard]] std::optional<std::size_t> findSeat(const World& world, Entity entity);
/// What has no seat is the first player's.
[[nodiscard]] inline std::size_t playerOf(const World& world, Entity entity) {
    return findSeat(world, entity).value_or(0);
}

} // namespace rondo
