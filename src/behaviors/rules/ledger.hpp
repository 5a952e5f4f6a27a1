// Which script instances belong to which entity, and which are owed an `onDestroy`.
#pragma once

#include "plans.hpp"

namespace rondo::behaviors {

class Catalog;

class Ledger {
public:
    static constexpr auto kNone = static_cast<InstanceId>(0xffff'ffff);

    /// A call of `onDestroy` that is due on the next tick.
    struct Farewell {
        InstanceId instance{};
        Entity entity;
        std::uint64_t serial = 0;
        bool removed = false; ///< Whether the entity has left the world, and not just been switched off.
        std::string id, key;
    };

    Ledger(Context& context, ScriptRunner& scripts) : context_(context), scripts_(scripts) {}

    /// The instance of the entity's first script, which is created with the others if need be. An entity that was
    /// despawned and then switched on again starts afresh.
    [[nodiscard]] InstanceId first(Entity entity, const Plan& plan);
    /// That of the same entity's next script.
    [[nodiscard]] InstanceId next(InstanceId instance) const { return link(instance).next; }

    /// For an entity that is about to be switched off for good, or `removed` from the world.
    void end(Entity entity, bool removed);
    /// Releases all of an entity's instances but those that are still owed a call.
    void release(Entity entity);
    /// What is due now: authored entities in order, then the others by key. It lasts until `finishFarewells`.
    [[nodiscard]] std::span<const Farewell> farewells();
    void finishFarewells();
    /// Forgets everything, farewells included.
    void clear();

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void hash(Hasher& hasher) const;
    /// Visits `scriptState`.
    void describe(Visitor& visitor) const;
    /// Visits `behaviors`: a list with an object for each of the entity's scripts that has been called, at its index.
    void describeEntity(Entity entity, Visitor& visitor) const;

    // Saved games: saving/scripts.cpp. Farewells come after every entity's scripts.

    void storeScripts(SaveWriter& out, const Catalog& catalog, Entity entity) const;
    void resumeScripts(SaveReader& in, const Catalog& catalog, Entity entity);
    void storeFarewells(SaveWriter& out, const Catalog& catalog) const;
    void resumeFarewells(SaveReader& in, const Catalog& catalog);

private:
    enum class Stage : std::uint32_t { Living, Owed, Ended };
    struct Link {
        InstanceId next = kNone;
        std::uint32_t index = 0; ///< In the entity's `behaviors`.
        Stage stage = Stage::Living;
    };

    [[nodiscard]] const Link& link(InstanceId instance) const { return links_[static_cast<std::size_t>(instance)]; }
    [[nodiscard]] Link& link(InstanceId instance) { return links_[static_cast<std::size_t>(instance)]; }
    [[nodiscard]] InstanceId headOf(Entity entity) const {
        return entity.slot < heads_.size() ? heads_[entity.slot] : kNone;
    }
    /// That of one of a living entity's rules, or none.
    [[nodiscard]] InstanceId findInstance(Entity entity, std::uint32_t rule) const;
    /// The JSON text of `[sceneId, entityId, index]`.
    [[nodiscard]] std::string keyOf(Entity entity, InstanceId instance) const;
    /// Calls `visit(entity, instance)` for those of entities in the world, in entity order.
    void forEachHeld(auto&& visit) const;

    Context& context_;
    ScriptRunner& scripts_;
    std::vector<InstanceId> heads_; ///< By entity slot.
    std::vector<Link> links_;       ///< By instance.
    std::vector<Farewell> farewells_;
};

} // namespace rondo::behaviors
