// A copy of the columns that a system is about to write, so that it can be taken back.
#pragma once

#include "cpp/names.hpp"

namespace rondo::drift {

class Backup {
public:
    /// How many bytes `take` would copy.
    [[nodiscard]] static std::size_t sizeFor(World& world, std::span<const ColumnId> columns);

    /// No row may be added or removed between these two.
    void take(World& world, std::span<const ColumnId> columns);
    void putBack(World& world, std::span<const ColumnId> columns) const;

private:
    std::vector<std::byte> bytes_;
};

} // namespace rondo::drift
