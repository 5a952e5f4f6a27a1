// Reads optional keys of a document that has passed the schema, so their types need no checking.
#pragma once

#include <rondo/core/json_access.hpp>

#include <algorithm>
#include <charconv>
#include <optional>

namespace rondo::sim {

/// Leaves `target` at its default if the key is absent.
template <class T>
void readNumber(const Json& object, std::string_view key, T& target) {
    target = numberAt<T>(object, key).value_or(target);
}

/// For an enum whose values are in the order of `names`.
template <class Enum>
void readChoice(const Json& object, std::string_view key, std::span<const std::string_view> names, Enum& target) {
    if (const Json* choice = object.find(key))
        target = static_cast<Enum>(std::ranges::find(names, choice->text) - names.begin());
}

inline Json* memberOf(Json& object, std::string_view key) {
    const auto found = std::ranges::find(object.members, key, &JsonMember::key);
    return found == object.members.end() ? nullptr : &found->value;
}

/// Adds or replaces a member. What has no place in the file gets the object's.
inline void put(Json& object, std::string_view key, Json value) {
    if (value.size == 0) value.offset = object.offset;
    if (Json* old = memberOf(object, key))
        *old = std::move(value);
    else
        object.members.push_back({std::string(key), object.offset, 1, std::move(value)});
}

/// The value that a path such as "parts[2].radius" leads to, or the last on the way that exists.
inline const Json& follow(const Json& start, std::string_view path) {
    const Json* json = &start;
    while (!path.empty()) {
        const std::size_t end = std::min(path.find_first_of(".["), path.size());
        const std::string_view key = path.substr(0, end);
        std::size_t index = key.size() == 1 ? std::string_view("xyzw").find(key) : std::string_view::npos;
        std::from_chars(key.data(), key.data() + key.size(), index);
        const Json* next = index < json->items.size() ? &json->items[index] : json->find(key);
        if (!next) break;
        json = next;
        path.remove_prefix(std::min(end + 1, path.size()));
    }
    return *json;
}

} // namespace rondo::sim
