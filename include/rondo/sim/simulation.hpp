// A game running with no window, GPU, sound or clock.
//
//     Diagnostics diagnostics;
//     sim::Game game("examples/bounce", diagnostics);
//     sim::Simulation simulation(game, {.seed = 7});
//     if (!simulation.load(diagnostics)) ...
//     RONDO_TRY(simulation.start());
//     for (int i = 0; i < 600; i++) RONDO_TRY(simulation.step());
//     RONDO_TRY(simulation.seek(100));
//     if (!simulation.reload().accepted) ...                  // after an edit to the files
//     while (simulation.canStepAgain()) RONDO_TRY(simulation.stepAgain()); // the same input, through the new code
#pragma once

#include <rondo/assets/source.hpp>
#include <rondo/drift/native_system.hpp>
#include <rondo/drift/options.hpp>
#include <rondo/scripts/scripts.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/sim/history.hpp>
#include <rondo/sim/saved_game.hpp>
#include <rondo/world/tick.hpp>

#include <deque>

namespace rondo::assets {
class Shelf;
struct Progress;
} // namespace rondo::assets
namespace rondo::behaviors {
class Behaviors;
struct Options;
} // namespace rondo::behaviors
namespace rondo::drift {
class Systems;
}
namespace rondo::physics {
class Collision2d;
}

namespace rondo::sim {

class GameSounds;
class Scenes;

/// Where a game's models and pictures come from.
struct AssetOptions {
    assets::Importer importer;        ///< With none, only baked files load.
    std::string folder;               ///< If not the game's own, as for a game that is all in memory.
    std::optional<std::string> cache; ///< In place of `assets::defaultCacheFolder`. Empty for none.
    /// Hears now and then of a load that the simulation is waiting for, and once more when that has finished.
    std::function<void(std::string_view path, const assets::Progress& progress)> onWait;
};

struct SimulationOptions {
    std::uint64_t seed = 1;
    /// A throw or a trap goes to the outbox and costs the rest of that tick's rules of its kind, not the tick.
    bool keepGoing = false;
    /// Every tick runs twice, with a rewind between, and fails if the two differ.
    bool verifyRewind = false;
    /// A step from the past runs the code that was in force then, and does not first reload the newest.
    bool keepPastCode = false;
    std::uint32_t threads = 1; ///< For physics and systems, from 1 to 32. It never changes a result.
    drift::Backend backend = drift::Backend::Auto; ///< What runs DriftScript.
    HistoryOptions history;
    std::optional<std::size_t> scene;   ///< Its index in the game file, if not the entry scene.
    std::optional<SavedGame> savedGame; ///< What `start` resumes, in place of starting a scene.
    scripts::NativeClasses nativeClasses;
    std::vector<ComponentDef> components; ///< Defined in C++, for the game file and every kind of rule to use.
    std::vector<drift::NativeSystem> nativeSystems;
    AssetOptions assets;
};

/// What came of an edit.
struct Reload {
    bool accepted = false; ///< Otherwise the game is as it was, and `diagnostics` has errors.
    /// The paths of the game's files that differ or are gone. With none, nothing was done.
    std::vector<std::string> changed;
    Diagnostics diagnostics;
    const Game* game = nullptr; ///< The edited one, whose files the diagnostics quote. It lasts as the simulation does.
};

class Simulation final : public State {
public:
    /// `game` must outlive the simulation.
    explicit Simulation(Game& game, SimulationOptions options = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation() override;

    /// Compiles the rules, checks every scene and prefab, and builds the first scene. After errors it returns false,
    /// and only `outbox` is of use.
    [[nodiscard]] bool load(Diagnostics& diagnostics);
    /// Starts the scene's scripts. What that leaves is tick 0. After an error only `outbox` is of use.
    Status start();

    /// Runs one tick. One that fails is undone, though what it logged stays in the outbox.
    /// Input that names an action or an axis that the game does not declare is refused. A step from the past replaces
    /// the future that history held, and begins with a reload of the newest code; if that is refused, the error goes
    /// to the outbox and the old code runs on.
    Status step(const InputFrame& input = {});
    /// Like `step`, with the input that this tick had before a rewind, or when it failed. The later input is kept.
    Status stepAgain();
    [[nodiscard]] bool canStepAgain() const { return tick() < history_.inputCount(); }
    /// Goes to any tick up to `history().lastTick()`, with no effects, and to the code that was in force then.
    Status seek(std::uint64_t target);

    /// Switches to edited sources between two ticks, all or nothing. See docs/hot-reload.md. The future that history
    /// held goes, but for its input. The outbox gets what the scripts logged, in place of what it held unless asked.
    Reload reload(SourceFiles files, bool addToOutbox = false);
    /// With what is now in the game's folder.
    Reload reload();

    /// The whole game as it stands. It leaves no trace, so it need not be repeated after a rewind.
    [[nodiscard]] Result<SavedGame> saveGame() const;

    /// How many ticks this simulation has completed. Once a saved game is resumed, the world's own count differs.
    [[nodiscard]] std::uint64_t tick() const { return world_.tick() - lineage_.shift; }
    /// Equal states have equal fingerprints, on any machine.
    [[nodiscard]] std::uint64_t fingerprint() const { return rondo::fingerprint(*this); }
    /// The effects of the last `step` or `reload`, or before that of `load` and `start`.
    [[nodiscard]] const Outbox& outbox() const { return outbox_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const SimulationOptions& options() const { return options_; }
    /// The version that is in force, which a reload or a seek changes.
    [[nodiscard]] const Game& game() const { return *game_; }
    /// The version of a logged reload. The first is 0.
    [[nodiscard]] const Game& game(std::uint32_t version) const { return *versions_[version].game; }
    /// What the paths in components lead to. Whoever draws the game may ask it for anything: that changes no state.
    [[nodiscard]] assets::Shelf& shelf() const { return *shelf_; }

    // After `load`.

    [[nodiscard]] std::string_view sceneId() const;
    [[nodiscard]] double score() const;
    [[nodiscard]] bool won() const;
    /// What the HUD shows.
    [[nodiscard]] const Screen& screen() const { return *screen_; }
    /// How many things happened in the last `step`: contacts, triggers, pickups and the rest.
    [[nodiscard]] std::size_t eventCount() const;
    /// Visits the members of one of them, in an object that the caller has begun.
    void describeEvent(std::size_t index, Visitor& visitor) const;
    /// Visits each as an object, in a list that the caller has begun.
    void describeEvents(Visitor& visitor) const;
    /// Null in a game that has no use for them.
    [[nodiscard]] const behaviors::Behaviors* behaviors() const { return behaviors_.get(); }

    [[nodiscard]] const World& world() const { return world_; }
    /// For setting up, between `load` and `start`. History knows nothing of a change made later from outside.
    [[nodiscard]] World& world() { return world_; }
    /// Its contacts are those of the last `step`. Change it only as `world` may be changed.
    [[nodiscard]] const physics::Bodies& bodies() const { return *bodies_; }
    [[nodiscard]] physics::Bodies& bodies() { return *bodies_; }
    /// Likewise, after `load`. Null in a 3D game.
    [[nodiscard]] const physics::Collision2d* collision2d() const { return collision2d_.get(); }
    [[nodiscard]] physics::Collision2d* collision2d() { return collision2d_.get(); }
    /// After `load`.
    [[nodiscard]] drift::Systems& systems() { return *systems_; }

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;
    /// For tracing, at any moment of a tick: a living entity as in the snapshot, with its `scripts` and `behaviors`.
    void describeEntity(Entity entity, FieldPicker& picker) const;

private:
    /// The code that one reload brought in. It always follows the same state, and so always does the same.
    struct Version {
        Game* game;
        std::vector<std::string> changed;
    };

    /// Whether an entity's `transform` is described in the world, and its own as `localTransform`, as NodeTool does.
    [[nodiscard]] bool describesInWorld() const;
    /// Adds the members that the game's modules keep to the world's description of an entity.
    void finishEntity(Entity entity, Visitor& visitor) const;

    // loading.cpp

    /// Nothing after errors.
    std::optional<std::vector<const SourceFile*>> readSystemFiles(Diagnostics& diagnostics);
    [[nodiscard]] drift::Options systemOptions() const;
    [[nodiscard]] behaviors::Options behaviorOptions() const;
    bool compileSystems(Diagnostics& diagnostics);
    Status createCollision2d();
    Status createScripts();
    Status createBehaviors();

    // reloading.cpp

    /// Makes `edited` the next version and logs that, or changes nothing.
    bool tryReload(Game& edited, std::vector<std::string> changed, Diagnostics& diagnostics);
    /// Carries the state over to a version. After errors, only a restore is of use.
    bool applyVersion(std::uint32_t version, Diagnostics& diagnostics);
    /// Changes which files are in force, and no state.
    void selectVersion(std::uint32_t version);
    void reloadNewest();
    Status repeatReloads();

    // saved_game/resuming.cpp

    class Resumption;
    /// Makes the saved game this simulation's tick `asTick`. After an error, only a restore is of use.
    Status resume(const SavedGame& saved, std::uint64_t asTick);
    /// Returns whether the input has a saved game, which then takes the place of the tick.
    bool resumeIfAsked();

    // inspection/applying.cpp

    /// Makes the input's edits, and reports those that it cannot.
    void applyEdits();

    // simulation.cpp

    /// Runs a tick with the newest code, or undoes it.
    Status tryTick(const InputFrame& input);
    /// Makes `input` that of the coming tick.
    void takeInput(const InputFrame& input);
    /// The order of a tick.
    Status runTick();
    /// Physics and its contacts, which a paused tick goes without. `classes` is how script classes have fared so far.
    Status runPhysics(std::span<const std::optional<double>> yaws, Status& classes);
    Status runTickTwice();
    [[nodiscard]] Status checkNames(const InputFrame& input) const;
    /// Passes on the errors that stop the game, and reports the others.
    Status settle(Status status);
    /// Runs the logged ticks up to `target` again.
    Status catchUp(std::uint64_t target);

    Game* game_;
    Game* newest_ = game_;
    std::deque<Game> edits_; ///< Refused ones too, since their errors point into them.
    std::vector<Version> versions_{{game_}};
    std::uint32_t version_ = 0;
    SimulationOptions options_;
    /// What resuming changes, besides the game.
    struct Lineage {
        std::uint64_t seed;                   ///< The one that the game first began with.
        std::uint64_t shift = 0;              ///< The world's tick, less this simulation's. It may wrap around.
        std::uint64_t resumedAt = UINT64_MAX; ///< The last tick that was reached by resuming.
    } lineage_{options_.seed};
    std::unique_ptr<assets::Shelf> shelf_;
    World world_;
    Outbox outbox_;
    InputFrame input_;
    TickContext context_{world_, outbox_, input_};
    std::shared_ptr<GameSounds> sounds_;
    std::unique_ptr<Screen> screen_;
    std::unique_ptr<physics::Bodies> bodies_;
    std::unique_ptr<physics::Collision2d> collision2d_;
    std::unique_ptr<drift::Systems> systems_;
    std::unique_ptr<scripts::Scripts> scripts_; ///< Null in a game with no script classes.
    std::unique_ptr<Scenes> scenes_;
    std::unique_ptr<behaviors::Behaviors> behaviors_;
    std::vector<State*> states_{&world_};
    History history_;
    Snapshot before_, after_; ///< For `verifyRewind`, and to undo a reload.
    bool started_ = false;
};

} // namespace rondo::sim
