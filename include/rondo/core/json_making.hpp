// Makes JSON values that no file has, and changes them.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <charconv>

namespace rondo {

inline Json jsonFlag(bool value) {
    return {.kind = Json::Kind::Boolean, .boolean = value};
}

inline Json jsonText(std::string_view value) {
    return {.kind = Json::Kind::String, .text = std::string(value)};
}

/// It is the number that its shortest digits spell, so 0.35F gives 0.35.
template <class T>
    requires std::is_arithmetic_v<T>
Json jsonNumber(T value) {
    Json json{.kind = Json::Kind::Number, .text = format("{}", +value)};
    std::from_chars(json.text.data(), json.text.data() + json.text.size(), json.number);
    return json;
}

template <class T>
Json jsonNumbers(std::initializer_list<T> values) {
    Json list{.kind = Json::Kind::Array};
    for (const T value : values) list.items.push_back(jsonNumber(value));
    return list;
}

/// The member with this key, which is added, as null, if need be. What was not an object becomes one.
inline Json& memberAt(Json& object, std::string_view key) {
    if (object.kind != Json::Kind::Object) object = {.kind = Json::Kind::Object};
    for (JsonMember& member : object.members)
        if (member.key == key) return member.value;
    return object.members.emplace_back(std::string(key)).value;
}

} // namespace rondo
