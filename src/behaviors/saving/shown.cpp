#include "shown.hpp"

#include "presentation/graph.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::behaviors {
namespace {

constexpr std::string_view kGraphPrefix = "animationGraph:";

/// Calls `visit(component, definition)` for the hidden components that hold looks and animation.
void forEachLook(const World& world, auto&& visit) {
    for (std::size_t index = 0; index < world.definitions().size(); index++) {
        const ComponentDef& definition = world.definitions()[index];
        const std::string& name = definition.name;
        if (definition.role == ComponentDef::Role::Hidden &&
            (name == "visual" || name == "clip" || name.starts_with(kGraphPrefix)))
            visit(static_cast<ComponentId>(index), definition);
    }
}

/// A graph's fields are its parameters, and then for each layer its state, its previous state, and times. Calls
/// `visit(field, name, states)`, with `states` null unless the field holds one of them.
void forEachGraphField(const ComponentDef& graph, auto&& visit) {
    const std::vector<std::string>* states = nullptr;
    for (std::size_t index = 0, layers = 0; index < graph.fields.size(); index++) {
        const FieldDef& field = graph.fields[index];
        if (!field.choices.empty()) {
            states = &field.choices;
            layers++;
        }
        visit(index, layers == 0 ? field.name : format("layer {} {}", layers, field.name),
              field.type == FieldType::U8 ? states : nullptr);
    }
}

void storeGraph(SaveWriter& out, Entity entity, ComponentId component, const ComponentDef& graph) {
    forEachGraphField(graph, [&](std::size_t field, const std::string& name, const std::vector<std::string>* states) {
        const FieldValue value = out.world.get(entity, component, field);
        if (!states) return out.field(name, graph.fields[field].type, value);
        if (value.as<std::uint8_t>() != Graph::kNoState) out.field(name, (*states)[value.as<std::uint8_t>()]);
    });
}

void resumeGraph(SaveReader& in, Entity entity, ComponentId component, const ComponentDef& graph) {
    forEachGraphField(graph, [&](std::size_t field, const std::string& name, const std::vector<std::string>* states) {
        const Json* saved = in.find(name);
        const FieldType type = graph.fields[field].type;
        if (!saved) return;
        if (states) {
            if (const auto state = std::ranges::find(*states, saved->text); state != states->end())
                in.world.set(entity, component, field, FieldValue(static_cast<std::uint8_t>(state - states->begin())));
        } else if ((saved->kind == Json::Kind::Boolean) == (type == FieldType::Bool)) {
            in.world.set(entity, component, field, in.read(name, type).value_or(FieldValue()));
        }
    });
}

} // namespace

void storeLooks(SaveWriter& out, Entity entity) {
    forEachLook(out.world, [&](ComponentId component, const ComponentDef& definition) {
        if (!out.world.has(entity, component)) return;
        out.object(definition.name, [&] {
            if (definition.name.starts_with(kGraphPrefix))
                storeGraph(out, entity, component, definition);
            else
                storeFields(out, entity, component);
        });
    });
}

void resumeLooks(SaveReader& in, const Presentation& presentation, Entity entity) {
    forEachLook(in.world, [&](ComponentId component, const ComponentDef& definition) {
        in.object(definition.name, [&] {
            if (definition.name.starts_with(kGraphPrefix)) {
                if (in.world.has(entity, component)) resumeGraph(in, entity, component, definition);
            } else if (definition.name != "clip" || presentation.checkClip(entity, in.get<std::string>("name"))) {
                resumeFields(in, entity, component);
            }
        });
    });
}

} // namespace rondo::behaviors
