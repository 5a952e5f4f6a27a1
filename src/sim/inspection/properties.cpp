#include "properties.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/json_making.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::sim {
namespace {

using Kind = Property::Kind;

constexpr std::size_t kMostShown = 200, kLongestEdit = 1 << 20, kLongestPath = 64, kLongestText = 64 << 10;

/// Whether it is an object of numbers whose keys are the first `least` or more of these letters.
bool hasParts(const Json& value, std::string_view letters, std::size_t least) {
    if (value.members.size() < least || value.members.size() > letters.size()) return false;
    for (std::size_t i = 0; i < value.members.size(); i++)
        if (value.members[i].key != letters.substr(i, 1) || value.members[i].value.kind != Json::Kind::Number)
            return false;
    return true;
}

Property propertyOfText(std::string name, const Json& value) {
    // Descriptions spell what JSON lacks as text.
    for (const auto& [text, number] :
         {std::pair<std::string_view, double>("NaN", NAN), {"Infinity", HUGE_VAL}, {"-Infinity", -HUGE_VAL}})
        if (value.text == text) return {std::move(name), Kind::Number, jsonNumber(number)};
    const bool standsIn = value.text.starts_with('[') && value.text.ends_with(']');
    return {std::move(name), standsIn || value.text.size() > kLongestText ? Kind::Fixed : Kind::Text, value};
}

void fix(Property& property) {
    if (property.kind != Kind::Group) property.kind = Kind::Fixed;
    for (Property& inner : property.children) fix(inner);
}

std::unexpected<Error> mustBe(std::string_view wanted, const Json& value, std::string hint = {}) {
    return fail("edit.bad-value", format("it must be {}, not {}", wanted, quote(value.dump())), {}, std::move(hint));
}

Status checkNumber(const Property& property, const Json& value) {
    if (value.kind != Json::Kind::Number || !std::isfinite(value.number)) return mustBe("a number", value);
    if (property.kind == Kind::Whole && value.number != std::floor(value.number))
        return mustBe("a whole number", value);
    if (value.number < property.least) return mustBe(format("at least {}", property.least), value);
    if (value.number > property.most) return mustBe(format("at most {}", property.most), value);
    return {};
}

Status checkParts(const Property& property, const Json& value) {
    const std::size_t count = property.value.items.size() + property.value.members.size();
    const bool isObject = hasParts(value, property.kind == Kind::Color ? "rgba" : "xyzw", count);
    if ((isObject ? value.members.size() : value.items.size()) != count)
        return mustBe(format("a list of {} numbers", count), value);
    for (std::size_t i = 0; i < count; i++)
        RONDO_TRY(checkNumber(property, isObject ? value.members[i].value : value.items[i]));
    return {};
}

Status checkValue(const Property& property, const Json& value) {
    const bool isText = value.kind == Json::Kind::String;
    switch (property.kind) {
    case Kind::Flag: return value.kind == Json::Kind::Boolean ? Status() : mustBe("true or false", value);
    case Kind::Number:
    case Kind::Whole: return checkNumber(property, value);
    case Kind::Text: return isText && value.text.size() <= kLongestText ? Status() : mustBe("a short string", value);
    case Kind::Choice: {
        const std::vector<std::string_view> choices(property.choices.begin(), property.choices.end());
        if (isText && std::ranges::contains(choices, value.text)) return {};
        return mustBe("one of its choices", value, suggestWord(value.text, choices));
    }
    case Kind::Vector:
    case Kind::Color: return checkParts(property, value);
    case Kind::Group: return fail("edit.bad-path", "it is a group of values, and an edit changes one");
    case Kind::Fixed: break;
    }
    return fail("edit.fixed", "it cannot be edited");
}

} // namespace

Property propertyOf(std::string name, const Json& value) {
    if (value.kind == Json::Kind::String) return propertyOfText(std::move(name), value);
    if (value.kind == Json::Kind::Null) return {std::move(name), Kind::Fixed};
    if (value.kind == Json::Kind::Boolean) return {std::move(name), Kind::Flag, value};
    if (value.kind == Json::Kind::Number) return {std::move(name), Kind::Number, value};
    if (hasParts(value, "xyzw", 2)) return {std::move(name), Kind::Vector, value};
    if (hasParts(value, "rgba", 4)) return {std::move(name), Kind::Color, value};

    Property group{std::move(name)};
    for (const JsonMember& member : value.members | std::views::take(kMostShown)) {
        // A map, a set or a date is described under a key of this form, and has no such member to assign to.
        group.children.push_back(
            (member.key.starts_with('$') ? fixedPropertyOf : propertyOf)(member.key, member.value));
    }
    for (const Json& item : value.items | std::views::take(kMostShown))
        group.children.push_back(propertyOf(std::to_string(group.children.size()), item));
    const std::size_t count = value.members.size() + value.items.size();
    if (count > kMostShown)
        group.note = format("first {} of {}", kMostShown, count);
    else if (value.kind == Json::Kind::Array)
        group.note = format("list of {}", count);
    return group;
}

Property fixedPropertyOf(std::string name, const Json& value) {
    Property property = propertyOf(std::move(name), value);
    fix(property);
    return property;
}

std::optional<std::size_t> indexIn(std::string_view step, std::size_t count) {
    std::size_t index = count;
    const char* end = step.data() + step.size();
    return std::from_chars(step.data(), end, index).ptr == end && index < count ? std::optional(index) : std::nullopt;
}

double partOf(const Json& value, std::size_t index) {
    return value.items.empty() ? value.members[index].value.number : value.items[index].number;
}

std::unexpected<Error> noSuchProperty(std::string_view name, std::span<const std::string_view> known) {
    return fail("edit.bad-path", format("there is no {}", quote(name)), {}, suggestWord(name, known));
}

Status checkEdit(const Property& group, Path path, const Json& value) {
    if (path.empty()) return checkValue(group, value);
    std::vector<std::string_view> names;
    for (const Property& property : group.children) {
        if (property.name == path.front()) return checkEdit(property, path.subspan(1), value);
        names.emplace_back(property.name);
    }
    return noSuchProperty(path.front(), names);
}

Result<Edit> Edit::parse(std::string_view text) {
    const auto refuse = [](std::string_view why) {
        return fail("edit.malformed", format("an edit {}", why), {},
                    R"(it is like {"entity": "crate", "path": ["scripts", "spin", "speed"], "value": 70})");
    };
    if (text.size() > kLongestEdit) return refuse("can be at most 1 MiB long");
    const Result<Json> json = parseJson(text);
    if (!json) return refuse(format("is not JSON: {}", json.error().message));
    const Json &entity = child(*json, "entity"), &path = child(*json, "path");
    if (entity.kind != Json::Kind::String || path.items.empty() || !json->find("value") || json->members.size() != 3)
        return refuse("has the keys 'entity', 'path' and 'value', and no others");
    if (path.items.size() > kLongestPath) return refuse(format("can have at most {} steps in its path", kLongestPath));

    Edit edit{entity.text, {}, child(*json, "value")};
    for (const Json& step : path.items) {
        if (step.kind != Json::Kind::String && step.kind != Json::Kind::Number)
            return refuse("has only names and indices in its path");
        edit.path.push_back(step.text);
    }
    return edit;
}

std::string Edit::text() const {
    JsonWriter json;
    json.beginObject({});
    json.text("entity", entity);
    json.beginList("path");
    for (const std::string& step : path) json.text({}, step);
    json.end();
    value.describe(json, "value");
    json.end();
    return json.json();
}

std::string Edit::pathText() const {
    std::string text;
    for (const std::string& step : path) text += (&step == path.data() ? "" : ".") + step;
    return text;
}

} // namespace rondo::sim
