#include "json_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace rondo::behaviors {
namespace {

/// Just past the closing quote of the string that opens at `start`.
std::size_t endOfString(std::string_view json, std::size_t start) {
    std::size_t at = start + 1;
    while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
    return at + 1;
}

} // namespace

void appendJsonString(std::string& out, std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        ((out += '"') += text) += '"';
        return;
    }
    JsonWriter writer;
    writer.text({}, text);
    out += writer.json();
}

void appendJsonNumber(std::string& out, double number) {
    std::array<char, 32> digits;
    char *const first = digits.data(), *const last = first + digits.size();
    const bool whole = std::abs(number) < 1e15 && number == std::trunc(number);
    out.append(first, whole ? std::to_chars(first, last, static_cast<std::int64_t>(number)).ptr
                            : std::to_chars(first, last, number).ptr);
}

void appendJson(std::string& out, const Json& value) {
    switch (value.kind) {
    case Json::Kind::Null: out += "null"; break;
    case Json::Kind::Boolean: out += value.boolean ? "true" : "false"; break;
    case Json::Kind::Number: appendJsonNumber(out, value.number); break;
    case Json::Kind::String: appendJsonString(out, value.text); break;
    case Json::Kind::Array:
        out += '[';
        for (const Json& item : value.items) {
            if (&item != value.items.data()) out += ',';
            appendJson(out, item);
        }
        out += ']';
        break;
    case Json::Kind::Object:
        out += '{';
        for (const JsonMember& member : value.members) {
            if (&member != value.members.data()) out += ',';
            appendJsonString(out, member.key);
            appendJson(out += ':', member.value);
        }
        out += '}';
        break;
    }
}

std::string_view firstCharacters(std::string_view text, std::size_t most) {
    if (text.size() <= most) return text;
    std::size_t length = 0;
    for (std::size_t at = 0; at < text.size(); at++) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if ((byte & 0xc0) != 0x80) length += byte >= 0xf0 ? 2 : 1;
        if (length > most) return text.substr(0, at);
    }
    return text;
}

bool WrittenMember::hasKey(std::string_view wanted) const {
    if (!key.contains('\\')) return key.substr(1, key.size() - 2) == wanted;
    const Result<Json> decoded = parseJson(key);
    return decoded && decoded->text == wanted;
}

void splitMembers(std::string_view object, std::vector<WrittenMember>& out) {
    out.clear();
    for (std::size_t at = object.find('"'); at < object.size(); at = object.find('"', at)) {
        const std::size_t start = at, keyEnd = endOfString(object, at);
        int depth = 0;
        for (at = keyEnd; at < object.size() && (depth > 0 || (object[at] != ',' && object[at] != '}'));) {
            const char c = object[at];
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
            at = c == '"' ? endOfString(object, at) : at + 1;
        }
        out.push_back({object.substr(start, keyEnd - start), object.substr(start, at - start)});
    }
}

} // namespace rondo::behaviors
