#include "graphs.hpp"

#include "clips.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/each_active.hpp>

#include <algorithm>

namespace rondo::behaviors {
namespace {

using ParameterKind = Graph::Parameter::Kind;

constexpr std::string_view kComponentPrefix = "animationGraph:";

/// The fields of one layer, which follow those of the parameters.
struct LayerCells {
    static constexpr std::size_t kCount = 5;

    Cell<std::uint8_t> state, previous;
    Cell<std::uint64_t> entered, previousEntered;
    Cell<std::uint32_t> fadeTicks;

    explicit LayerCells(std::size_t first)
        : state{first}, previous{first + 1}, entered{first + 2}, previousEntered{first + 3}, fadeTicks{first + 4} {}
    LayerCells(const Graph& graph, std::size_t layer) : LayerCells(graph.parameters.size() + layer * kCount) {}

    void enter(const Cells<World>& cells, std::uint8_t next, std::uint64_t tick, std::uint32_t ticks) const {
        cells[previous] = cells[state];
        cells[previousEntered] = cells[entered];
        cells[fadeTicks] = ticks;
        if (ticks == 0) endFade(cells);
        cells[state] = next;
        cells[entered] = tick;
    }

    void endFade(const Cells<World>& cells) const {
        cells[previous] = Graph::kNoState;
        cells[previousEntered] = cells[fadeTicks] = 0;
    }
};

double parameterValue(const Cells<World>& cells, const Graph& graph, std::size_t index) {
    return graph.parameters[index].kind == ParameterKind::Float ? cells[Cell<double>{index}] : cells[Cell<bool>{index}];
}

void describeGraph(const World& world, Entity entity, ComponentId component, Visitor& visitor) {
    const ComponentDef& definition = world.definition(component);
    const std::vector<FieldDef>& fields = definition.fields;
    const Cells cells(world, entity, component);
    visitor.beginObject("animationGraph");
    visitor.text("graphId", std::string_view(definition.name).substr(kComponentPrefix.size()));

    std::size_t field = 0;
    visitor.beginObject("parameters");
    for (; fields[field].type != FieldType::U8; field++) {
        if (fields[field].type == FieldType::Bool)
            visitor.boolean(fields[field].name, cells[Cell<bool>{field}]);
        else
            visitor.number(fields[field].name, cells[Cell<double>{field}]);
    }
    visitor.end();

    visitor.beginList("layers");
    for (; field < fields.size(); field += LayerCells::kCount) {
        const LayerCells layer(field);
        const std::vector<std::string>& names = fields[field].choices;
        visitor.beginObject({});
        visitor.text("state", names[cells[layer.state]]);
        visitor.unsignedInteger("enteredTick", cells[layer.entered]);
        if (cells[layer.previous] != Graph::kNoState) {
            visitor.text("previousState", names[cells[layer.previous]]);
            visitor.unsignedInteger("previousEnteredTick", cells[layer.previousEntered]);
            visitor.unsignedInteger("transitionTicks", cells[layer.fadeTicks]);
        }
        visitor.end();
    }
    visitor.end();
    visitor.end();
}

ComponentDef graphComponent(const Graph& graph) {
    using enum FieldType;
    ComponentDef definition{format("{}{}", kComponentPrefix, graph.id), {}, ComponentDef::Role::Hidden, describeGraph};
    std::vector<FieldDef>& fields = definition.fields;
    for (const auto& [name, kind, initial] : graph.parameters) {
        const bool isFloat = kind == ParameterKind::Float;
        fields.push_back(
            {std::string(name), isFloat ? F64 : Bool, isFloat ? FieldValue(initial) : FieldValue(initial != 0)});
    }
    for (const Graph::Layer& layer : graph.layers) {
        fields.push_back({"state", U8, FieldValue(layer.initial)});
        for (const Graph::Node& state : layer.states) fields.back().choices.emplace_back(state.name);
        fields.insert(fields.end(), {{"previous", U8, FieldValue(Graph::kNoState)},
                                     {"entered", U64},
                                     {"previousEntered", U64},
                                     {"fadeTicks", U32}});
    }
    return definition;
}

/// Returns the triggers that it used, as bits.
std::uint64_t advanceLayer(const Cells<World>& cells, const Graph& graph, std::size_t index, std::uint64_t tick) {
    const LayerCells layer(graph, index);
    const std::uint8_t state = cells[layer.state];
    const std::uint64_t elapsed = tick - std::min(tick, cells[layer.entered]);
    if (elapsed < cells[layer.fadeTicks]) return 0;
    // A fade outlasts its end by a tick, since frames are drawn between this tick and the last.
    if (elapsed > cells[layer.fadeTicks]) layer.endFade(cells);

    const auto holds = [&](const Graph::Condition& it) { return it.holds(parameterValue(cells, graph, it.parameter)); };
    for (const Graph::Transition& transition : graph.layers[index].transitions) {
        const bool leaves = transition.from == Graph::kNoState ? transition.to != state : transition.from == state;
        if (!leaves || elapsed < transition.exitTicks || !std::ranges::all_of(transition.conditions, holds)) continue;
        layer.enter(cells, transition.to, tick, transition.durationTicks);
        std::uint64_t used = 0;
        for (const Graph::Condition& condition : transition.conditions)
            if (condition.test == Graph::Test::IsSet) used |= std::uint64_t{1} << condition.parameter;
        return used;
    }
    return 0;
}

void readMotion(const Cells<World>& cells, const Graph::Node& node, const Json& animator, Motion& motion) {
    const auto at = [&](std::optional<std::size_t> index) { return index ? cells[Cell<double>{*index}] : 0; };
    motion.rate = playbackRateOf(animator) * node.speed;
    motion.loop = node.loops;
    double total = 0; // The nearest point's pull is at least a half.
    for (const Graph::Node::Point& point : node.points) {
        const double pull = node.pull(point, at(node.parameterX), at(node.parameterY));
        if (pull == 0) continue;
        const std::string_view id = child(child(animator, "clips"), point.clip->text).text;
        const auto same = std::ranges::find(motion.clips, id, &Motion::Clip::id);
        (same != motion.clips.end() ? *same : motion.clips.emplace_back(id, 0)).weight += pull;
        total += pull;
    }
    for (Motion::Clip& clip : motion.clips) clip.weight /= total;
}

const Json* firstUnmappedClip(const Graph& graph, const Json& clips) {
    for (const Graph::Layer& layer : graph.layers) {
        for (const Graph::Node& state : layer.states) {
            for (const Graph::Node::Point& point : state.points)
                if (!clips.find(point.clip->text)) return point.clip;
        }
    }
    return nullptr;
}

} // namespace

Graphs::Graphs(World& world, const Json& document, const Casting& casting, Checker& checker)
    : world_(world), casting_(casting) {
    const Json& graphs = child(document, "animationGraphs");
    if (!checker.atMost(graphs, kMostGraphs, "animation graphs")) return;
    for (const JsonMember& member : graphs.members) {
        Entry& entry = entries_.emplace_back(Graph::read(member, checker));
        entry.component = checker.define(world, graphComponent(entry.graph));
    }
    if (checker.errorCount() > 0) return;
    for (const Role& role : casting.roles()) {
        if (!role.graph) continue;
        const Graph& graph = entries_[*role.graph].graph;
        if (const Json* clip = firstUnmappedClip(graph, child(*role.animator, "clips"))) {
            checker.badValue(*role.animator, format("'clips' must have {}, which the graph {} plays", quote(clip->text),
                                                    quote(graph.id)));
        }
    }
}

void Graphs::start(Entity entity, std::uint64_t tick) {
    const auto& [graph, component] = entryOf(entity);
    if (world_.has(entity, component)) return;
    world_.add(entity, component);
    const Cells cells(world_, entity, component);
    for (std::size_t layer = 0; layer < graph.layers.size(); layer++) cells[LayerCells(graph, layer).entered] = tick;
}

void Graphs::advance(std::uint64_t tick) {
    for (const auto& [graph, component] : entries_) {
        forEachActive(world_, component, [&](Entity entity) {
            const Cells cells(world_, entity, component);
            // Every layer sees a trigger before it is used up.
            std::uint64_t used = 0;
            for (std::size_t layer = 0; layer < graph.layers.size(); layer++)
                used |= advanceLayer(cells, graph, layer, tick);
            for (; used != 0; used &= used - 1) cells[Cell<bool>(std::countr_zero(used))] = false;
        });
    }
}

Result<std::uint8_t> Graphs::findState(Entity entity, std::string_view name) const {
    const std::vector<Graph::Node>& states = entryOf(entity).graph.layers.front().states;
    auto found = std::ranges::find(states, name, &Graph::Node::name);
    if (found == states.end()) {
        found = std::ranges::find_if(
            states, [&](const Graph::Node& it) { return !it.parameterX && it.points.front().clip->text == name; });
    }
    if (found != states.end()) return found - states.begin();
    return fail("behavior.missing-reference",
                format("'clip' must be a state or a clip of the graph's first layer, not {}", quote(name)), {},
                suggestWord(name, keysOf(child(*entryOf(entity).graph.layers.front().json, "states"))));
}

void Graphs::moveTo(Entity entity, std::uint8_t state, std::uint64_t tick) {
    const auto& [graph, component] = entryOf(entity);
    const Cells cells(world_, entity, component);
    if (const LayerCells base(graph, 0); cells[base.state] != state)
        base.enter(cells, state, tick, transitionTicksOf(*casting_.roleOf(entity).animator));
}

Status Graphs::checkParameter(Entity entity, std::string_view name, bool isNumber) const {
    if (!casting_.roleOf(entity).graph)
        return fail("behavior.wrong-entity", "the entity must have an 'animator3d' with a 'graph'");
    const std::vector<Graph::Parameter>& parameters = entryOf(entity).graph.parameters;
    const auto found = std::ranges::find(parameters, name, &Graph::Parameter::name);
    if (found == parameters.end()) {
        std::vector<std::string_view> names(parameters.size());
        std::ranges::transform(parameters, names.begin(), &Graph::Parameter::name);
        return fail("behavior.missing-reference",
                    format("'name' must be a parameter of the graph, not {}", quote(name)), {},
                    suggestWord(name, names));
    }
    if (isNumber == (found->kind == ParameterKind::Float)) return {};
    return fail("behavior.bad-command", format("'value' must be {} for the parameter {}",
                                               isNumber ? "true or false" : "a number", quote(name)));
}

void Graphs::setParameter(Entity entity, std::string_view name, double value) {
    const auto& [graph, component] = entryOf(entity);
    const auto found = std::ranges::find(graph.parameters, name, &Graph::Parameter::name);
    world_.set(entity, component, found - graph.parameters.begin(),
               found->kind == ParameterKind::Float ? FieldValue(value) : FieldValue(value != 0));
}

std::span<const PoseLayer> Graphs::pose(Entity entity, std::vector<PoseLayer>& room) const {
    const auto& [graph, component] = entryOf(entity);
    const Json& animator = *casting_.roleOf(entity).animator;
    const Cells cells(world_, entity, component);
    if (room.size() < graph.layers.size()) room.resize(graph.layers.size());
    for (std::size_t index = 0; index < graph.layers.size(); index++) {
        const Graph::Layer& layer = graph.layers[index];
        const LayerCells at(graph, index);
        PoseLayer& out = room[index];
        out.current.clips.clear();
        out.previous.clips.clear();
        out.mask.clear();
        readMotion(cells, layer.states[cells[at.state]], animator, out.current);
        if (cells[at.previous] != Graph::kNoState)
            readMotion(cells, layer.states[cells[at.previous]], animator, out.previous);
        out.current.startTick = cells[at.entered];
        out.previous.startTick = cells[at.previousEntered];
        out.transitionTicks = cells[at.fadeTicks];
        out.weight = numberAt<double>(*layer.json, "weight").value_or(1);
        out.additive = child(*layer.json, "mode").text == "additive";
        for (const Json& node : child(*layer.json, "mask").items) out.mask.emplace_back(node.text);
    }
    return std::span(room).first(graph.layers.size());
}

} // namespace rondo::behaviors
