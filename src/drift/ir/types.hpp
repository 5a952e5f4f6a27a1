// The types of DriftScript values, and how a value is held.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace rondo::drift {

enum class Type : std::uint8_t {
    Invalid, ///< Of an expression whose mistake was reported. It agrees with every type, so nothing more is.
    Void,
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F32,
    F64,
    String,
    Entity,
    World, ///< The right to touch entities. It holds nothing.
    Row,   ///< One component of one entity. It holds the entity.
    Ref,   ///< A record, a list or a box: see `Ref`.

    // No register has one of these: `ir/shapes.hpp` says which scalars stand for it.
    Record,
    List,
    Enum,
    Option,
    Result,
    Opaque,
};

/// A place in the heap. Zero is null, which no program can see.
using Ref = std::uint32_t;

[[nodiscard]] constexpr bool isSigned(Type type) {
    return type >= Type::I8 && type <= Type::I64;
}
[[nodiscard]] constexpr bool isInteger(Type type) {
    return type >= Type::I8 && type <= Type::U64;
}
[[nodiscard]] constexpr bool isFloat(Type type) {
    return type == Type::F32 || type == Type::F64;
}
[[nodiscard]] constexpr bool isNumber(Type type) {
    return isInteger(type) || isFloat(type);
}

[[nodiscard]] constexpr bool hasShape(Type type) {
    return type >= Type::Record;
}
[[nodiscard]] constexpr bool isReference(Type type) {
    return type == Type::Record || type == Type::List;
}
/// Whether a value is one of several variants.
[[nodiscard]] constexpr bool isSum(Type type) {
    return type >= Type::Enum && type <= Type::Result;
}

[[nodiscard]] std::string_view nameOf(Type type);
/// The type that a program calls `name`, other than a component.
[[nodiscard]] std::optional<Type> typeNamed(std::string_view name);
/// In bytes, as in a column.
[[nodiscard]] inline std::size_t sizeOf(Type type) {
    static constexpr std::uint8_t kSizes[] = {0, 0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 4, 8, 8, 8, 4};
    return kSizes[static_cast<std::size_t>(type)];
}

/// Any one value: its own bytes first, then zeros.
using Slot = std::uint64_t;

template <class T>
[[nodiscard]] Slot toSlot(T value) {
    Slot slot = 0;
    std::memcpy(&slot, static_cast<const void*>(&value), sizeof(T));
    return slot;
}

template <class T>
[[nodiscard]] T fromSlot(Slot slot) {
    T value;
    std::memcpy(static_cast<void*>(&value), &slot, sizeof(T));
    return value;
}

/// Reads element `index` of an array whose elements take `size` bytes.
[[nodiscard]] inline Slot loadSlot(const std::byte* array, std::size_t index, std::size_t size) {
    const auto load = [&]<class T>(T value) {
        std::memcpy(&value, array + index * sizeof value, sizeof value);
        return toSlot(value);
    };
    if (size == 4) return load(std::uint32_t{});
    if (size == 8) return load(std::uint64_t{});
    return size == 1 ? load(std::uint8_t{}) : load(std::uint16_t{});
}

inline void storeSlot(std::byte* array, std::size_t index, std::size_t size, Slot slot) {
    if (size == 4)
        std::memcpy(array + index * 4, &slot, 4);
    else if (size == 8)
        std::memcpy(array + index * 8, &slot, 8);
    else if (size == 1)
        std::memcpy(array + index, &slot, 1);
    else
        std::memcpy(array + index * 2, &slot, 2);
}

/// Calls `visit` with a zero of the C++ type that stands for a number type.
template <class Visit>
auto withNumberType(Type type, Visit visit) {
    switch (type) {
    case Type::I8: return visit(std::int8_t{});
    case Type::I16: return visit(std::int16_t{});
    case Type::I32: return visit(std::int32_t{});
    case Type::I64: return visit(std::int64_t{});
    case Type::U8: return visit(std::uint8_t{});
    case Type::U16: return visit(std::uint16_t{});
    case Type::U32: return visit(std::uint32_t{});
    case Type::F32: return visit(float{});
    case Type::F64: return visit(double{});
    default: return visit(std::uint64_t{});
    }
}

/// A number or a `bool` as a program would write it.
[[nodiscard]] std::string showValue(Type type, Slot value);

} // namespace rondo::drift
