#include "schedule/backup.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

void forEachArray(World& world, std::span<const ColumnId> columns, auto visit) {
    for (const auto [component, field] : columns) {
        const std::size_t width = sizeOf(world.definition(component).fields[field].type);
        for (Table& table : world.tables())
            if (table.has(component)) visit(std::span(table.data(component, field), table.size() * width));
    }
}

} // namespace

std::size_t Backup::sizeFor(World& world, std::span<const ColumnId> columns) {
    std::size_t size = 0;
    forEachArray(world, columns, [&](std::span<std::byte> array) { size += array.size(); });
    return size;
}

void Backup::take(World& world, std::span<const ColumnId> columns) {
    bytes_.clear();
    forEachArray(world, columns,
                 [this](std::span<std::byte> array) { bytes_.insert(bytes_.end(), array.begin(), array.end()); });
}

void Backup::putBack(World& world, std::span<const ColumnId> columns) const {
    const std::byte* next = bytes_.data();
    forEachArray(world, columns, [&](std::span<std::byte> array) {
        std::copy_n(next, array.size(), array.begin());
        next += array.size();
    });
    if (std::ranges::contains(columns, ComponentId::Transform, &ColumnId::component)) world.transformsChanged();
}

} // namespace rondo::drift
