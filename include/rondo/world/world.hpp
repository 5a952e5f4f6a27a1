// The one world that every kind of rule shares.
//
//     World world({.seed = 7});
//     const ComponentId ball = *world.define({"Ball", {{"y", FieldType::F32, FieldValue(3.0F)}}});
//     const Entity entity = *world.create({ball});
//     for (Table& table : world.tables())
//         if (table.matches({.all = {ball}}))
//             for (float& y : table.column<float>(ball, 0)) y -= 1;
//
// A stale handle is always safe: reading through it gives zeros or defaults, and writing does nothing.
// A world is for one thread at a time, even to read.
#pragma once

#include <rondo/core/error.hpp>
#include <rondo/world/random.hpp>
#include <rondo/world/table.hpp>

namespace rondo {

struct WorldOptions {
    std::uint64_t seed = 1;
    std::uint32_t ticksPerSecond = 60;
    std::uint32_t maxEntities = 4'000'000; ///< Alive at once; at most 2^26 - 1.
};

/// An event from the `Engine` reaches all three kinds.
enum class RuleKind : std::uint8_t { Behavior, ScriptClass, System, Engine };

/// Whether game time stands still. See docs/pausing.md.
enum class Pause : std::uint8_t {
    Off,
    On,       ///< Only the rules that opt in are updated.
    ZeroStep, ///< The other script classes are too, with a `dt` of 0, as under PlayCanvas's `timeScale`.
};

/// A message between kinds of rule. Its texts are in `World::texts()`.
struct Event {
    TextId name{};
    TextId payload{}; ///< JSON, or empty for none.
    Entity sender;
    RuleKind from = RuleKind::ScriptClass;
};

/// Hears of entities just before they go, while they and their ancestors can still be read.
class DestroyWatcher {
public:
    /// It must not add or remove entities or components.
    virtual void beforeDestroy(Entity entity) = 0;

protected:
    ~DestroyWatcher() = default;
};

class World final : public State {
public:
    explicit World(const WorldOptions& options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() override;

    // Time

    /// How many ticks have been completed, which is also the number of the one that is running.
    [[nodiscard]] std::uint64_t tick() const { return counters_.tick; }
    [[nodiscard]] std::uint32_t ticksPerSecond() const { return options_.ticksPerSecond; }
    [[nodiscard]] double dt() const { return 1.0 / options_.ticksPerSecond; }
    /// Starts a tick: the pause that was asked for takes effect.
    void beginTick() { counters_.pause = counters_.nextPause; }
    /// Ends a tick: its events become `events()` and `tick()` goes up. Unless it was paused, so does `gameTick()`, and
    /// the random stream steps once.
    void commit();

    /// Like `tick`, but paused ticks do not count. Whatever is to stand still in a pause goes by this.
    [[nodiscard]] std::uint64_t gameTick() const { return counters_.tick - counters_.pausedTicks; }
    /// What `gameTick` will be once the running tick has ended.
    [[nodiscard]] std::uint64_t nextGameTick() const { return gameTick() + (paused() ? 0 : 1); }
    /// The game time, in ticks, of a picture that is `alpha` of the way through the last tick.
    [[nodiscard]] double shownTick(double alpha) const;
    /// Of the running tick, and between ticks of the last.
    [[nodiscard]] Pause pause() const { return counters_.pause; }
    [[nodiscard]] bool paused() const { return pause() != Pause::Off; }
    /// From the next tick on.
    void setNextPause(Pause pause) { counters_.nextPause = pause; }
    [[nodiscard]] Pause nextPause() const { return counters_.nextPause; }

    [[nodiscard]] Random& random() { return random_; }
    [[nodiscard]] const Random& random() const { return random_; }
    [[nodiscard]] TextPool& texts() { return texts_; }
    [[nodiscard]] const TextPool& texts() const { return texts_; }

    /// The event arrives on the next tick.
    void emit(RuleKind from, std::string_view name, std::string_view jsonPayload = {}, Entity sender = {});
    /// What the last tick emitted, in order.
    [[nodiscard]] std::span<const Event> events() const { return arrived_; }
    void describeEvent(const Event& event, Visitor& visitor) const;

    // Component definitions. These are code and not state: a restore undoes `redefine`, but not `define`.

    /// Fails on a name that a game's component has already, or when there are too many components.
    [[nodiscard]] Result<ComponentId> define(ComponentDef definition);
    /// Finds a game's components, and Transform.
    [[nodiscard]] std::optional<ComponentId> findComponent(std::string_view name) const;
    /// The names that `findComponent` finds.
    [[nodiscard]] std::vector<std::string_view> componentNames() const;
    [[nodiscard]] const ComponentDef& definition(ComponentId component) const {
        return definitions_[static_cast<std::size_t>(component)];
    }
    /// By id.
    [[nodiscard]] std::span<const ComponentDef> definitions() const { return definitions_; }
    /// Puts an edited copy of `definitions()` in their place, and carries every entity's values over as
    /// <rondo/world/migration.hpp> says. It may add to them, and change or retire a game's. An error changes nothing.
    [[nodiscard]] Status redefine(std::vector<ComponentDef> edited);

    // Entities

    /// With these components at their initial values. Fails, as a limit, at `WorldOptions::maxEntities`.
    [[nodiscard]] Result<Entity> create(const ComponentSet& components = {});
    /// A copy of every component but its id and its place in the hierarchy. It has no parent or children.
    [[nodiscard]] Result<Entity> copy(Entity source);
    /// At once, with its descendants, and with no hooks: a rule calls `TickContext::destroy`. The root stays.
    void destroy(Entity entity);
    /// From now on `watcher`, or nobody, hears of each destroyed entity that has `component`. This is not state.
    void watchDestroys(ComponentId component, DestroyWatcher* watcher) {
        watched_ = component;
        watcher_ = watcher;
    }

    [[nodiscard]] bool alive(Entity entity) const {
        return entity.slot < slots_.size() && slots_[entity.slot].generation == entity.generation &&
               slots_[entity.slot].table != kNoTable;
    }
    /// Not counting the root.
    [[nodiscard]] std::size_t entityCount() const { return counters_.alive - 1; }
    /// The living entity in a slot, such as one from `Table::slots()`.
    [[nodiscard]] Entity entityAt(std::uint32_t slot) const { return {slot, slots_[slot].generation}; }
    /// Rises with each entity created. Sorting by it gives the order that rules see. The entity must be alive.
    [[nodiscard]] std::uint64_t serial(Entity entity) const { return slots_[entity.slot].serial; }

    // Components

    /// Does nothing if it is there already.
    void add(Entity entity, ComponentId component);
    void remove(Entity entity, ComponentId component);
    [[nodiscard]] bool has(Entity entity, ComponentId component) const {
        return alive(entity) && tableOf(entity).has(component);
    }

    /// One field of one entity, or null. Valid until an entity or a component is added or removed.
    template <PlainData T>
    [[nodiscard]] const T* field(Entity entity, ComponentId component, std::size_t index) const {
        return has(entity, component) ? &tableOf(entity).column<T>(component, index)[rowOf(entity)] : nullptr;
    }
    template <PlainData T>
    [[nodiscard]] T* field(Entity entity, ComponentId component, std::size_t index) {
        if (component == ComponentId::Transform) transformsChanged();
        return has(entity, component) ? &tableOf(entity).column<T>(component, index)[rowOf(entity)] : nullptr;
    }
    [[nodiscard]] FieldValue get(Entity entity, ComponentId component, std::size_t index) const;
    /// Does nothing if the entity lacks the component.
    void set(Entity entity, ComponentId component, std::size_t index, FieldValue value);

    /// A component that has a C++ struct, such as those of appearance.hpp.
    template <PlainData T>
    [[nodiscard]] std::optional<T> read(Entity entity) const {
        std::optional<T> value;
        if (has(entity, T::kId)) gather(entity, T::kId, reinterpret_cast<std::byte*>(&value.emplace()));
        return value;
    }
    /// Adds the component if need be.
    template <PlainData T>
    void write(Entity entity, const T& value) {
        scatter(entity, T::kId, reinterpret_cast<const std::byte*>(&value));
    }

    // Queries. Tables move in memory, and come and go, when an entity or a component is added and on a restore.

    [[nodiscard]] std::span<Table> tables() { return tables_; }
    [[nodiscard]] std::span<const Table> tables() const { return tables_; }
    // For these three the entity must be alive.
    [[nodiscard]] Table& tableOf(Entity entity) { return tables_[slots_[entity.slot].table]; }
    [[nodiscard]] const Table& tableOf(Entity entity) const { return tables_[slots_[entity.slot].table]; }
    [[nodiscard]] std::size_t rowOf(Entity entity) const { return slots_[entity.slot].row; }

    /// Changes whenever a row is added, moved or removed, so what is known of a query holds while it does not.
    /// It is never 0, and is not state: only compare it.
    [[nodiscard]] std::uint64_t layoutVersion() const { return layoutVersion_; }

    /// Appends the entities that match, in the order in which they were created.
    void collect(const Query& query, std::vector<Entity>& out) const;
    [[nodiscard]] std::size_t count(const Query& query) const;

    // Ids, names and tags. Views of text last until the next text is stored.

    /// The id from the game file, or nothing.
    [[nodiscard]] std::string_view id(Entity entity) const { return text(entity, ComponentId::Id); }
    void setId(Entity entity, std::string_view id) { setText(entity, ComponentId::Id, id); }
    [[nodiscard]] Entity findById(std::string_view id) const;
    [[nodiscard]] std::string_view name(Entity entity) const { return text(entity, ComponentId::Name); }
    void setName(Entity entity, std::string_view name) { setText(entity, ComponentId::Name, name); }
    /// A JSON object of the game's own values, or nothing.
    [[nodiscard]] std::string_view props(Entity entity) const { return text(entity, ComponentId::Props); }
    void setProps(Entity entity, std::string_view json) { setText(entity, ComponentId::Props, json); }
    /// How messages and snapshots refer to an entity: its id, else its name if any, '#' and its serial.
    [[nodiscard]] std::string label(Entity entity) const;

    /// These two return whether anything changed.
    bool addTag(Entity entity, std::string_view tag);
    bool removeTag(Entity entity, std::string_view tag);
    [[nodiscard]] bool hasTag(Entity entity, std::string_view tag) const;
    /// In the order in which they were added.
    [[nodiscard]] std::vector<std::string_view> tags(Entity entity) const;

    // Hierarchy

    /// The parent of a scene's entities. It always exists, and snapshots do not list it.
    [[nodiscard]] static constexpr Entity root() { return {0, 1}; }
    [[nodiscard]] Entity parent(Entity entity) const { return related(entity, Link::Parent); }
    [[nodiscard]] Entity firstChild(Entity entity) const { return related(entity, Link::FirstChild); }
    [[nodiscard]] Entity lastChild(Entity entity) const { return related(entity, Link::LastChild); }
    [[nodiscard]] Entity nextSibling(Entity entity) const { return related(entity, Link::Next); }
    [[nodiscard]] Entity previousSibling(Entity entity) const { return related(entity, Link::Previous); }
    /// What follows `entity` in a depth-first walk of the subtree under `top`, or none at its end.
    [[nodiscard]] Entity nextInSubtree(Entity entity, Entity top) const;
    [[nodiscard]] bool isDescendant(Entity entity, Entity ancestor) const;

    /// Makes `child` the last child of `parent`, or of nothing, and updates who is active. It keeps its local
    /// transform. Returns false, and does nothing, if `child` is the root, or is `parent` or above it.
    /// A parent that had no place in the hierarchy goes under the root. Only what is under the root, or has never
    /// had a place, is drawn.
    bool setParent(Entity child, Entity parent);

    /// The entity's own flag.
    [[nodiscard]] bool enabled(Entity entity) const { return alive(entity) && slots_[entity.slot].enabled; }
    /// Whether it and all its ancestors are enabled. Only active entities are queried and drawn.
    [[nodiscard]] bool active(Entity entity) const {
        return alive(entity) && !tableOf(entity).has(ComponentId::Inactive);
    }
    void setEnabled(Entity entity, bool enabled);

    // The steps of `setParent` and `setEnabled`, for a caller that walks the subtree itself to run hooks.

    /// Puts `child` under `parent`: ahead of its child `before`, or last.
    bool link(Entity child, Entity parent, Entity before = {});
    void setEnabledFlag(Entity entity, bool enabled);
    void setActive(Entity entity, bool active);

    // Transforms. An entity without one is at its parent's origin, and setting any part gives it one.
    // Positions keep double precision; rotation and scale are rounded to single.

    [[nodiscard]] Transform localTransform(Entity entity) const;
    [[nodiscard]] Vec3 localPosition(Entity entity) const;
    [[nodiscard]] Quat localRotation(Entity entity) const;
    [[nodiscard]] Vec3 localScale(Entity entity) const;
    void setLocalTransform(Entity entity, const Transform& transform);
    void setLocalPosition(Entity entity, Vec3 position);
    void setLocalRotation(Entity entity, Quat rotation);
    void setLocalScale(Entity entity, Vec3 scale);

    [[nodiscard]] Affine worldMatrix(Entity entity) const;
    [[nodiscard]] Vec3 worldPosition(Entity entity) const;
    [[nodiscard]] Quat worldRotation(Entity entity) const;
    void setWorldPosition(Entity entity, Vec3 position);
    void setWorldRotation(Entity entity, Quat rotation);
    /// To be called after writing Transform's columns directly.
    void transformsChanged() {
        transformEpoch_++;
        moves_ += recentMoves_.size() + 1;
    }
    /// Changes whenever any entity may have moved. Like `layoutVersion`, it is never 0 and is not state.
    [[nodiscard]] std::uint64_t transformVersion() const { return moves_; }
    /// Appends the entities whose local transforms have been set since that version, if they are few and nothing else
    /// has moved one. Otherwise it returns false.
    bool collectMoved(std::uint64_t version, std::vector<Entity>& out) const;

    // State

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;
    /// Visits one of `describe`'s entities, as an object. The entity must be alive.
    void describeEntity(Entity entity, Visitor& visitor) const;

    /// Bytes held for entities and their components, spare capacity included.
    [[nodiscard]] std::size_t memoryUsed() const;

private:
    friend class WorldArchive; // Saved games.

    static constexpr std::uint32_t kNoTable = (1 << 23) - 1;

    struct Slot {
        std::uint32_t generation;
        std::uint32_t row; ///< In a free slot: the next free one.
        std::uint64_t serial : 40, table : 23, enabled : 1;
    };
    struct Counters {
        std::uint64_t tick = 0, nextSerial = 0, pausedTicks = 0;
        std::uint32_t alive = 0;
        std::uint32_t oldestFree = 0, newestFree = 0; ///< Zero for none: the root's slot is never free.
        Pause pause = Pause::Off, nextPause = Pause::Off;

        /// A game that has never paused says nothing of it in fingerprints, snapshots or saves.
        [[nodiscard]] bool knowsPause() const { return pausedTicks > 0 || nextPause != Pause::Off; }
    };
    /// Node's fields, in order.
    enum class Link : std::uint8_t { Parent, FirstChild, LastChild, Next, Previous };
    struct Placement;
    struct Caches;

    /// Whether a world can have this definition at that place among its others.
    [[nodiscard]] static Status checkRoomFor(const ComponentDef& definition, std::size_t index);
    void useEdition(std::size_t edition);
    /// Makes a table that was laid out by `old` fit today's definitions.
    void migrate(Table& table, std::span<const ComponentDef> old);

    [[nodiscard]] std::uint32_t tableFor(const ComponentSet& components);
    [[nodiscard]] Result<Entity> claimSlot(std::uint32_t table);
    void release(Entity entity);
    void moveToTable(Entity entity, const ComponentSet& components);
    void eraseRow(const Slot& slot);
    void gather(Entity entity, ComponentId component, std::byte* value) const;
    void scatter(Entity entity, ComponentId component, const std::byte* value);

    [[nodiscard]] std::string_view text(Entity entity, ComponentId component) const;
    void setText(Entity entity, ComponentId component, std::string_view value);
    void sweepTexts();

    [[nodiscard]] Entity related(Entity entity, Link link) const {
        const Entity* other = field<Entity>(entity, ComponentId::Node, static_cast<std::size_t>(link));
        return other ? *other : Entity{};
    }
    void relate(Entity entity, Link link, Entity other);
    void unlink(Entity child);
    void refreshActive(Entity top);

    /// The table that holds the entity's Transform, ready to be written, or null for a stale handle.
    [[nodiscard]] Table* beginMove(Entity entity);
    /// The world transform of the entity's parent, or null where that is the identity.
    [[nodiscard]] const Placement* parentPlacement(Entity entity) const;

    WorldOptions options_;
    std::vector<ComponentDef> definitions_;
    /// Each list of definitions that has been in force. That at `edition_` is on loan to `definitions_`.
    std::vector<std::vector<ComponentDef>> editions_{1};
    std::size_t edition_ = 0;
    ComponentId watched_{};
    DestroyWatcher* watcher_ = nullptr;

    Counters counters_;
    Random random_;
    TextPool texts_;
    std::vector<Slot> slots_;
    std::vector<Table> tables_;
    std::vector<Event> emitted_, arrived_;

    std::unique_ptr<Caches> caches_;
    std::uint64_t layoutVersion_ = 1;
    std::uint64_t transformEpoch_ = 1; ///< Changes whenever a cached world transform may be wrong.
    std::uint64_t moves_ = 1;
    std::array<Entity, 64> recentMoves_{}; ///< A ring, by `moves_`.
};

} // namespace rondo
