// Behaviors: built-in rules and bounded scripts, listed on entities in the game file. See docs/behaviors.md.
//
//     auto behaviors = *Behaviors::create(context, host, {.document = &document, .gameFile = &file, .files = &files});
//     behaviors->prepare(diagnostics);
//     behaviors->beginScene(scene);
//     RONDO_TRY(behaviors->attach(entity, description));  // for each entity
//     ...each tick:
//     RONDO_TRY(behaviors->update());
//     ...the other kinds of rule, then physics
//     RONDO_TRY(behaviors->takeContacts());
//     ...classes' contacts and `postUpdate`
//     RONDO_TRY(behaviors->finish());
//     world.commit();
//     behaviors->commit();
//
// After a `Severity::Error` the tick may go on with the next of these calls. After a `Severity::Limit` it must restore.
#pragma once

#include <rondo/behaviors/costs.hpp>
#include <rondo/behaviors/events.hpp>
#include <rondo/behaviors/host.hpp>
#include <rondo/behaviors/limits.hpp>
#include <rondo/core/json.hpp>
#include <rondo/world/tick.hpp>

namespace rondo {
class SaveReader;
class SaveWriter;
} // namespace rondo

namespace rondo::physics {
class Bodies;
class Collision2d;
} // namespace rondo::physics

namespace rondo::behaviors {

class Presentation;

/// What these point to must outlive the behaviors.
struct Options {
    const Json* document = nullptr;       ///< The game, which fits its schema.
    const SourceFile* gameFile = nullptr; ///< What `document` was read from, to place errors.
    SourceFiles* files = nullptr;
    /// A game is 2D if it has `collision2d`. Otherwise it needs `bodies`.
    physics::Collision2d* collision2d = nullptr;
    physics::Bodies* bodies = nullptr;
    Limits limits;
};

/// How an entity came to be.
enum class Birth : std::uint8_t {
    Authored, ///< It is in the scene's own list, templates included.
    Spawned,  ///< By `Host::spawn`: it first runs on the next tick.
    Copied,   ///< By a script class, through `World::copy`. Behaviors notice this by themselves.
};

class Behaviors final : public State {
public:
    /// Whether any entity of any scene or prefab has something that only this module serves.
    [[nodiscard]] static bool areUsedBy(const Json& document);

    /// Defines components in the world. `context` and `host` must outlive the result, whose state includes that of
    /// the context's `screen`.
    [[nodiscard]] static Result<std::unique_ptr<Behaviors>> create(TickContext& context, Host& host, Options options);
    Behaviors(const Behaviors&) = delete;
    Behaviors& operator=(const Behaviors&) = delete;
    ~Behaviors() override;

    /// Checks and compiles the behaviors of every scene and prefab. Call it once, first; after errors, stop.
    void prepare(Diagnostics& diagnostics);

    /// Between ticks: switches to a game that differs only in its behaviors' sources and parameters, and in what other
    /// kinds of rule use. State and timers stay. `changed` lists the files that differ. After errors, restore.
    /// A `version` (above 0) that comes again must follow the same state. A restore goes back to its snapshot's.
    void reload(std::uint32_t version, const Options& options, std::span<const std::string> changed,
                Diagnostics& diagnostics);
    /// Of all scripts' sources, once a reload has changed one.
    [[nodiscard]] std::optional<std::uint64_t> reloadedDigest() const;

    // Scenes

    /// Before the entities of `scene`, one of the document's, are attached.
    void beginScene(const Json& scene);
    /// For every entity of a scene or a spawn, with behaviors or not, once it has its id, place and body.
    /// `description` is its object in the document, whose `id` becomes its `source`.
    Status attach(Entity entity, const Json& description, Birth birth = Birth::Authored);
    /// Before a scene's entities are destroyed, whichever kind of rule asked: none of them gets `onDestroy`.
    /// Adds the `sceneTransition` event.
    void leaveScene(std::string_view nextSceneId);

    /// The score goes back to 0, and the game is not won.
    void resetStanding();

    /// Takes the final values of a subtree for `onDestroy`. Only a caller that takes entities apart before
    /// `World::destroy` needs this.
    void beforeDestroy(Entity top);

    // An inspector's edits, before a tick's first phase

    /// Gives one entity its own value for a script's param, or for a number of a built-in behavior, until a reload
    /// changes the game file's. `index` is in its `behaviors`. An error changes nothing.
    Status tune(Entity entity, std::size_t index, std::string_view name, const Json& value);
    /// Visits an object for each of the entity's behaviors: its `kind`, the `params` that `tune` takes with their
    /// present values, and for a script its `file` and what the game file has `declared` of its params.
    void describeTuning(Entity entity, Visitor& visitor) const;

    // The phases of a tick, in order

    /// Built-in rules and scripts run, and their commands take effect.
    Status update();
    /// Straight after the physics step: patrols turn, and contacts become events, pickups and triggers.
    Status takeContacts();
    /// Despawns, the win, sounds, spawns, answers to queries, and the change of scene.
    Status finish();
    /// Just after `World::commit`. This tick's events, those of classes and systems last, become `events`.
    void commit();

    // What has come of it

    /// Everything that happened in the last tick, from every kind of rule, contacts included.
    [[nodiscard]] const EventList& events() const;
    [[nodiscard]] double score() const;
    [[nodiscard]] bool won() const;
    /// How much of its health an entity has left, from 0 to 1. Nothing if it has no `health`.
    [[nodiscard]] std::optional<double> healthShare(Entity entity) const;
    [[nodiscard]] const Presentation& presentation() const;
    /// What each script has cost since the game was loaded, the costliest first. This is not state.
    [[nodiscard]] std::vector<ScriptCost> costs() const;

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    /// Visits `score`, `won`, `pendingEvents`, `scriptState` and what commands have set. Each attached entity's own
    /// description gains `sourceId`, `spawnTick`, `health` and its patrol.
    void describe(Visitor& visitor) const override;
    /// For tracing: visits the entity's `behaviors`, a list in which a script has an object with its `state`.
    void describeEntity(Entity entity, Visitor& visitor) const;

    // Saved games: see <rondo/world/archive.hpp>.

    void store(SaveWriter& out) const;
    /// After `leaveScene` and `beginScene`, once the world and its physics have been resumed. It attaches the entities.
    void resume(SaveReader& in);

private:
    struct Parts;

    explicit Behaviors(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::behaviors
