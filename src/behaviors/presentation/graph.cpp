#include "graph.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace rondo::behaviors {
namespace {

using ParameterKind = Graph::Parameter::Kind;
using Point = Graph::Node::Point;

constexpr std::array kParameterKinds =
    std::to_array<KindKeys>({{"float", "", "default"}, {"bool", "", "default"}, {"trigger"}});
constexpr std::array kMotions = std::to_array<KindKeys>(
    {{"clip", "clip"}, {"blend1d", "parameter points"}, {"blend2d", "parameterX parameterY points"}});
constexpr std::array<std::string_view, 9> kTestNames{"gt", "gte", "lt", "lte", "eq", "neq", "true", "false", "set"};

class GraphReader {
public:
    GraphReader(const Json& json, Graph& graph, Checker& checker) : json_(json), graph_(graph), checker_(checker) {}

    void read() {
        const Json &parameters = child(json_, "parameters"), &layers = child(json_, "layers");
        if (!checker_.atMost(parameters, Graph::kMostParameters, "parameters")) return;
        for (const JsonMember& parameter : parameters.members) graph_.parameters.push_back(readParameter(parameter));
        std::vector<std::string_view> ids;
        checker_.distinctIds(layers, "layers", ids);
        for (const Json& layer : layers.items) graph_.layers.push_back(readLayer(layer));
    }

private:
    Graph::Parameter readParameter(const JsonMember& member) {
        const std::string_view name = child(member.value, "kind").text;
        const auto kind = static_cast<ParameterKind>(std::ranges::find(kParameterKinds, name, &KindKeys::kind) -
                                                     kParameterKinds.begin());
        const bool isFloat = kind == ParameterKind::Float;
        const Json* initial = member.value.find("default");
        if (!checker_.keysOfKind(member.value, kParameterKinds) || !initial) return {member.key, kind};
        if (isFloat != (initial->kind == Json::Kind::Number))
            checker_.badValue(*initial,
                              format("a {}'s 'default' must be {}", name, isFloat ? "a number" : "true or false"));
        return {member.key, kind, isFloat ? initial->number : initial->boolean};
    }

    std::size_t findParameter(const Json& name, ParameterKind wanted) {
        const std::size_t errors = checker_.errorCount();
        const std::size_t index = checker_.indexOf(name, child(json_, "parameters"), "parameter");
        if (checker_.errorCount() == errors && graph_.parameters[index].kind != wanted) {
            checker_.badValue(name, format("the parameter {} must be a {} to be used here", quote(name.text),
                                           kParameterKinds[std::to_underlying(wanted)].kind));
        }
        return index;
    }

    Graph::Layer readLayer(const Json& json) {
        Graph::Layer layer{&json};
        const Json& states = child(json, "states");
        if (!checker_.atMost(states, Graph::kMostStates, "states in a layer")) return layer;
        const auto findState = [&](const Json& name) -> std::uint8_t {
            return checker_.indexOf(name, states, "state");
        };

        for (const JsonMember& state : states.members) layer.states.push_back(readNode(state));
        layer.initial = findState(child(json, "initialState"));
        for (const Json& given : child(json, "transitions").items) {
            const Json& from = child(given, "from");
            layer.transitions.push_back({from.text == "*" ? Graph::kNoState : findState(from),
                                         findState(child(given, "to")),
                                         numberAt<std::uint32_t>(given, "exitTicks").value_or(0),
                                         numberAt<std::uint32_t>(given, "durationTicks").value_or(6)});
            for (const Json& condition : child(given, "conditions").items)
                layer.transitions.back().conditions.push_back(readCondition(condition));
        }
        return layer;
    }

    Graph::Condition readCondition(const Json& json) {
        const auto test =
            static_cast<Graph::Test>(std::ranges::find(kTestNames, child(json, "op").text) - kTestNames.begin());
        const ParameterKind wanted = test == Graph::Test::IsSet   ? ParameterKind::Trigger
                                     : test < Graph::Test::IsTrue ? ParameterKind::Float
                                                                  : ParameterKind::Bool;
        return {findParameter(child(json, "parameter"), wanted), test, child(json, "value").number};
    }

    Graph::Node readNode(const JsonMember& member) {
        Graph::Node node{.name = member.key,
                         .speed = numberAt<double>(member.value, "speed").value_or(1),
                         .loops = booleanAt(member.value, "loop", true)};
        const Json& motion = child(member.value, "motion");
        if (!checker_.keysOfKind(motion, kMotions)) return node;
        if (const Json* clip = motion.find("clip")) {
            node.points.push_back({clip});
            return node;
        }
        const Json* only = motion.find("parameter");
        node.parameterX = findParameter(only ? *only : child(motion, "parameterX"), ParameterKind::Float);
        if (!only) node.parameterY = findParameter(child(motion, "parameterY"), ParameterKind::Float);
        for (const Json& point : child(motion, "points").items) addPoint(point, node);
        return node;
    }

    void addPoint(const Json& json, Graph::Node& node) {
        const bool onLine = !node.parameterY;
        const Json *x = json.find(onLine ? "value" : "x"), *y = json.find("y");
        if (!x || onLine == (y != nullptr) || json.members.size() != (onLine ? 2 : 3)) {
            return checker_.badValue(json, onLine ? "a point of a 'blend1d' must be {value, clip}"
                                                  : "a point of a 'blend2d' must be {x, y, clip}");
        }
        const Point point{json.find("clip"), x->number, y ? y->number : 0};
        if (onLine && !node.points.empty() && point.x <= node.points.back().x)
            checker_.badValue(*x, "each point's 'value' must be above that of the one before");
        else if (std::ranges::any_of(node.points, [&](const Point& it) { return it.x == point.x && it.y == point.y; }))
            checker_.badValue(json, "two points of this blend are in the same place");
        node.points.push_back(point);
    }

    const Json& json_;
    Graph& graph_;
    Checker& checker_;
};

} // namespace

Graph Graph::read(const JsonMember& member, Checker& checker) {
    Graph graph{member.key};
    GraphReader(member.value, graph, checker).read();
    return graph;
}

bool Graph::Condition::holds(double value) const {
    switch (test) {
    case Test::Above: return value > operand;
    case Test::AtLeast: return value >= operand;
    case Test::Below: return value < operand;
    case Test::AtMost: return value <= operand;
    case Test::Equal: return value == operand;
    case Test::Unequal: return value != operand;
    case Test::IsFalse: return value == 0;
    case Test::IsTrue:
    case Test::IsSet: break;
    }
    return value != 0;
}

// Gradient bands: a point's pull falls from 1 to 0 on the way to each other point, and the least of these counts.
// Along a line this is the plain blend of the two neighbours.
double Graph::Node::pull(const Point& point, double x, double y) const {
    double least = 1;
    for (const Point& other : points) {
        const double dx = other.x - point.x, dy = other.y - point.y, squared = dx * dx + dy * dy;
        if (squared > 0) least = std::min(least, 1 - ((x - point.x) * dx + (y - point.y) * dy) / squared);
    }
    return std::max(least, 0.0);
}

} // namespace rondo::behaviors
