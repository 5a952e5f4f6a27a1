// When each method and event of a script class happens, whatever language it is written in.
//
// Everything is synchronous, and any hook may call back in. A function that returns false was cut short by a hook
// that failed. What it left undone is noted, and `finishInterrupted` does it later.
#pragma once

#include "pool.hpp"

#include <rondo/scripts/scripts.hpp>

namespace rondo::scripts {

enum class InstanceId : std::uint32_t { None };
enum class RosterId : std::uint32_t { None };

enum class Method : std::uint8_t { Initialize, PostInitialize, Update, PostUpdate };
enum class ScriptEvent : std::uint8_t { Enable, Disable, StateOn, StateOff, Destroy };
enum class RosterEvent : std::uint8_t { Enable, Disable, StateOn, StateOff, Remove, Create, Destroy, Move };
enum class EntityEvent : std::uint8_t {
    Insert,
    InsertHierarchy,
    ChildInsert,
    Remove,
    RemoveHierarchy,
    ChildRemove,
    Destroy,
};

/// One script on one entity.
struct Instance {
    TextId name{};
    std::uint32_t nativeClass = 0, nativeSlot = 0; ///< Classes in C++ count from 1.
    bool flag = true;                              ///< Its own `enabled`.
    bool updates = false, postUpdates = false;     ///< Whether it had these methods when it was made.
    bool refreshesAttributes = false;              ///< Whether it wants `Hooks::refreshAttributes`.

    // The lifecycle fills in the rest.
    RosterId roster{};
    InstanceId next{};
    bool announced = false; ///< Whether it last heard that it runs.
    bool initialized = false, postInitialized = false;
    bool stalled = false; ///< Its `initialize` failed.
    bool destroyed = false, linked = true;
};

/// An entity's script component: its scripts, in order.
struct Roster {
    Entity entity;
    InstanceId first{};
    std::uint32_t turn = 0;  ///< Its place in the order of updates.
    std::uint32_t loops = 0; ///< While any is under way, destroyed scripts keep their places.
    bool flag = true;
    bool announced = false;
    bool switching = false; ///< Holds back `postInitialize` until its siblings have initialized.
    bool holdsDestroyed = false;
    bool removing = false, removed = false;
};

struct RosterNotice {
    RosterEvent event;
    InstanceId script{};
    std::uint32_t to = 0, from = 0; ///< Of a move.
};

/// What the lifecycle calls. Each returns false if it failed.
class Hooks {
public:
    virtual bool call(InstanceId script, Method method) = 0;
    /// Just before an `initialize` that the entity or the component set off.
    virtual bool refreshAttributes(InstanceId script) = 0;
    virtual bool tell(InstanceId script, ScriptEvent event) = 0;
    virtual bool tell(RosterId roster, const RosterNotice& notice) = 0;
    virtual bool tell(Entity entity, EntityEvent event, Entity other) = 0;

    /// These come at once, before any event.
    virtual bool childLinked(Entity parent, Entity child) = 0;
    virtual bool childUnlinked(Entity parent, Entity child) = 0;
    /// Removes the other components of an entity that is being destroyed.
    virtual bool dismantle(Entity entity) = 0;
    /// The destruction that took this script is over, so its waits and listeners end.
    virtual bool end(InstanceId script) = 0;
    virtual bool charge(std::uint64_t work) = 0;

    /// Nothing more will be said to these. The entity is still in the world.
    virtual void forget(InstanceId script) = 0;
    virtual void forget(RosterId roster) = 0;
    virtual void forget(Entity entity) = 0;
    /// A subtree is about to be destroyed, and is still whole.
    virtual void doom(Entity top) = 0;
    /// No call is in progress on this script, and its id is about to be used again.
    virtual void release(InstanceId script) = 0;

protected:
    ~Hooks() = default;
};

class Lifecycle {
public:
    Lifecycle(World& world, Hooks& hooks) : world_(world), hooks_(hooks) {}

    // Ids stay valid, even for what is destroyed, until `sweep`.
    [[nodiscard]] const Instance& operator[](InstanceId script) const { return instances_[script]; }
    [[nodiscard]] const Roster& operator[](RosterId roster) const { return rosters_[roster]; }
    [[nodiscard]] Entity entityOf(InstanceId script) const { return rosters_[instances_[script].roster].entity; }

    // Components

    [[nodiscard]] RosterId rosterOf(Entity entity) const;
    /// The entity must be alive, and have none.
    RosterId addRoster(Entity entity, bool enabled);
    [[nodiscard]] bool setEnabled(RosterId roster, bool enabled);
    [[nodiscard]] bool remove(RosterId roster);
    /// In the order of updates.
    [[nodiscard]] std::vector<RosterId> rosters() const;

    // Scripts

    [[nodiscard]] InstanceId find(RosterId roster, TextId name) const;
    /// Counts the destroyed scripts that still hold a place.
    [[nodiscard]] std::uint32_t count(RosterId roster) const;
    /// Puts it at `index`, or last, and tells nobody: follow with `announce` or `startLater`.
    InstanceId add(RosterId roster, Instance instance, std::uint32_t index = UINT32_MAX);
    /// The component's `create` event and then, if the script runs, both of its first methods.
    [[nodiscard]] bool announce(InstanceId script);
    [[nodiscard]] bool runs(InstanceId script) const {
        const Instance& instance = instances_[script];
        const Roster& roster = rosters_[instance.roster];
        return instance.flag && !instance.destroyed && roster.flag && enabled(roster.entity);
    }
    [[nodiscard]] bool setEnabled(InstanceId script, bool enabled);
    /// `index` must be less than `count`.
    [[nodiscard]] bool move(InstanceId script, std::uint32_t index);
    [[nodiscard]] std::uint32_t indexOf(InstanceId script) const;
    [[nodiscard]] bool destroy(InstanceId script);
    /// For a script whose class has been reloaded. It keeps its name if a sibling has the new one.
    void refit(InstanceId script, TextId name, bool updates, bool postUpdates);

    // Entities

    [[nodiscard]] bool enabled(Entity entity) const { return world_.enabled(entity) && world_.active(entity); }
    [[nodiscard]] bool setEnabled(Entity entity, bool enabled);
    /// Puts a system's entity, which has no place in the hierarchy, under the root. Only then can it have hooks.
    void adopt(Entity entity);
    /// Takes `child` from its parent, and makes it the child at `index`, or the last. Refuses a loop silently.
    [[nodiscard]] bool addChild(Entity parent, Entity child, std::uint32_t index = UINT32_MAX);
    [[nodiscard]] bool detach(Entity child);
    [[nodiscard]] bool destroy(Entity entity);
    /// Switches it off, and takes the script components of its subtree.
    [[nodiscard]] bool retire(Entity top);

    // Passes. None may start inside a hook.

    /// Calls `method` on every script that is due for it, in the order in which their components were made.
    [[nodiscard]] bool runPass(Method method);
    /// Has `finishInterrupted` start the scripts that were added in silence, unless a pass does so first.
    void startLater() { unstarted_ = true; }
    [[nodiscard]] bool finishInterrupted();
    /// Frees the records of what was destroyed.
    void sweep();
    [[nodiscard]] bool idle() const { return turns_.empty() && interrupted_.empty(); }

    // Resuming a saved game: saving/lifecycle.cpp. Only `catchUp` runs hooks.

    /// Every entity with a script component must get a handle.
    void renumber(const Renumbering& renumbered);
    void moveLast(RosterId roster);
    void moveLast(InstanceId script);
    void setFlag(RosterId roster, bool enabled) { rosters_[roster].flag = enabled; }
    void setFlag(InstanceId script, bool enabled) { instances_[script].flag = enabled; }
    /// Tells the component and its scripts if they have started or stopped.
    [[nodiscard]] bool catchUp(RosterId roster);
    /// Calls one of the two first methods, unless it has been called, whether the script runs or not.
    [[nodiscard]] bool catchUp(InstanceId script, Method method);

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    struct Turn {
        static constexpr std::uint8_t kListed = 1, kUpdates = 2, kPostUpdates = 4;

        RosterId roster{}; ///< None once it has been removed.
        std::uint8_t flags = 0;
    };
    /// By entity slot.
    struct Place {
        RosterId roster{};
        bool walking = false;  ///< A walk is in its subtree, and will see to `postInitialize`.
        bool farewell = false; ///< Its `destroy` event has been fired.
    };
    struct Step {
        Entity entity;
        Entity parent;     ///< What it was under when the step was planned.
        bool done = false; ///< Only its children are left.
    };
    struct Interruption {
        Entity entity;
        bool destroying = false;
    };
    class Loop;

    [[nodiscard]] InstanceId at(RosterId roster, std::uint32_t index) const;
    void link(InstanceId script, std::uint32_t index);
    void unlink(InstanceId script);
    void joinPasses(const Instance& instance);
    void bury(InstanceId script);
    void dropDestroyed(RosterId roster);
    template <class Visit>
    [[nodiscard]] bool eachPlace(RosterId roster, Visit visit);

    [[nodiscard]] bool initialize(InstanceId script);
    [[nodiscard]] bool postInitialize(InstanceId script);
    [[nodiscard]] bool tellState(InstanceId script, bool on);
    [[nodiscard]] bool startIfDue(InstanceId script);
    [[nodiscard]] bool finishIfDue(InstanceId script);
    [[nodiscard]] bool refresh(InstanceId script, bool byRoster);
    [[nodiscard]] bool refresh(RosterId roster);
    [[nodiscard]] bool switchOn(RosterId roster);
    [[nodiscard]] bool finishStarting(RosterId roster);
    [[nodiscard]] bool runTurn(RosterId roster, Method method);
    void setListed(RosterId roster, bool listed);
    template <class Body>
    [[nodiscard]] bool deferringEnds(Body body);
    [[nodiscard]] bool endDestroyed();

    [[nodiscard]] Place& placeOf(Entity entity) { return growTo(places_, entity.slot); }
    [[nodiscard]] bool walk(Entity top, bool on);
    [[nodiscard]] bool visitSubtree(Entity top, bool on);
    [[nodiscard]] bool tellSubtree(Entity top, EntityEvent toTop, EntityEvent toOthers, Entity parent);
    [[nodiscard]] bool unlink(Entity child);
    [[nodiscard]] bool strip(Entity entity);
    [[nodiscard]] bool destroySubtree(Entity top);
    [[nodiscard]] bool interrupt(Entity entity, bool destroying);

    World& world_;
    Hooks& hooks_;

    Pool<InstanceId, Instance> instances_;
    Pool<RosterId, Roster> rosters_;
    std::vector<Turn> turns_;
    std::vector<Place> places_;
    std::vector<Interruption> interrupted_;
    std::vector<InstanceId> ending_; ///< Destroyed, and waiting for `Hooks::end`.
    std::vector<InstanceId> buriedInstances_;
    std::vector<RosterId> buriedRosters_;
    std::uint32_t emptyTurns_ = 0;
    bool unstarted_ = false;

    // These are empty between calls.
    std::size_t passed_ = 0;     ///< How many turns the pass has gone by.
    std::vector<Step> steps_;    ///< In place of recursion, since a hierarchy can be any depth.
    std::vector<Entity> walked_; ///< Waiting for the outermost walk to run their `postInitialize`.
    std::uint32_t deferrals_ = 0;
    bool finishing_ = false;
};

/// Runs `body`; the outermost such call then ends every script that was destroyed meanwhile.
template <class Body>
bool Lifecycle::deferringEnds(Body body) {
    deferrals_++;
    const bool ok = body();
    return --deferrals_ > 0 ? ok : ok && endDestroyed();
}

} // namespace rondo::scripts
