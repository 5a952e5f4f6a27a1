// A crowd whose members come and go is out of order on every tick, so this sort is a radix sort.
#include "creation_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace rondo {
namespace {

constexpr std::size_t kFewestForRadix = 256;
constexpr int kDigitBits = 10;

/// Copies `from` to `to`, stably ordered by one digit of each `generation`.
void sortByDigit(std::span<const Entity> from, std::span<Entity> to, int shift) {
    std::array<std::uint32_t, 1U << kDigitBits> places{};
    const auto placeOf = [&](Entity entity) -> auto& { return places[(entity.generation >> shift) % places.size()]; };
    for (const Entity entity : from) placeOf(entity)++;
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Entity entity : from) to[placeOf(entity)++] = entity;
}

} // namespace

void sortByCreation(const World& world, std::vector<Entity>& entities, std::size_t start) {
    const auto serialOf = [&](Entity entity) { return world.serial(entity); };
    std::span from = std::span(entities).subspan(start);
    if (std::ranges::is_sorted(from, {}, serialOf)) return;

    // Each serial is looked up once, and stands in for the entity's generation until the end.
    const std::size_t count = from.size();
    std::uint64_t usedBits = 0;
    for (Entity& entity : from) {
        usedBits |= serialOf(entity);
        entity.generation = static_cast<std::uint32_t>(serialOf(entity));
    }
    if (count < kFewestForRadix || usedBits > UINT32_MAX) {
        std::ranges::sort(from, {}, serialOf);
    } else {
        entities.resize(start + 2 * count);
        from = std::span(entities).subspan(start, count);
        std::span to = std::span(entities).last(count);
        for (int shift = 0; usedBits >> shift != 0; shift += kDigitBits) {
            sortByDigit(from, to, shift);
            std::swap(from, to);
        }
    }
    for (std::size_t index = 0; index < count; index++) entities[start + index] = world.entityAt(from[index].slot);
    entities.resize(start + count);
}

} // namespace rondo
