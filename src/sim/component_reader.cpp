#include "component_reader.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

/// Reads the digits where it can, since a double does not hold every 64-bit integer.
template <class T>
std::optional<FieldValue> readInteger(const Json& json, FieldType type) {
    T exact{};
    const char* end = json.text.data() + json.text.size();
    const auto [stop, error] = std::from_chars(json.text.data(), end, exact);
    if (stop != end) return FieldValue::fromNumber(type, json.number);
    return error == std::errc() ? std::optional(FieldValue(exact)) : std::nullopt;
}

class ComponentReader {
public:
    ComponentReader(const Game& game, const World& world, Diagnostics& diagnostics)
        : game_(game), world_(world), diagnostics_(diagnostics) {}

    std::optional<GivenComponent> read(const JsonMember& given) {
        const auto id = world_.findComponent(given.key);
        if (!id) {
            const std::vector<std::string_view> names = world_.componentNames();
            diagnostics_.error("game.unknown-component", format("no system declares a component {}", quote(given.key)),
                               game_.locateKey(given),
                               names.size() > 1 ? suggestWord(given.key, names)
                                                : "list the .drs file that declares it under 'systems'");
            return std::nullopt;
        }
        GivenComponent component{*id};
        const ComponentDef& definition = world_.definition(*id);
        for (const JsonMember& member : given.value.members) {
            if (const auto index = definition.findField(member.key)) {
                addField(component, *index, member.value);
            } else if (!overwhelmed()) {
                diagnostics_.error("game.unknown-field",
                                   format("{} has no field {}", definition.name, quote(member.key)),
                                   game_.locateKey(member), suggestWord(member.key, definition.fieldNames()));
            }
        }
        return component;
    }

private:
    /// More errors would not be shown, and each costs a search for what was meant.
    [[nodiscard]] bool overwhelmed() const { return diagnostics_.errorCount() >= 50; }

    void report(const Json& value, std::string message, std::string hint = {}) {
        if (!overwhelmed())
            diagnostics_.error("game.bad-value", std::move(message), game_.locate(value), std::move(hint));
    }

    void addField(GivenComponent& component, std::size_t index, const Json& json) {
        const ComponentDef& definition = world_.definition(component.id);
        const FieldDef& field = definition.fields[index];
        const bool isAbsent = field.isOptional && json.kind == Kind::Null;
        const bool isNamed =
            json.kind == Kind::String && (field.type == FieldType::Text || field.type == FieldType::Entity);
        component.fields.push_back({index, field.type, isAbsent ? FieldValue() : readField(json, definition, field),
                                    isNamed ? &json : nullptr});
        if (field.isOptional) component.fields.push_back({index + 1, FieldType::Bool, FieldValue(!isAbsent)});
    }

    FieldValue readVariant(const Json& json, const ComponentDef& component, const FieldDef& field) {
        const bool isName = json.kind == Kind::String;
        const std::vector<std::string_view> names(field.choices.begin(), field.choices.end());
        if (const auto found = std::ranges::find(names, json.text); isName && found != names.end())
            return FieldValue(static_cast<std::uint8_t>(found - names.begin()));
        report(json, format("{}.{} is an enum, so it must be the name of a variant", component.name, field.name),
               suggestWord(isName ? json.text : std::string_view(), names));
        return field.initial;
    }

    FieldValue readField(const Json& json, const ComponentDef& component, const FieldDef& field) {
        if (!field.choices.empty()) return readVariant(json, component, field);
        std::string wanted;
        const auto value = visitFieldType(field.type, [&]<class T>(T) -> std::optional<FieldValue> {
            if constexpr (std::is_same_v<T, bool>) {
                if (json.kind == Kind::Boolean) return FieldValue(json.boolean);
                wanted = "true or false";
            } else if constexpr (std::is_same_v<T, TextId>) {
                if (json.kind == Kind::String) return FieldValue();
                wanted = "a string";
            } else if constexpr (std::is_same_v<T, Entity>) {
                if (json.kind == Kind::String || json.kind == Kind::Null) return FieldValue();
                wanted = "an entity's id, or null";
            } else if constexpr (std::is_floating_point_v<T>) {
                if (json.kind == Kind::Number && std::abs(json.number) <= std::numeric_limits<T>::max())
                    return FieldValue(static_cast<T>(json.number));
                wanted = json.kind == Kind::Number ? format("within ±{}", std::numeric_limits<T>::max()) : "a number";
            } else {
                if (const auto whole = json.kind == Kind::Number ? readInteger<T>(json, field.type) : std::nullopt)
                    return whole;
                wanted = format("a whole number from {} to {}", +std::numeric_limits<T>::min(),
                                +std::numeric_limits<T>::max());
            }
            return std::nullopt;
        });
        if (!value) {
            report(json, format("{}.{} is of type {}{}, so it must be {}", component.name, field.name,
                                nameOf(field.type), field.isOptional ? "?" : "", wanted));
        }
        return value.value_or(field.initial);
    }

    const Game& game_;
    const World& world_;
    Diagnostics& diagnostics_;
};

} // namespace

void GivenComponent::giveTo(World& world, Entity entity, const std::function<Entity(const Json& id)>& find) const {
    world.add(entity, id);
    for (const auto& [index, type, value, name] : fields) {
        if (!name)
            world.set(entity, id, index, value);
        else if (type == FieldType::Text)
            world.set(entity, id, index, FieldValue(world.texts().intern(name->text)));
        else
            world.set(entity, id, index, FieldValue(find(*name)));
    }
}

std::optional<GivenComponent> readComponent(const Game& game, const World& world, const JsonMember& given,
                                            Diagnostics& diagnostics) {
    return ComponentReader(game, world, diagnostics).read(given);
}

} // namespace rondo::sim
