// `drift/ecs`, which `Ecs` carries out.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

namespace rondo::drift {
namespace {

struct WorldHandle {
    static constexpr Type kPart = Type::World;
    static constexpr std::string_view kType{}; // The language has it as a type of its own.
    Slot unused = 0;
};

} // namespace

void addEcsModule(std::vector<HostFunction>& table) {
    using enum Effect;
    ModuleBuilder module("drift/ecs", table);
    module.add("create", {"world", EcsWrite, "A new entity with no components."},
               [](Ecs& ecs, WorldHandle) { return ecs.create(); });
    module.add("instantiate", {"world prefab", EcsWrite, "A new entity with the prefab's components and values."},
               [](Ecs& ecs, WorldHandle, TextId prefab) { return ecs.instantiate(prefab); });
    module.add("destroy", {"world entity", EcsWrite, "Ends it when the system ends. False if it is gone already."},
               [](Ecs& ecs, WorldHandle, Entity entity) { return ecs.destroy(entity); });
    module.add("alive", {"world entity", EcsRead, "Whether it exists.", Callers::Any},
               [](Ecs& ecs, WorldHandle, Entity entity) { return ecs.alive(entity); });
    module.add("has", {"world entity component", EcsRead, "Whether it has the component.", Callers::Any},
               [](Ecs& ecs, WorldHandle, Entity entity, TextId component) { return ecs.has(entity, component); });
    module.add("attach", {"world entity component", EcsWrite, "Adds it with its defaults, unless it is there."},
               [](Ecs& ecs, WorldHandle, Entity entity, TextId component) { ecs.attach(entity, component); });
    module.add("detach",
               {"world entity component", EcsWrite, "Removes it when the system ends. False if it is not there."},
               [](Ecs& ecs, WorldHandle, Entity entity, TextId component) { return ecs.detach(entity, component); });
    module.add("read", {"world entity component field", EcsRead, "A field that is not a `String`, by name."},
               [](Ecs& ecs, WorldHandle, Entity entity, TextId component, TextId field) {
                   return ecs.read(entity, component, field);
               });
    module.add("write", {"world entity component field value", EcsWrite, "Sets one. A value that does not fit traps."},
               [](Ecs& ecs, WorldHandle, Entity entity, TextId component, TextId field, double value) {
                   ecs.write(entity, component, field, value);
               });
    module.add("count", {"world component", EcsRead, "How many entities have it.", Callers::Any},
               [](Ecs& ecs, WorldHandle, TextId component) { return ecs.count(component); });
    module.add(
        "at", {"world component index", EcsRead, "One of them, in order of creation. None past the end.", Callers::Any},
        [](Ecs& ecs, WorldHandle, TextId component, std::uint32_t index) { return ecs.at(component, index); });
    module.add("findNearest",
               {"world component xField yField zField x y z radius", EcsRead,
                "Whether one of them lies within the radius. It looks at them all; the oldest wins a tie."},
               [](Ecs& ecs, WorldHandle, TextId component, TextId xField, TextId yField, TextId zField, Real x, Real y,
                  Real z, Real radius) {
                   return ecs.findNearest(component, xField, yField, zField, x.value, y.value, z.value, radius.value);
               });
    module.add("nearest", {"world", EcsRead, "What the last `findNearest` found.", Callers::Any},
               [](Ecs& ecs, WorldHandle) { return ecs.nearest(); });
}

} // namespace rondo::drift
