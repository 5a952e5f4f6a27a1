// `drift/scene`: entities' transforms, and the wind.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::drift {
namespace {

/// Finding and changing a transform, or passing through one on the way to the root.
constexpr std::int64_t kTransformWork = 20;

struct Node {
    static constexpr std::string_view kType = "Node";
    static constexpr Type kPart = Type::Entity;
    Entity entity;
};
struct WindHandle : Resource {
    static constexpr std::string_view kType = "Wind";
};

World& worldToChange(Ecs& ecs) {
    ecs.work() -= kTransformWork;
    return ecs.world();
}

Vec3 steadyWind(Ecs& ecs) {
    const Wind& wind = servicesOf(ecs).wind;
    return {wind.x, 0, wind.z};
}

/// Two slow waves that seldom line up.
double gust(Ecs& ecs) {
    const double time = secondsPlayed(ecs.world());
    return servicesOf(ecs).wind.gust * (2 + libm::sin(0.7 * time) + libm::sin(1.9 * time)) / 4;
}

void addNodes(ModuleBuilder& module) {
    using enum Effect;
    module.add("node", {"entity", Pure, "An entity as a node.", Callers::Any},
               [](Ecs&, Entity entity) { return Node{entity}; });
    module.add("find", {"id", SceneRead, "The entity with that id in the game file."}, [](Ecs& ecs, TextId id) {
        const World& world = ecs.world();
        ecs.work() -= static_cast<std::int64_t>(world.count({.all = {ComponentId::Id}, .none = {}}) / 4) +
                      std::ssize(world.tables());
        const Entity entity = world.findById(world.texts()[id]);
        return entity ? std::optional(Node{entity}) : std::nullopt;
    });
    module.add("entity", {"node", Pure, "A node as an entity.", Callers::Any},
               [](Ecs&, Node node) { return node.entity; });
    module.addVector({"positionX", "positionY", "positionZ"}, {"node", SceneRead, "Relative to its parent."},
                     [](Ecs& ecs, Node node) { return ecs.world().localPosition(node.entity); });
    module.add("setPosition", {"node x y z", SceneWrite, "Relative to its parent."},
               [](Ecs& ecs, Node node, Vec3 position) { worldToChange(ecs).setLocalPosition(node.entity, position); });
    module.add("setScale", {"node x y z", SceneWrite, "Along its own axes."},
               [](Ecs& ecs, Node node, Vec3 scale) { worldToChange(ecs).setLocalScale(node.entity, scale); });
    module.add("setRotation", {"node x y z radians", SceneWrite, "An angle about an axis of any length."},
               [](Ecs& ecs, Node node, Vec3 axis, float angle) {
                   const Quat turn = axis == Vec3{} ? Quat{} : Quat::fromAxisAngle(normalized(axis), angle);
                   worldToChange(ecs).setLocalRotation(node.entity, turn);
               });
    module.add("distance", {"node other", SceneRead, "Between their places in the world."},
               [](Ecs& ecs, Node node, Node other) {
                   return static_cast<float>(length(placeOf(ecs, node.entity) - placeOf(ecs, other.entity)));
               });
}

void addWind(ModuleBuilder& module) {
    using enum Effect;
    module.addVector({"windDirectionX", {}, "windDirectionZ"},
                     {"wind", SceneRead, "Where it blows to, of length 1. Zero in a calm.", Callers::Any},
                     [](Ecs& ecs, WindHandle) { return normalized(steadyWind(ecs)); });
    module.add("windSpeed", {"wind", SceneRead, "Without gusts.", Callers::Any},
               [](Ecs& ecs, WindHandle) { return static_cast<float>(length(steadyWind(ecs))); });
    module.add("windGust", {"wind", SceneRead, "What gusts add now. It swells and falls with game time.", Callers::Any},
               [](Ecs& ecs, WindHandle) { return static_cast<float>(gust(ecs)); });
}

} // namespace

void addSceneModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/scene", table);
    addNodes(module);
    addWind(module);
}

} // namespace rondo::drift
