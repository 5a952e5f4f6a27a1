// The components that systems declare.
#include "bindings.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::scripts {
namespace {

constexpr std::size_t kMaxText = 64 << 10;
constexpr std::uint64_t kMoveWork = 10, kResultWork = 4, kNamesWork = 200;

ComponentId componentAt(const Call& call, std::size_t argument) {
    return static_cast<ComponentId>(call.place(argument));
}

/// Scripts number the fields that they can name, and so pass over the flags of options.
std::size_t columnOf(const ComponentDef& definition, std::size_t field) {
    std::size_t column = 0;
    while (field-- > 0) column += definition.fields[column].isOptional ? 2 : 1;
    return column;
}

JSValue listOf(const Call& call, std::span<const std::string_view> words) {
    ArrayBuilder list(call.context);
    for (const std::string_view word : words)
        if (!list.push(js::newString(call.context, word))) return JS_EXCEPTION;
    return list.finish();
}

JSValue componentNames(const Call& call) {
    return call.charge(kNamesWork) ? listOf(call, call.world().componentNames()) : JS_EXCEPTION;
}

JSValue componentId(const Call& call) {
    const js::Text name(call.context, call[0]);
    if (!name || !call.charge(kMoveWork)) return JS_EXCEPTION;
    const std::optional<ComponentId> component = call.world().findComponent(name.view());
    return component ? JS_NewInt32(call.context, std::to_underlying(*component)) : JS_UNDEFINED;
}

JSValue fieldNames(const Call& call) {
    return listOf(call, call.world().definition(componentAt(call, 0)).fieldNames());
}

JSValue hasComponent(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    return data ? JS_NewBool(call.context, call.world().has(data->entity, componentAt(call, 1))) : JS_EXCEPTION;
}

JSValue setComponent(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(kMoveWork)) return JS_EXCEPTION;
    if (call.flag(2))
        call.world().add(data->entity, componentAt(call, 1));
    else
        call.world().remove(data->entity, componentAt(call, 1));
    return JS_UNDEFINED;
}

/// (entity, component, field): undefined once the component is gone.
JSValue getField(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const ComponentId component = componentAt(call, 1);
    if (!call.world().has(data->entity, component)) return JS_UNDEFINED;
    const ComponentDef& definition = call.world().definition(component);
    const std::size_t column = columnOf(definition, call.place(2));
    const FieldDef& field = definition.fields[column];
    if (field.isOptional && !call.world().get(data->entity, component, column + 1).as<bool>()) return JS_NULL;
    const FieldValue value = call.world().get(data->entity, component, column);
    if (value.as<std::uint8_t>() < field.choices.size())
        return js::newString(call.context, field.choices[value.as<std::uint8_t>()]);
    switch (field.type) {
    case FieldType::Bool: return JS_NewBool(call.context, value.as<bool>());
    case FieldType::Entity: return call.bridge.wrap(value.as<Entity>());
    case FieldType::Text: return js::newString(call.context, call.world().texts()[value.as<TextId>()]);
    default: return JS_NewFloat64(call.context, value.toNumber(field.type));
    }
}

std::optional<FieldValue> fromString(const Call& call, const FieldDef& field, std::string_view text) {
    if (field.type == FieldType::Text) return FieldValue(call.world().texts().intern(text));
    const auto choice = std::ranges::find(field.choices, text);
    if (choice == field.choices.end()) return std::nullopt;
    return FieldValue(static_cast<std::uint8_t>(choice - field.choices.begin()));
}

std::optional<FieldValue> fromOther(const FieldDef& field, JSValueConst value) {
    if (field.type == FieldType::Bool)
        return JS_IsBool(value) ? std::optional(FieldValue(JS_VALUE_GET_BOOL(value) != 0)) : std::nullopt;
    if (field.type == FieldType::Entity) {
        if (const EntityData* data = entityData(value)) return FieldValue(data->entity);
        return JS_IsNull(value) ? std::optional(FieldValue(Entity{})) : std::nullopt;
    }
    const std::optional<double> number = asNumber(value);
    if (!number || std::isnan(*number) || !field.choices.empty()) return std::nullopt;
    return FieldValue::fromNumber(field.type, *number);
}

std::string expectation(const FieldDef& field) {
    std::string choices;
    for (const std::string& choice : field.choices) choices += (choices.empty() ? "one of " : ", ") + quote(choice);
    if (!choices.empty()) return choices;
    switch (field.type) {
    case FieldType::Bool: return "true or false";
    case FieldType::Entity: return "an Entity or null";
    case FieldType::Text: return "a string";
    case FieldType::F32:
    case FieldType::F64: return "a number";
    default: return format("a whole number that fits {}", nameOf(field.type));
    }
}

/// (entity, component, field, value)
JSValue setField(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const ComponentId component = componentAt(call, 1);
    const ComponentDef& definition = call.world().definition(component);
    const std::size_t column = columnOf(definition, call.place(2));
    const FieldDef& field = definition.fields[column];
    const bool isAbsent = field.isOptional && JS_IsNull(call[3]);
    std::optional<FieldValue> value;
    if (isAbsent) {
        value.emplace();
    } else if (JS_IsString(call[3])) {
        const js::Text text(call.context, call[3]);
        if (!call.accept(text, "a text field", kMaxText)) return JS_EXCEPTION;
        value = fromString(call, field, text.view());
    } else {
        value = fromOther(field, call[3]);
    }
    if (!value) {
        const std::optional<double> number = asNumber(call[3]);
        return call.typeError(format("{}.{} must be {}{}, but this is {}", definition.name, field.name,
                                     expectation(field),
                                     field.isOptional && field.type != FieldType::Entity ? ", or null" : "",
                                     number ? js::Text(call.context, call[3]).view() : kindOf(call.context, call[3])));
    }
    call.world().set(data->entity, component, column, *value);
    if (field.isOptional) call.world().set(data->entity, component, column + 1, FieldValue(!isAbsent));
    return JS_UNDEFINED;
}

JSValue query(const Call& call) {
    Query wanted;
    for (std::size_t argument = 0; argument < call.arguments.size(); argument++)
        wanted.all.insert(componentAt(call, argument));
    if (!call.charge(call.world().tables().size() + call.world().count(wanted) * kResultWork)) return JS_EXCEPTION;
    std::vector<Entity>& entities = call.bridge.entityScratch();
    entities.clear();
    call.world().collect(wanted, entities);
    ArrayBuilder found(call.context);
    for (const Entity entity : entities)
        if (!found.push(call.bridge.wrap(entity))) return JS_EXCEPTION;
    return found.finish();
}

} // namespace

void addComponentBindings(Bindings& bindings) {
    bindings.function<componentNames>("componentNames");
    bindings.function<componentId>("componentId");
    bindings.function<fieldNames>("fieldNames");
    bindings.function<hasComponent>("hasComponent");
    bindings.function<setComponent>("setComponent");
    bindings.function<getField>("getField");
    bindings.function<setField>("setField");
    bindings.function<query>("query");
}

} // namespace rondo::scripts
