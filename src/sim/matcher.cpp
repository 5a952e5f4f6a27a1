#include "matcher.hpp"

#include "json_access.hpp"

#include <rondo/core/text.hpp>

#include <cmath>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

/// A number as a snapshot shows it, so that the `f32` nearest to 0.35 is 0.35.
double shownValue(const Json& number) {
    double value = number.number;
    std::from_chars(number.text.data(), number.text.data() + number.text.size(), value);
    return value;
}

Json asShown(Json value) {
    if (value.kind == Kind::Number) value.number = shownValue(value);
    for (Json& item : value.items) item = asShown(std::move(item));
    for (JsonMember& member : value.members) member.value = asShown(std::move(member.value));
    return value;
}

double leastOf(const Json& range) {
    return numberAt<double>(range, "$min").value_or(-HUGE_VAL);
}

double mostOf(const Json& range) {
    return numberAt<double>(range, "$max").value_or(HUGE_VAL);
}

/// Whether the two are to be compared by what they hold.
bool areBoth(Kind kind, const Json& expected, const Json* actual) {
    return actual && actual->kind == kind && expected.kind == kind && !isRange(expected) && !isAbsence(expected);
}

const char* flawOf(const Json& pattern) {
    const auto isBound = [](const JsonMember& member) {
        return (member.key == "$min" || member.key == "$max") && member.value.kind == Kind::Number;
    };
    if (isAbsence(pattern)) {
        const bool good = pattern.members.size() == 1 && pattern.members[0].value.boolean;
        return good ? nullptr : "'$absent' must be true, and have no other key beside it";
    }
    if (!isRange(pattern)) return nullptr;
    if (!std::ranges::all_of(pattern.members, isBound)) return "a range has only '$min' and '$max', which are numbers";
    return leastOf(pattern) > mostOf(pattern) ? "this range is empty: '$min' is above '$max'" : nullptr;
}

} // namespace

bool isRange(const Json& expected) {
    return expected.find("$min") || expected.find("$max");
}

bool isAbsence(const Json& expected) {
    return expected.find("$absent") != nullptr;
}

void checkPatterns(const Json& expected, const SourceFile& file, Diagnostics& diagnostics) {
    if (const char* flaw = flawOf(expected))
        return diagnostics.error("assert.bad-pattern", flaw, file.locate(expected.offset, expected.size));
    for (const Json& item : expected.items) checkPatterns(item, file, diagnostics);
    for (const JsonMember& member : expected.members) checkPatterns(member.value, file, diagnostics);
}

bool Matcher::fits(const Json& expected, const Json* actual) const {
    if (isAbsence(expected) || !actual) return isAbsence(expected) && !actual;
    if (actual->kind != Kind::Number)
        return !isRange(expected) && expected.kind == actual->kind && expected.boolean == actual->boolean &&
               expected.text == actual->text;
    const double value = shownValue(*actual);
    if (isRange(expected)) return value >= leastOf(expected) && value <= mostOf(expected);
    return expected.kind == Kind::Number &&
           std::min(std::abs(expected.number - value), std::abs(expected.number - actual->number)) <= tolerance_;
}

void Matcher::matchPart(const std::string& path, const Json& expected, const Json* actual) {
    if (areBoth(Kind::Object, expected, actual)) {
        for (const JsonMember& member : expected.members) {
            const std::string inner = path.empty() ? member.key : path + "." + member.key;
            if (const Json* value = actual->find(member.key); value || isAbsence(member.value))
                matchPart(inner, member.value, value);
            else
                note(inner, &member.value, nullptr, member.value, suggestWord(member.key, keysOf(*actual)));
        }
    } else if (areBoth(Kind::Array, expected, actual)) {
        if (expected.items.size() != actual->items.size()) return note(path, &expected, actual, expected);
        for (std::size_t i = 0; i < expected.items.size(); i++)
            matchPart(format("{}[{}]", path, i), expected.items[i], &actual->items[i]);
    } else if (!fits(expected, actual)) {
        note(path, &expected, actual, expected);
    }
}

void Matcher::matchWhole(const std::string& path, const Json& expected, const Json& actual) {
    same(path, &expected, &actual, expected);
}

bool Matcher::same(const std::string& path, const Json* expected, const Json* actual, const Json& owner) {
    if (expected && areBoth(Kind::Array, *expected, actual)) return sameItems(path, *expected, *actual);
    if (expected && areBoth(Kind::Object, *expected, actual)) return sameMembers(path, *expected, *actual);
    if (expected && fits(*expected, actual)) return true;
    note(path, expected, actual, expected && actual ? *expected : owner);
    return false;
}

bool Matcher::sameItems(const std::string& path, const Json& expected, const Json& actual) {
    const auto at = [](const Json& list, std::size_t i) { return i < list.items.size() ? &list.items[i] : nullptr; };
    for (std::size_t i = 0; i < std::max(expected.items.size(), actual.items.size()); i++)
        if (!same(format("{}[{}]", path, i), at(expected, i), at(actual, i), expected)) return false;
    return true;
}

bool Matcher::sameMembers(const std::string& path, const Json& expected, const Json& actual) {
    const auto agrees = [&](const JsonMember& member) {
        return same(path + "." + member.key, expected.find(member.key), actual.find(member.key), expected);
    };
    const auto wasExpected = [&](const JsonMember& member) { return expected.find(member.key) || agrees(member); };
    return std::ranges::all_of(expected.members, agrees) && std::ranges::all_of(actual.members, wasExpected);
}

void Matcher::note(const std::string& path, const Json* expected, const Json* actual, const Json& place,
                   std::string hint) {
    found_.push_back({.tick = tick_,
                      .path = path,
                      .expected = expected && !isAbsence(*expected) ? std::optional(*expected) : std::nullopt,
                      .actual = actual ? std::optional(asShown(*actual)) : std::nullopt,
                      .where = file_.locate(place.offset, place.size),
                      .hint = std::move(hint)});
}

} // namespace rondo::sim
