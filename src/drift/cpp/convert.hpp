// Copies values between C++ and a program's registers, heap and fields.
#pragma once

#include "heap/heap.hpp"

#include <rondo/drift/value.hpp>

#include <functional>

namespace rondo::drift {

using ValueParts = std::array<Slot, kMostParts>;

// An error's message starts with the path to what is wrong, from `name`: "tank.orders[2] must be of type ...".

[[nodiscard]] Result<Slot> toScalar(Type type, const ScriptValue& value, TextPool& texts, std::string_view name);
[[nodiscard]] ScriptValue fromScalar(Type type, Slot value, const TextPool& texts);
[[nodiscard]] std::unexpected<Error> wrongType(std::string_view name, std::string_view type, const ScriptValue& value);
/// The place among `names` of the variant that `value` is.
[[nodiscard]] Result<std::uint32_t> findVariant(std::span<const std::string_view> names, const ScriptValue& value,
                                                std::string_view name);

/// Makes a record with its defaults, by running the function that the program has for that.
using Creator = std::function<Result<Ref>(std::uint32_t function)>;

/// The heap must not be collected until the parts have been used.
[[nodiscard]] Result<ValueParts> toParts(FullType type, const ScriptValue& value, Heap& heap, const Creator& create,
                                         std::string_view name);
/// What is shared is copied for each use, and what holds itself is refused.
[[nodiscard]] Result<ScriptValue> fromParts(FullType type, const ValueParts& parts, const Heap& heap);

} // namespace rondo::drift
