#include "ir/types.hpp"

#include <rondo/core/text.hpp>

namespace rondo::drift {

std::string_view nameOf(Type type) {
    static constexpr std::string_view kNames[] = {
        "?",   "nothing", "bool",   "i8",    "i16", "i32", "i64",    "u8",   "u16",  "u32",    "u64",    "f32",
        "f64", "String",  "Entity", "World", "row", "ref", "record", "List", "enum", "option", "Result", "handle"};
    return kNames[static_cast<std::size_t>(type)];
}

std::optional<Type> typeNamed(std::string_view name) {
    for (auto index = static_cast<int>(Type::Bool); index <= static_cast<int>(Type::World); index++)
        if (nameOf(static_cast<Type>(index)) == name) return static_cast<Type>(index);
    return std::nullopt;
}

std::string showValue(Type type, Slot value) {
    if (type == Type::Bool) return value ? "true" : "false";
    return withNumberType(type, [value]<class T>(T) { return format("{}", +fromSlot<T>(value)); });
}

} // namespace rondo::drift
