// Finds the components and fields that C++ names by strings.
#pragma once

#include <rondo/world/world.hpp>

#include <compare>

namespace rondo::drift {

/// One field of one component, in whichever tables have it.
struct ColumnId {
    ComponentId component{};
    std::uint32_t field = 0;

    auto operator<=>(const ColumnId&) const = default;
};

[[nodiscard]] Result<ComponentId> componentNamed(const World& world, std::string_view name);
[[nodiscard]] Result<std::uint32_t> fieldNamed(const ComponentDef& component, std::string_view name);
/// "Ball.y", or "Ball.target?" for the flag that says whether an optional field is present.
[[nodiscard]] Result<ColumnId> columnNamed(const World& world, std::string_view path);
/// "Ball.y". A flag goes by the name of its field.
[[nodiscard]] std::string nameOf(const World& world, ColumnId column);

} // namespace rondo::drift
