#include "fields.hpp"

#include "json_text.hpp"
#include "presentation/rgb.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::behaviors {
namespace {

using Kind = Json::Kind;

constexpr const char* kBadCommand = "behavior.bad-command";

bool fits(const Json* json, const Range& range) {
    return json && json->kind == Kind::Number && json->number <= range.most &&
           (range.aboveLeast ? json->number > range.least : json->number >= range.least) &&
           (!range.whole || json->number == std::trunc(json->number));
}

std::string expectation(const Range& range) {
    if (range.aboveLeast) return format("a number above {:g} and up to {:g}", range.least, range.most);
    if (range.least == -range.most) return format("a number within ±{:g}", range.most);
    return format("a {}number from {:g} to {:g}", range.whole ? "whole " : "", range.least, range.most);
}

std::string show(const Json& value) {
    switch (value.kind) {
    case Kind::String: return "the string " + quote(value.text);
    case Kind::Array:
        if (value.items.size() <= 4 && std::ranges::all_of(value.items, [](const Json& it) { return fits(&it, {}); }))
            return value.dump();
        return format("an array of {}", value.items.size());
    case Kind::Object: return "an object";
    default: return value.dump();
    }
}

} // namespace

bool isForbiddenKey(std::string_view key) {
    return key == "__proto__" || key == "constructor" || key == "prototype";
}

const Json* Fields::value(std::string_view key, std::string_view expected) {
    const Json* json = optionalValue(key);
    if (!json) expect(key, expected, json);
    return json;
}

double Fields::toNumber(std::string_view key, const Json* json, const Range& range) {
    if (fits(json, range)) return json->number;
    expect(key, expectation(range), json);
    return 0;
}

std::optional<bool> Fields::optionalFlag(std::string_view key) {
    const Json* json = optionalValue(key);
    if (!json) return std::nullopt;
    if (json->kind != Kind::Boolean) expect(key, "true or false", json);
    return json->boolean;
}

std::string_view Fields::toText(std::string_view key, const Json* json, bool mayBeEmpty, std::size_t longest) {
    if (json && json->kind == Kind::String && (mayBeEmpty || !json->text.empty()) &&
        firstCharacters(json->text, longest).size() == json->text.size())
        return json->text;
    expect(key,
           longest == SIZE_MAX ? "a string"
                               : format("a string of {} {} characters", mayBeEmpty ? "at most" : "1 to", longest),
           json);
    return {};
}

std::string_view Fields::text(std::string_view key, std::size_t longest) {
    return toText(key, optionalValue(key), true, longest);
}

std::optional<std::string_view> Fields::optionalText(std::string_view key, std::size_t longest) {
    const Json* json = optionalValue(key);
    return json ? std::optional(toText(key, json, true, longest)) : std::nullopt;
}

std::string_view Fields::name(std::string_view key, std::size_t longest) {
    return toText(key, optionalValue(key), false, longest);
}

std::string_view Fields::optionalName(std::string_view key, std::size_t longest) {
    const Json* json = optionalValue(key);
    return json ? toText(key, json, false, longest) : std::string_view();
}

std::size_t Fields::toChoice(std::string_view key, const Json* json, std::span<const std::string_view> choices) {
    for (std::size_t i = 0; json && json->kind == Kind::String && i < choices.size(); i++)
        if (json->text == choices[i]) return i;
    std::string expected;
    for (const std::string_view choice : choices) expected += (expected.empty() ? "one of " : ", ") + quote(choice);
    expect(key, expected, json);
    return 0;
}

std::size_t Fields::choice(std::string_view key, std::span<const std::string_view> choices) {
    return toChoice(key, optionalValue(key), choices);
}

std::optional<std::size_t> Fields::optionalChoice(std::string_view key, std::span<const std::string_view> choices) {
    const Json* json = optionalValue(key);
    return json ? std::optional(toChoice(key, json, choices)) : std::nullopt;
}

std::optional<Rgb> Fields::optionalColor(std::string_view key) {
    const Json* json = optionalValue(key);
    if (!json) return std::nullopt;
    const std::optional<Rgb> color = parseRgb(*json);
    if (!color) expect(key, "a colour such as \"#ff8800\"", json);
    return color;
}

bool Fields::isObject(std::string_view key, const Json& value, std::string_view expected) {
    if (value.kind != Kind::Object) expect(key, expected, &value);
    return value.kind == Kind::Object;
}

Vec3 Fields::toVector(std::string_view key, const Json* json, const Range& range) {
    if (!json || json->kind != Kind::Object) {
        expect(key, "{x, y, z}", json);
        return {};
    }
    const std::string path = path_.empty() ? "" : format("{}.{}", path_, key);
    Fields parts(*json, fault_, path_.empty() ? key : path);
    const Vec3 result{parts.number("x", range), parts.number("y", range), parts.number("z", range)};
    parts.done();
    return result;
}

Vec3 Fields::vector(std::string_view key, const Range& range) {
    return toVector(key, optionalValue(key), range);
}

std::optional<Vec3> Fields::optionalVector(std::string_view key, const Range& range) {
    const Json* json = optionalValue(key);
    return json ? std::optional(toVector(key, json, range)) : std::nullopt;
}

std::optional<Quat> Fields::optionalRotation(std::string_view key) {
    const Json* json = optionalValue(key);
    if (!json) return std::nullopt;
    const std::vector<Json>& parts = json->items;
    if (json->kind == Kind::Array && parts.size() == 4 &&
        std::ranges::all_of(parts, [](const Json& part) { return part.kind == Kind::Number; })) {
        const Quat q{parts[0].number, parts[1].number, parts[2].number, parts[3].number};
        if (std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) <= 1e-5) return q;
    }
    expect(key, "a quaternion [x, y, z, w] of length 1", json);
    return std::nullopt;
}

void Fields::checkData(std::string_view key, const Json& value, int depth, std::size_t& keys) {
    if (value.kind != Kind::Array && value.kind != Kind::Object) return;
    if (depth == kMaxDataDepth)
        return refuse({kBadCommand, format("{} must be nested at most {} deep", nameOf(key), kMaxDataDepth)});
    keys += value.members.size();
    for (const Json& item : value.items)
        if (!fault_) checkData(key, item, depth + 1, keys);
    for (const JsonMember& member : value.members) {
        if (fault_) return;
        if (isForbiddenKey(member.key))
            refuse({kBadCommand, format("{} must not have the key {}", nameOf(key), quote(member.key))});
        checkData(key, member.value, depth + 1, keys);
    }
}

void Fields::writeData(std::string_view key, const Json& value, const DataLimits& limits, std::string& out) {
    out.clear();
    std::size_t keys = 0;
    checkData(key, value, 0, keys);
    if (fault_) return;
    if (keys > limits.keys)
        return refuse({kBadCommand, format("{} must have at most {} keys, not {}", nameOf(key), limits.keys, keys)});
    appendJson(out, value);
    if (out.size() > limits.bytes) {
        refuse({kBadCommand,
                format("{} must be at most {} bytes as JSON, not {}", nameOf(key), limits.bytes, out.size())});
    }
}

std::string Fields::nameOf(std::string_view key) const {
    return quote(path_.empty() ? std::string(key) : format("{}.{}", path_, key));
}

void Fields::refuse(Error error) {
    if (!fault_) fault_ = std::make_unique<Error>(std::move(error));
}

void Fields::expect(std::string_view key, std::string_view expected, const Json* found) {
    if (fault_) return;
    lacksKey_ = !found;
    if (!found) return refuse({kBadCommand, format("{} is missing: it must be {}", nameOf(key), expected)});
    refuse({.code = kBadCommand,
            .message = format("{} must be {}, not {}", nameOf(key), expected, show(*found)),
            .hint = found->kind == Kind::Null ? "NaN and Infinity become null in a script's result" : ""});
}

bool Fields::refuseUnknownKey() {
    const std::vector<std::string_view> known(asked_.begin(), asked_.begin() + askedCount_);
    for (const JsonMember& member : object_.members) {
        if (std::ranges::contains(known, member.key)) continue;
        // A misspelt key is the cause, and the one that it leaves missing only a symptom.
        if (std::exchange(lacksKey_, false)) fault_.reset();
        refuse({.code = kBadCommand,
                .message = format("unknown field {}", nameOf(member.key)),
                .hint = suggestWord(member.key, known)});
        break;
    }
    return false;
}

} // namespace rondo::behaviors
