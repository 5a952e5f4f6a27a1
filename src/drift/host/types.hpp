// The types that the host supplies. Every file sees them, unless it has a type or a component of the same name.
#pragma once

#include "ir/types.hpp"

#include <span>
#include <vector>

namespace rondo::drift {

/// An enum with no payloads or, if it has no variants, an opaque handle.
struct HostType {
    std::string_view name;
    Type holds = Type::U32; ///< What a handle is to the host. Handles are equal if these are.
    std::vector<std::string_view> variants;
    std::optional<Slot> resource; ///< What `uses` gives, if it can give one.
    bool needsBodies = false;
};

[[nodiscard]] std::span<const HostType> hostTypes();

} // namespace rondo::drift
