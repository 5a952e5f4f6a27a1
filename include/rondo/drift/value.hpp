// A DriftScript value that C++ owns: a copy, which stays good whatever the program does next.
//
//     ScriptValue tank = ScriptValue::Record{"Tank", {{"litres", 12.5}, {"order", ScriptValue::variant("Drive", 3)}}};
//     tank["litres"] = 40;
//     const double litres = tank["litres"].as<double>().value();
#pragma once

#include <rondo/world/entity.hpp>

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace rondo::drift {

/// An option is `none`, which is the default, or else its value. `some(none)` is the variant "some".
class ScriptValue {
public:
    using List = std::vector<ScriptValue>;
    using Fields = std::vector<std::pair<std::string, ScriptValue>>;
    struct Record {
        std::string type; ///< If empty, the one that is expected.
        Fields fields;    ///< Those that are left out take their defaults.

        bool operator==(const Record& other) const;
    };
    /// Of an enum, or "Ok" or "Err". Its name alone, as a string, will do for one without a payload.
    struct Variant {
        std::string name;
        List payload; ///< One value at most.

        bool operator==(const Variant& other) const;
    };

    ScriptValue() = default;
    // NOLINTBEGIN(*-explicit-constructor, *-explicit-conversions): arguments are written as plain values
    template <class T>
        requires std::is_arithmetic_v<T>
    ScriptValue(T number) {
        if constexpr (std::is_same_v<T, bool>)
            held_ = number;
        else if constexpr (std::is_floating_point_v<T>)
            held_ = static_cast<double>(number);
        else if (std::in_range<std::int64_t>(number))
            held_ = static_cast<std::int64_t>(number);
        else
            held_ = static_cast<std::uint64_t>(number);
    }
    ScriptValue(const char* text) : held_(std::string(text)) {}
    ScriptValue(std::string_view text) : held_(std::string(text)) {}
    ScriptValue(std::string text) : held_(std::move(text)) {}
    ScriptValue(Entity entity) : held_(entity) {}
    ScriptValue(List list) : held_(std::move(list)) {}
    ScriptValue(Record record) : held_(std::move(record)) {}
    ScriptValue(Variant variant) : held_(std::move(variant)) {}
    // NOLINTEND(*-explicit-constructor, *-explicit-conversions)

    [[nodiscard]] static ScriptValue variant(std::string name);
    [[nodiscard]] static ScriptValue variant(std::string name, ScriptValue payload);

    [[nodiscard]] bool isNone() const { return held_.index() == 0; }
    /// The `bool`, `std::string`, `Entity`, `List`, `Record` or `Variant` that it holds, or null.
    template <class T>
    [[nodiscard]] const T* get() const {
        return std::get_if<T>(&held_);
    }
    /// Any number as a `float` or `double`; as an integer, only a whole number that fits.
    template <class T>
        requires std::is_arithmetic_v<T> && (!std::is_same_v<T, bool>)
    [[nodiscard]] std::optional<T> as() const {
        const auto convert = [](auto number) {
            if constexpr (std::is_integral_v<T>)
                if (!std::in_range<T>(number)) return std::optional<T>();
            return std::optional(static_cast<T>(number));
        };
        if (const auto* whole = get<std::int64_t>()) return convert(*whole);
        if (const auto* large = get<std::uint64_t>()) return convert(*large);
        const auto* real = get<double>();
        if (!real) return std::nullopt;
        if constexpr (std::is_floating_point_v<T>)
            return static_cast<T>(*real);
        else
            return wholeNumber(*real).template as<T>();
    }

    /// A record's field, or `none`.
    [[nodiscard]] const ScriptValue& operator[](std::string_view field) const;
    /// Adds the field if need be, and makes a record of what is not one.
    [[nodiscard]] ScriptValue& operator[](std::string_view field);

    /// Much as a program would write it: `Tank { litres: 40, order: Drive(3) }`.
    [[nodiscard]] std::string show() const;
    /// Numbers are equal by value, whatever their types.
    [[nodiscard]] bool operator==(const ScriptValue& other) const;

private:
    /// `none` if no integer equals it.
    [[nodiscard]] static ScriptValue wholeNumber(double number);

    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, Entity, List, Record, Variant>
        held_;
};

} // namespace rondo::drift
