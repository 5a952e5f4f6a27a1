#include <rondo/world/component.hpp>

#include <cmath>
#include <limits>

namespace rondo {

std::string_view nameOf(FieldType type) {
    constexpr std::array kNames{"bool", "i8",  "i16", "i32", "i64",    "u8",    "u16",
                                "u32",  "u64", "f32", "f64", "Entity", "String"};
    return kNames[static_cast<std::size_t>(type)];
}

std::optional<FieldValue> FieldValue::fromNumber(FieldType type, double number) {
    return visitFieldType(type, [number]<class T>(T) -> std::optional<FieldValue> {
        if constexpr (std::is_floating_point_v<T>) {
            return FieldValue(static_cast<T>(number));
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            using Limits = std::numeric_limits<T>;
            const double pastMax = std::ldexp(1.0, Limits::digits);
            if (number >= static_cast<double>(Limits::min()) && number < pastMax && number == std::trunc(number))
                return FieldValue(static_cast<T>(number));
        }
        return std::nullopt;
    });
}

double FieldValue::toNumber(FieldType type) const {
    return visitFieldType(type, [this]<class T>(T) -> double {
        if constexpr (std::is_same_v<T, Entity>)
            return static_cast<double>(as<Entity>().number());
        else if constexpr (std::is_same_v<T, TextId>)
            return 0;
        else
            return static_cast<double>(as<T>());
    });
}

std::optional<std::size_t> ComponentDef::findField(std::string_view fieldName) const {
    for (std::size_t index = 0; index < fields.size(); index++)
        if (fields[index].name == fieldName && !isPresenceFlag(index)) return index;
    return std::nullopt;
}

std::vector<std::string_view> ComponentDef::fieldNames() const {
    std::vector<std::string_view> names;
    names.reserve(fields.size());
    for (std::size_t index = 0; index < fields.size(); index++)
        if (!isPresenceFlag(index)) names.emplace_back(fields[index].name);
    return names;
}

} // namespace rondo
