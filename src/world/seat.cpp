#include <rondo/world/seat.hpp>

namespace rondo {

std::optional<std::size_t> findSeat(const World& world, Entity entity) {
    for (; entity; entity = world.parent(entity))
        if (const auto* player = world.field<std::uint8_t>(entity, Seat::kId, 0)) return *player;
    return std::nullopt;
}

} // namespace rondo
