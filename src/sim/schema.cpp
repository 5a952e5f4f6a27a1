#include "schema.hpp"

#include "json_access.hpp"

#include <rondo/core/characters.hpp>
#include <rondo/core/color.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::sim {

std::string_view schemaFile(std::string_view path);

namespace {

using Kind = Json::Kind;

bool hasType(const Json& value, std::string_view type) {
    switch (value.kind) {
    case Kind::Null: return type == "null";
    case Kind::Boolean: return type == "boolean";
    case Kind::Number: return type == "number" || (type == "integer" && value.number == std::trunc(value.number));
    case Kind::String: return type == "string";
    case Kind::Array: return type == "array";
    case Kind::Object: break;
    }
    return type == "object";
}

/// `type` is one name or a list of them.
std::span<const Json> typesOf(const Json& rule) {
    const Json* type = rule.find("type");
    if (!type) return {};
    return type->kind == Kind::Array ? std::span(type->items) : std::span(type, 1);
}

bool withinBounds(const Json& value, const Json& rule) {
    const auto bound = [&](std::string_view key, double none) { return numberAt<double>(rule, key).value_or(none); };
    const auto count =
        static_cast<double>(value.kind == Kind::Array ? value.items.size() : countCharacters(value.text));
    switch (value.kind) {
    case Kind::Number:
        return value.number >= bound("minimum", -HUGE_VAL) && value.number > bound("exclusiveMinimum", -HUGE_VAL) &&
               value.number <= bound("maximum", HUGE_VAL);
    case Kind::Array: return count >= bound("minItems", 0) && count <= bound("maxItems", HUGE_VAL);
    case Kind::String:
        return count >= bound("minLength", 0) && count <= bound("maxLength", HUGE_VAL) &&
               (child(rule, "format").text != "color-hex" || Color::parse(value.text));
    default: return true;
    }
}

bool fits(const Json& value, const Json& rule) {
    const auto types = typesOf(rule);
    const auto& choices = child(rule, "enum").items;
    const auto isValue = [&](const Json& choice) { return choice.kind == value.kind && choice.dump() == value.dump(); };
    return (types.empty() || std::ranges::any_of(types, [&](const Json& type) { return hasType(value, type.text); })) &&
           (choices.empty() || std::ranges::any_of(choices, isValue)) && withinBounds(value, rule);
}

std::string expectation(const Json& rule) {
    if (const Json* phrase = rule.find("x-expected")) return phrase->text;
    std::string text;
    for (const Json& choice : child(rule, "enum").items) text += (text.empty() ? "one of " : ", ") + choice.dump();
    for (const Json& type : typesOf(rule)) {
        if (!text.empty()) text += " or ";
        if (type.text == "boolean")
            text += "true or false";
        else if (type.text == "integer")
            text += "a whole number";
        else
            text += (type.text == "array" || type.text == "object" ? "an " : "a ") + type.text;
    }
    if (const Json* least = rule.find("minimum"))
        text += (rule.find("maximum") ? " from " : " of at least ") + least->text;
    if (const Json* floor = rule.find("exclusiveMinimum")) text += " above " + floor->text;
    if (const Json* most = rule.find("maximum")) text += (rule.find("minimum") ? " to " : " and up to ") + most->text;
    if (const Json* most = rule.find("maxLength")) text += format(" of at most {} characters", most->text);
    if (rule.find("minLength") || rule.find("minItems")) text += " that is not empty";
    return text;
}

std::string show(const Json& value) {
    if (value.kind == Kind::Number) return value.text;
    if (value.kind == Kind::String) return "the string " + quote(value.text);
    if (value.kind == Kind::Array) return format("an array of {}", value.items.size());
    return value.kind == Kind::Object ? "an object" : value.dump();
}

bool asksForNothing(const Json& value) {
    return !value.boolean && value.text.empty() && value.items.empty() && value.members.empty();
}

class Validator {
public:
    Validator(const Json& schema, const SourceFile& file, Diagnostics& diagnostics)
        : definitions_(child(schema, "$defs")), file_(file), diagnostics_(diagnostics) {}

    /// `subject` says what the value is, for messages.
    void check(const Json& value, const Json& reference, std::string_view subject) {
        const Json& rule = resolve(reference);
        if (!fits(value, rule)) {
            return report(Severity::Error, "game.bad-value", value.offset, value.size,
                          format("{} must be {}, not {}", subject, expectation(rule), show(value)),
                          hintFor(value, rule));
        }
        if (const Json* itemRule = rule.find("items")) {
            const std::string itemSubject = format("each item of {}", subject);
            for (const Json& item : value.items) check(item, *itemRule, itemSubject);
        }
        if (value.kind == Kind::Object) checkObject(value, rule, subject);
    }

private:
    [[nodiscard]] const Json& resolve(const Json& rule) const {
        const Json* reference = rule.find("$ref");
        return reference ? child(definitions_, reference->text.substr(reference->text.rfind('/') + 1)) : rule;
    }

    static std::string hintFor(const Json& value, const Json& rule) {
        std::vector<std::string_view> choices;
        for (const Json& choice : child(rule, "enum").items) choices.emplace_back(choice.text);
        if (value.kind == Kind::String && nearestWord(value.text, choices)) return suggestWord(value.text, choices);
        return child(rule, "x-hint").text;
    }

    void checkObject(const Json& object, const Json& rule, std::string_view subject) {
        const Json& properties = child(rule, "properties");
        const Json* others = rule.find("additionalProperties");
        std::vector<std::string_view> known, misspelt;
        for (const JsonMember& member : object.members) {
            const Json* memberRule = properties.find(member.key);
            if (!memberRule && others && others->kind == Kind::Object) memberRule = others;
            if (memberRule) {
                checkMember(member, *memberRule);
            } else if (others) {
                if (known.empty()) known = keysOf(properties);
                misspelt.push_back(nearestWord(member.key, known).value_or(""));
                report(Severity::Error, "game.unknown-key", member.keyOffset, member.keySize,
                       format("unknown key {}", quote(member.key)), suggestWord(member.key, known));
            }
        }
        for (const Json& key : child(rule, "required").items) {
            if (object.find(key.text) || std::ranges::contains(misspelt, key.text)) continue;
            report(Severity::Error, "game.missing-key", object.offset, 1,
                   format("{} needs the key {}", subject, quote(key.text)));
        }
    }

    void checkMember(const JsonMember& member, const Json& reference) {
        const std::string& status = child(resolve(reference), "x-status").text;
        if (status.empty() || status == "kept") check(member.value, reference, quote(member.key));
        if (status.empty() || asksForNothing(member.value) || std::ranges::contains(warned_, member.key)) return;
        warned_.emplace_back(member.key);
        report(Severity::Warning, "game.not-drawn", member.keyOffset, member.keySize,
               format("Rondo does not present {}, {}", quote(member.key),
                      status == "kept" ? "though scripts can change it and snapshots show it" : "and ignores it"));
    }

    void report(Severity severity, const char* code, std::size_t offset, std::size_t size, std::string message,
                std::string hint = {}) {
        diagnostics_.add({code, std::move(message), file_.locate(offset, size), std::move(hint), severity});
    }

    const Json& definitions_;
    const SourceFile& file_;
    Diagnostics& diagnostics_;
    std::vector<std::string_view> warned_;
};

} // namespace

bool validate(const Json& document, std::string_view schemaName, std::string_view subject, const SourceFile& file,
              Diagnostics& diagnostics) {
    const Json schema = parseJson(schemaFile(schemaName)).value();
    const std::size_t errorsBefore = diagnostics.errorCount();
    Validator(schema, file, diagnostics).check(document, schema, subject);
    return diagnostics.errorCount() == errorsBefore;
}

} // namespace rondo::sim
