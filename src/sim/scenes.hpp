// Which scene is playing, what can be spawned in it, and the way to the next. See docs/scenes.md.
#pragma once

#include "blueprint.hpp"
#include "follow_camera.hpp"
#include "trails.hpp"

namespace rondo {
class SaveReader;
class SaveWriter;
class Widget;
} // namespace rondo
namespace rondo::behaviors {
class Behaviors;
}
namespace rondo::drift {
class Systems;
}
namespace rondo::physics {
class Collision2d;
}

namespace rondo::sim {

class Scenes final : public State, public behaviors::Host {
public:
    /// What these refer to must outlive the scenes.
    struct Modules {
        Game* game;
        assets::Shelf& shelf;
        TickContext& context;
        physics::Bodies& bodies;
        physics::Collision2d* collision2d; ///< Null in a 3D game.
        drift::Systems& systems;
        /// Passes on the errors that stop the game, and reports the others.
        std::function<Status(Status)> settle;
    };

    /// Defines components in the world.
    [[nodiscard]] static Result<std::unique_ptr<Scenes>> create(Modules modules);
    void connect(scripts::Scripts& scripts) { scripts_ = &scripts; }
    void connect(behaviors::Behaviors& behaviors) { behaviors_ = &behaviors; }

    // Loading (scenes_loading.cpp)

    /// Tries out every prefab and every other scene, going back each time by restoring `whole`. Then builds `first`.
    void prepare(std::size_t first, State& whole, Diagnostics& diagnostics);
    /// Gives that scene's entities their behaviors and classes.
    Status attachRules();

    // Playing (scenes.cpp)

    /// A class asks for a change of scene, at the end of this tick.
    void request(std::size_t scene) { progress_.requested = scene; }
    /// Despawns, spawns and the change of scene; then cameras follow.
    Status finishTick();
    Status retire(Entity entity) override;
    Status changeScene(std::string_view sceneId) override;
    [[nodiscard]] behaviors::CameraAngles camera(std::size_t player) const override { return cameras_.angles(player); }

    [[nodiscard]] const Json& current() const { return modules_.game->scenes()[progress_.scene]; }
    /// Whether the last tick ended in a change of scene.
    [[nodiscard]] bool justChanged() const { return progress_.since > 0 && progress_.since == world_.tick(); }
    /// The last tick's contacts, for a game that has no behaviors to list them. They outlast a change of scene.
    [[nodiscard]] std::size_t contactCount() const;
    void describeContact(std::size_t index, Visitor& visitor) const;
    [[nodiscard]] FollowCameras& cameras() { return cameras_; }
    [[nodiscard]] Trails& trails() { return trails_; }

    // Spawning (scenes_spawning.cpp)

    [[nodiscard]] bool canSpawn(std::string_view prefabId) const override { return findBlueprint(prefabId) != nullptr; }
    [[nodiscard]] bool spawnsBody(std::string_view prefabId) const override;
    [[nodiscard]] std::vector<std::string_view> prefabIds() const override;
    Status spawn(const behaviors::SpawnRequest& request) override;
    /// For classes: the root of a new instance, or none if the game has no such prefab.
    Result<Entity> instantiate(std::string_view prefabId);

    // Reloading (scenes_reloading.cpp). The game file may have changed only as `findFixedEdit` allows.

    /// Comes before a restore, or `reload`.
    void useGame(Game& game) { modules_.game = &game; }
    /// After systems have reloaded: checks every entity's components, and brings templates and prefabs up to date.
    /// A `version` that comes again must follow the same state.
    void reload(std::uint32_t version, const Game& before, Diagnostics& diagnostics);
    /// After classes have reloaded: gives live entities the components, attributes and looks that were edited.
    Status applyEdits(const Game& before);
    /// Whether each class that the game file names can be attached. It loads modules, so restore afterwards.
    void checkClasses(Diagnostics& diagnostics);

    // Saved games (saved_game/scenes.cpp)

    /// The hidden components whose fields can go in a save as they are.
    [[nodiscard]] ComponentSet savedHiddenComponents() const;
    void store(SaveWriter& out) const;
    /// Lists the classes that the game file attaches, as `attached`.
    void storeAttachments(SaveWriter& out) const;
    /// Makes `scene` the current one. It runs no hook, and leaves the world to the caller.
    void abandonFor(std::size_t scene);
    /// Builds the current scene in an empty world, and attaches its rules.
    [[nodiscard]] Result<Cast> buildAgain();
    [[nodiscard]] std::uint64_t firstMade() const { return progress_.firstMade; }
    /// Straight after the world has been resumed.
    void resume(SaveReader& in);

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    using Blueprints = std::map<std::string_view, Blueprint>;
    static constexpr std::size_t kNoScene = SIZE_MAX;

    /// What is known of a scene before it plays.
    struct Plan {
        Blueprints templates;
        std::map<std::string_view, std::size_t> indexById; ///< Only if a template has classes.
    };
    /// What can be spawned, by one version of the game.
    struct Catalog {
        std::vector<Plan> plans;
        Blueprints prefabs;
    };
    struct Components {
        ComponentId camera, trail, instance;
    };
    /// The fields of the component that every spawned entity has.
    static constexpr std::size_t kPrefabId = 0, kNumber = 1;

    Scenes(Modules modules, Components components);

    /// Entities, bodies and joints, with no rules. After errors it is of no use.
    Cast build(const Json& owner, Diagnostics& diagnostics);
    void planScene(std::size_t scene, const Cast& cast);
    void planPrefab(const JsonMember& prefab, const Cast& cast);
    void rehearse(std::size_t first, State& whole, Diagnostics& diagnostics);
    Status attachClasses(const Cast& cast);

    /// Makes `cast` the playing scene.
    void adopt(std::size_t scene, const Cast& cast, Diagnostics& missingTemplates);
    /// The widgets with which the playing scene starts.
    [[nodiscard]] std::vector<Widget> authoredWidgets();
    Status attachBehaviors();
    Status enter(std::size_t scene);
    /// Turns a rule's wish to restart into a request for a scene.
    void takeRestart();
    void keepContacts();
    Status destroyEverything();

    [[nodiscard]] const Blueprint* findBlueprint(std::string_view prefabId) const;
    Result<Entity> spawn(const Blueprint& blueprint, const behaviors::SpawnRequest& request);
    Status applyOverrides(Entity root, const behaviors::SpawnRequest& request);
    Status startClasses(const Blueprint& blueprint, std::span<const Entity> members);
    void describeInstances(Visitor& visitor) const;

    Status applyEditToSpawned(Entity entity, const Game& before, const scripts::EntityFinder& findAuthored);
    Status applyEdit(Entity entity, const Described& was, const Json& now, const scripts::EntityFinder& find);

    Modules modules_;
    World& world_;
    scripts::Scripts* scripts_ = nullptr;
    behaviors::Behaviors* behaviors_ = nullptr;
    FollowCameras cameras_;
    Trails trails_;
    ComponentId instance_;

    std::map<std::uint32_t, Catalog> catalogs_; ///< By version.

    // Fixed once the game has loaded
    std::size_t maxSpawned_ = 1'000'000;
    bool ready_ = false; ///< Nothing can be spawned while scenes are tried out.

    // State
    struct Progress {
        std::size_t scene = 0;
        std::size_t requested = kNoScene; ///< By a class.
        std::uint64_t since = 0;          ///< The scene's first tick.
        std::uint64_t spawns = 0;
        std::uint64_t firstMade = 0; ///< The serial that follows those of the scene's own entities.
    } progress_;
    std::vector<Entity> authored_;
    Catalog* catalog_ = &catalogs_[0];

    // Scratch
    Cast first_;                     ///< Between `prepare` and `attachRules`.
    std::size_t due_ = kNoScene;     ///< The request of a class that this tick will meet.
    std::vector<Json> lastContacts_; ///< Of the scene that was left.
    std::vector<Entity> members_;
    std::string id_;
};

} // namespace rondo::sim
