// A linked program's view of the world: fields, queries, prefabs, and the functions of `drift/ecs`.
#pragma once

#include "run/runtime.hpp"

#include <unordered_map>
#include <utility>

namespace rondo::drift {

/// When work was last charged for something that is cached until a row is added or removed.
struct Receipt {
    std::uint64_t layout = 0, run = 0;
};

/// The entities that match one query, in creation order.
struct Matches {
    Query query;
    std::vector<Entity> entities;
    std::uint64_t layout = 0; ///< The `World::layoutVersion` that `entities` is true for.
    Receipt receipt;
};

/// The context in which code runs, for the interpreter, native code and host functions. Each thread has its own.
class Ecs {
public:
    Ecs(Runtime& runtime, Heap& heap);

    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] Heap& heap() const { return *heap_; }
    /// The context with which a thread of a job that this one started works for the same system.
    [[nodiscard]] Ecs& helper(std::uint32_t thread);

    void beginTick(std::uint64_t work);
    void beginSystem(const System& system);
    /// For code that no system runs: it may use any component, and its detaches and destroys happen at once.
    void leaveSystems();
    /// Carries out the detaches, then the destroys, that the system asked for.
    [[nodiscard]] Status endSystem(TickContext& context);

    /// The work left to this tick. Below zero, the limit has been passed.
    [[nodiscard]] std::int64_t& work() { return work_; }
    /// How much of the running system's work was in loops whose rows threads can share.
    [[nodiscard]] std::int64_t& sharedWork() { return sharedWork_; }
    /// Charges as if the cache lasted for one system, so that it costs the same on any thread and when it runs again.
    void chargeForCache(Receipt& receipt, std::int64_t work);
    /// Whether the running system has paid, and no row has been added or removed since.
    [[nodiscard]] bool isCurrent(const Receipt& receipt) const {
        return receipt.layout == world_.layoutVersion() && receipt.run == runs_;
    }
    void fail(Error error);
    [[nodiscard]] bool failed() const { return failure_.has_value(); }
    /// What made a host function fail, without a place.
    [[nodiscard]] Error takeFailure() { return *std::exchange(failure_, std::nullopt); }

    /// Zero if the entity is stale or lacks the component.
    [[nodiscard]] Slot load(Entity entity, ComponentIndex component, std::uint32_t field, Type type) const {
        const ComponentId id = ids_[component];
        if (!world_.has(entity, id)) return 0;
        return loadSlot(world_.tableOf(entity).data(id, field), world_.rowOf(entity), sizeOf(type));
    }
    void store(Entity entity, ComponentIndex component, std::uint32_t field, Type type, Slot value) {
        const ComponentId id = ids_[component];
        if (!world_.has(entity, id)) return;
        storeSlot(world_.tableOf(entity).data(id, field), world_.rowOf(entity), sizeOf(type), value);
        if (id == ComponentId::Transform) world_.transformsChanged();
    }

    [[nodiscard]] const Query& queryOf(std::uint32_t loop) const { return loops_[loop].query; }
    /// Valid until a row is added or removed.
    [[nodiscard]] std::span<const Entity> matchesOf(std::uint32_t loop) { return refresh(loops_[loop]); }

    [[nodiscard]] Result<std::uint32_t> findPrefab(std::string_view name) const;
    [[nodiscard]] Result<Entity> spawn(std::uint32_t index);

    // The functions of `drift/ecs`. One that traps returns zero.
    Entity create();
    Entity instantiate(TextId prefab);
    bool destroy(Entity entity);
    bool alive(Entity entity) { return world_.alive(entity); }
    bool has(Entity entity, TextId component);
    void attach(Entity entity, TextId component);
    bool detach(Entity entity, TextId component);
    double read(Entity entity, TextId component, TextId field);
    void write(Entity entity, TextId component, TextId field, double value);
    std::uint32_t count(TextId component);
    Entity at(TextId component, std::uint32_t index);
    bool findNearest(TextId component, TextId xField, TextId yField, TextId zField, double x, double y, double z,
                     double radius);
    Entity nearest() { return runtime_.memory.nearest; }

private:
    struct Detachment {
        Entity entity;
        ComponentId component;
    };

    std::span<const Entity> refresh(Matches& matches);
    void copyTransform(Entity from, Entity to);
    Entity unwrap(Result<Entity> entity);
    [[nodiscard]] bool permitted(ComponentIndex component, Access needed);
    /// These two trap, and give nothing, for a name that is unknown or that the system may not use.
    [[nodiscard]] std::optional<ComponentIndex> componentNamed(TextId name, Access needed);
    [[nodiscard]] std::optional<std::uint32_t> numberFieldNamed(ComponentIndex component, TextId name);
    [[nodiscard]] double readNumber(Entity entity, ComponentIndex component, std::uint32_t field) const;

    const Program& program_;
    World& world_;
    Runtime& runtime_;
    Heap& ownHeap_;
    Heap* heap_ = &ownHeap_; ///< Another thread's, while this helps it.
    std::vector<ComponentId> ids_;
    std::vector<ComponentSet> prefabSets_;
    std::unordered_map<TextId, std::uint32_t> componentsByName_, prefabsByName_;
    std::vector<Matches> loops_, holders_; ///< By loop, and by component.

    const System* system_ = nullptr;
    std::uint64_t runs_ = 0;
    std::int64_t work_ = 0, sharedWork_ = 0;
    std::optional<Error> failure_;
    std::vector<Detachment> detachments_;
    std::vector<Entity> doomed_;
};

} // namespace rondo::drift
