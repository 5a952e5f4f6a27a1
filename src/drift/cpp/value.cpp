#include <rondo/drift/value.hpp>

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::drift {
namespace {

struct Shower {
    std::string operator()(std::monostate) const { return "none"; }
    std::string operator()(const std::string& text) const { return format("\"{}\"", text); }
    std::string operator()(Entity entity) const { return format("Entity({})", entity.number()); }
    std::string operator()(const ScriptValue::List& list) const { return format("[{}]", join(list)); }
    std::string operator()(const ScriptValue::Variant& variant) const {
        return variant.payload.empty() ? variant.name : format("{}({})", variant.name, join(variant.payload));
    }
    std::string operator()(const ScriptValue::Record& record) const {
        std::string text;
        for (const auto& [name, value] : record.fields)
            text += format("{}{}: {}", text.empty() ? " " : ", ", name, value.show());
        return format("{}{}{{{} }}", record.type, record.type.empty() ? "" : " ", text);
    }
    template <class Number>
    std::string operator()(const Number& number) const {
        return format("{}", number);
    }

    static std::string join(const ScriptValue::List& list) {
        std::string text;
        for (const ScriptValue& item : list) text += (text.empty() ? "" : ", ") + item.show();
        return text;
    }
};

auto* findField(auto& record, std::string_view name) {
    const auto found = std::ranges::find(record.fields, name, &ScriptValue::Fields::value_type::first);
    return found == record.fields.end() ? nullptr : &found->second;
}

} // namespace

ScriptValue ScriptValue::variant(std::string name) {
    return Variant{std::move(name)};
}

ScriptValue ScriptValue::variant(std::string name, ScriptValue payload) {
    Variant made{std::move(name)};
    made.payload.push_back(std::move(payload));
    return made;
}

ScriptValue ScriptValue::wholeNumber(double number) {
    if (number != std::trunc(number) || number < -0x1p63 || number >= 0x1p64) return {};
    if (number < 0) return static_cast<std::int64_t>(number);
    return static_cast<std::uint64_t>(number);
}

const ScriptValue& ScriptValue::operator[](std::string_view field) const {
    static const ScriptValue none;
    const ScriptValue* found = get<Record>() ? findField(*get<Record>(), field) : nullptr;
    return found ? *found : none;
}

ScriptValue& ScriptValue::operator[](std::string_view field) {
    Record& record = get<Record>() ? std::get<Record>(held_) : held_.emplace<Record>(Record{});
    ScriptValue* found = findField(record, field);
    return found ? *found : record.fields.emplace_back(field, ScriptValue()).second;
}

std::string ScriptValue::show() const {
    return std::visit(Shower{}, held_);
}

// Not in the header, where they would need a `ScriptValue` before it is complete.
bool ScriptValue::Record::operator==(const Record& other) const = default;
bool ScriptValue::Variant::operator==(const Variant& other) const = default;

bool ScriptValue::operator==(const ScriptValue& other) const {
    if (held_.index() == other.held_.index()) return held_ == other.held_;
    if (other.get<double>()) return other == *this;
    return get<double>() && !other.isNone() && wholeNumber(*get<double>()).held_ == other.held_;
}

} // namespace rondo::drift
