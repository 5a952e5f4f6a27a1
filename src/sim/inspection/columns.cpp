#include "columns.hpp"

#include "why/fields.hpp"

#include <rondo/core/json_making.hpp>

#include <algorithm>
#include <limits>

namespace rondo::sim {
namespace {

using Kind = Property::Kind;
using Role = ComponentDef::Role;

constexpr std::string_view kChannels = "rgba";

struct Range {
    std::string_view field;
    double least, most;
};

/// For the engine's fields of these names, whichever component has them.
constexpr std::array kRanges = std::to_array<Range>({
    {"width", 1e-4, 1e12},
    {"height", 1e-4, 1e12},
    {"depth", 1e-4, 1e12},
    {"size", 1e-4, 1e12},
    {"range", 1e-4, 1e12},
    {"scale", 1e-4, 1e9},
    {"metalness", 0, 1},
    {"roughness", 0, 1},
    {"alphaCutoff", 0, 1},
    {"opacity", 0, 1},
    {"fov", 1, 179},
    {"innerAngle", 0, 90},
    {"outerAngle", 0, 90},
    {"intensity", 0, 1e6},
    {"ambientIntensity", 0, 100},
    {"emissiveIntensity", 0, 1000},
    {"exposure", 0, 1000},
    {"emissiveFactor", 0, 1000},
    {"density", 0, 1000},
    {"bloom", 0, 100},
});

/// The name of the colour whose channels are the engine's fields from `index` on, or nothing.
std::string_view colorAt(const ComponentDef& definition, std::size_t index) {
    const std::string_view first = definition.fields[index].name, name = first.substr(0, first.size() - 1);
    const bool isColor = definition.role == Role::Engine && first.ends_with('R') &&
                         index + 3 < definition.fields.size() &&
                         definition.fields[index + 3].name == format("{}A", name);
    return isColor ? name : "";
}

Property propertyOfField(const World& world, const FieldDef& field, FieldValue stored) {
    if (const auto choice = stored.as<std::uint8_t>(); choice < field.choices.size())
        return {field.name, Kind::Choice, jsonText(field.choices[choice]), {}, field.choices};
    return visitFieldType(field.type, [&]<class T>(T) -> Property {
        const T value = stored.as<T>();
        if constexpr (std::is_same_v<T, Entity>) {
            return {.name = field.name,
                    .kind = Kind::Text,
                    .value = jsonText(world.alive(value) ? world.label(value) : ""),
                    .note = "an entity's id, or nothing"};
        } else if constexpr (std::is_same_v<T, TextId>) {
            return {field.name, Kind::Text, jsonText(world.texts()[value])};
        } else if constexpr (std::is_same_v<T, bool>) {
            return {field.name, Kind::Flag, jsonFlag(value)};
        } else {
            return {.name = field.name,
                    .kind = std::is_integral_v<T> ? Kind::Whole : Kind::Number,
                    .value = jsonNumber(value),
                    .least = static_cast<double>(std::numeric_limits<T>::lowest()),
                    .most = static_cast<double>(std::numeric_limits<T>::max())};
        }
    });
}

/// The engine trusts its own handles, paths and indices, which only it may write.
void restrictToEngine(Property& property, const FieldDef& field) {
    const bool isIndex = property.kind == Kind::Whole && property.least == 0;
    if (isIndex || (property.kind == Kind::Text && field.name != "text") || field.name == "byNodes") {
        property.kind = Kind::Fixed;
        property.note.clear();
    }
    if (property.kind != Kind::Number) return;
    const auto* range = std::ranges::find(kRanges, field.name, &Range::field);
    // Where zero is the default, it stands for "not given".
    const bool mayBeZero = field.initial == FieldValue();
    property.least = range == kRanges.end() ? -1e12 : mayBeZero ? 0 : range->least;
    property.most = range == kRanges.end() ? 1e12 : range->most;
}

Property propertyOfComponent(const World& world, Entity entity, ComponentId component) {
    const ComponentDef& definition = world.definition(component);
    const auto stored = [&](std::size_t index) { return world.get(entity, component, index); };
    Property group{definition.name};
    for (std::size_t index = 0; index < definition.fields.size(); index++) {
        const FieldDef& field = definition.fields[index];
        if (const std::string_view name = colorAt(definition, index); !name.empty()) {
            Property color{.name = std::string(name), .kind = Kind::Color, .least = 0, .most = 1e6};
            for (std::size_t i = 0; i < kChannels.size(); i++)
                memberAt(color.value, kChannels.substr(i, 1)) = jsonNumber(stored(index + i).as<float>());
            group.children.push_back(std::move(color));
            index += kChannels.size() - 1;
        } else if (!definition.isPresenceFlag(index)) {
            Property& property = group.children.emplace_back(propertyOfField(world, field, stored(index)));
            if (field.isOptional && !stored(index + 1).as<bool>()) property.note = "absent";
            if (definition.role == Role::Engine) restrictToEngine(property, field);
        }
    }
    return group;
}

std::vector<ComponentId> componentsOf(const World& world, Entity entity, Role role) {
    std::vector<ComponentId> components;
    for (std::size_t index = 0; index < world.definitions().size(); index++) {
        const auto component = static_cast<ComponentId>(index);
        if (world.definition(component).role == role && world.has(entity, component)) components.push_back(component);
    }
    return components;
}

Result<FieldValue> readField(World& world, const FieldDef& field, const Json& value) {
    if (!field.choices.empty())
        return FieldValue(
            static_cast<std::uint8_t>(std::ranges::find(field.choices, value.text) - field.choices.begin()));
    if (field.type == FieldType::Bool) return FieldValue(value.boolean);
    if (field.type == FieldType::Text) return FieldValue(world.texts().intern(value.text));
    if (field.type == FieldType::Entity) {
        const Entity entity = findByLabel(world, value.text);
        if (entity || value.text.empty()) return FieldValue(entity);
        return fail("edit.bad-value", format("there is no entity {}", quote(value.text)), {},
                    suggestEntity(world, value.text));
    }
    if (const std::optional<FieldValue> number = FieldValue::fromNumber(field.type, value.number)) return *number;
    return fail("edit.bad-value", format("{} does not fit in {}", value.text, nameOf(field.type)));
}

} // namespace

std::vector<Property> componentProperties(const World& world, Entity entity, Role role) {
    std::vector<Property> groups;
    for (const ComponentId component : componentsOf(world, entity, role))
        groups.push_back(propertyOfComponent(world, entity, component));
    return groups;
}

Status editComponent(World& world, Entity entity, Role role, Path path, const Json& value) {
    const std::vector<ComponentId> components = componentsOf(world, entity, role);
    const ComponentId component =
        *std::ranges::find(components, path[0], [&](ComponentId each) { return world.definition(each).name; });
    const ComponentDef& definition = world.definition(component);
    const std::optional<std::size_t> index = definition.findField(path[1]);
    if (!index) {
        const std::size_t red = definition.findField(path[1] + "R").value();
        for (std::size_t i = 0; i < kChannels.size(); i++)
            world.set(entity, component, red + i, FieldValue(static_cast<float>(partOf(value, i))));
        return {};
    }
    Result<FieldValue> stored = readField(world, definition.fields[*index], value);
    RONDO_TRY(stored);
    world.set(entity, component, *index, *stored);
    if (definition.fields[*index].isOptional) world.set(entity, component, *index + 1, FieldValue(true));
    return {};
}

} // namespace rondo::sim
