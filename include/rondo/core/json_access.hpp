// Reads optional keys of a document that has passed its schema, so their types need no checking.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo {

/// An absent key gives null, whose keys are all absent and whose lists are empty.
inline const Json& child(const Json& object, std::string_view key) {
    static const Json kAbsent;
    const Json* value = object.find(key);
    return value ? *value : kAbsent;
}

template <class T>
std::optional<T> numberAt(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    return value ? std::optional(static_cast<T>(value->number)) : std::nullopt;
}

inline bool booleanAt(const Json& object, std::string_view key, bool fallback) {
    const Json* value = object.find(key);
    return value ? value->boolean : fallback;
}

/// The keys of an object, in order.
inline std::vector<std::string_view> keysOf(const Json& object) {
    std::vector<std::string_view> keys;
    keys.reserve(object.members.size());
    for (const JsonMember& member : object.members) keys.emplace_back(member.key);
    return keys;
}

} // namespace rondo
