// Script classes: JavaScript or C++ objects on entities, with PlayCanvas's lifecycle.
//
//     auto scripts = *Scripts::create(context, files, {});
//     RONDO_TRY(scripts->attach({.entity = crate, .file = "spin.mjs"}));
//     RONDO_TRY(scripts->start());
//     ...each tick:
//     RONDO_TRY(scripts->update());
//     RONDO_TRY(bodies.step(input, outbox));
//     RONDO_TRY(scripts->deliverContacts());
//     RONDO_TRY(scripts->postUpdate());
//
// After a `Severity::Error` the game may carry on with the next tick. After a `Severity::Limit` it must restore.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/scripts/native.hpp>
#include <rondo/world/tick.hpp>

#include <functional>
#include <map>

namespace rondo {
class FieldPicker;
}
namespace rondo {
class SaveReader;
class SaveWriter;
} // namespace rondo

namespace rondo::assets {
class Shelf;
}
namespace rondo::physics {
class Bodies;
class Collision2d;
} // namespace rondo::physics

namespace rondo::scripts {

struct SceneName {
    std::string id, name;
};

/// Gives the entity that an id stands for, or none.
using EntityFinder = std::function<Entity(std::string_view id)>;

/// Gives the handle that an entity has from now on, or none.
using Renumbering = std::function<Entity(Entity)>;

struct Options {
    /// Each replaces the default of `js::Limits`.
    std::optional<std::uint64_t> work;
    std::optional<std::size_t> heapBytes, stackBytes;
    /// Paths by name, for attributes that refer to an asset.
    std::map<std::string, std::string> assets;
    /// Serves `app.instantiate`: makes an entity from a system's prefab. Where it fails, or is not given, the name
    /// is tried as the id of an entity to clone.
    std::function<Result<Entity>(std::string_view)> instantiate;
    /// Serves `app.instantiate` before that: makes an instance of a game's prefab. Gives none for another name.
    std::function<Result<Entity>(std::string_view)> spawn;
    /// What `app.scenes` lists, and what its `changeScene` calls with an index among them.
    std::vector<SceneName> scenes;
    std::function<void(std::size_t)> changeScene;
    /// Hears of a subtree that is about to be destroyed, while its entities still have their places and bodies.
    std::function<void(Entity)> beforeDestroy;
    NativeClasses native;
    std::size_t players = 1; ///< How many there are before any input says.
    /// What `rigidbody` and `collision` components act on. It must outlive the scripts. Null for no physics.
    physics::Bodies* bodies = nullptr;
    physics::Collision2d* collision2d = nullptr; ///< Likewise for `body2d` and `collider2d`.
    /// Where models and pictures come from. It must outlive the scripts. With none, every load fails.
    assets::Shelf* shelf = nullptr;
};

/// One entry of an entity's `scripts` in the game file.
struct Attachment {
    Entity entity;
    std::string file; ///< Empty for a C++ class.
    /// The class's `scriptName`, else its exported or own name. May be empty if the file has one script class.
    std::string name;
    bool enabled = true;
    const Json* attributes = nullptr;     ///< An object, or null.
    const SourceFile* gameFile = nullptr; ///< What `attributes` was read from, to place errors.
    SourceLocation fileWhere, nameWhere;
};

class Scripts final : public State, public Destroyer {
public:
    /// `context` and `files` must outlive the result. `context.input` is read during `update`.
    [[nodiscard]] static Result<std::unique_ptr<Scripts>> create(TickContext& context, SourceFiles& files,
                                                                 Options options = {});
    ~Scripts() override;

    /// Loads the module, constructs the class and assigns its attributes, but starts nothing. All of the scene's
    /// entities must exist by now. What is attached after `start` starts with the next `update`.
    [[nodiscard]] Status attach(const Attachment& attachment);
    /// Runs a module as a whole game: an entity "Main" gets its class `Main`, else its only script class.
    /// A module with no script class is a standalone program, and gets no entity.
    [[nodiscard]] Status attachLoneModule(std::string_view path);
    /// Every `initialize`, the app's `initialize` event, every `postInitialize`, then the app's `postinitialize`.
    [[nodiscard]] Status start();

    // During a tick, another kind of rule tells classes with these what it has done to the world.

    /// A new scene's entities are under the root. Attaches its classes, starts them as `start` does but for the app's
    /// events, and calls back those who asked for the change.
    [[nodiscard]] Status beginScene(std::span<const Attachment> attachments);
    /// Like `attach`, to an inactive entity that `insert` will start. `find` resolves the ids in its attributes.
    [[nodiscard]] Status attachToNewcomer(const Attachment& attachment, const EntityFinder& find);
    /// Makes the entity the root's last child, and starts the scripts under it.
    [[nodiscard]] Status insert(Entity entity);
    /// Switches the entity off and destroys the scripts under it. The entities stay.
    [[nodiscard]] Status retire(Entity entity);

    /// Input events, the events of other kinds of rule, due timers and awaits, then every `update`.
    [[nodiscard]] Status update();
    /// The events of the contacts that the physics step has just found.
    [[nodiscard]] Status deliverContacts();
    /// Every `postUpdate`, then the app's `update` event.
    [[nodiscard]] Status postUpdate();

    Status destroy(Entity entity) override;
    /// How another kind of rule switches an entity, so that the scripts under it hear of it.
    [[nodiscard]] Status setEnabled(Entity entity, bool enabled);

    /// An inspector's edit: assigns to what `path`, of keys and indices, leads to from one of the entity's scripts.
    /// The value must be of the type that is there. It may run the game's code, so restore a snapshot after an error.
    [[nodiscard]] Status edit(Entity entity, std::string_view script, const Json& path, const Json& value);

    // Reloading, between ticks. After an error from any of these, restore a snapshot.

    /// Switches to `files`, runs those that have changed and their importers, and patches their classes in place.
    /// `componentsChanged` says that the systems' components may have other fields now.
    [[nodiscard]] Status reload(SourceFiles& files, bool componentsChanged);
    /// Only switches, before a snapshot of another version of the code is restored.
    void useFiles(SourceFiles& files);
    /// Assigns the attributes that differ from `before`, an object or null, if the entity still has the script. One
    /// that is no longer given goes back to its default.
    [[nodiscard]] Status changeAttributes(const Attachment& now, const Json* before, const EntityFinder& find);
    /// Finds the class and checks the attributes, entity ids apart, of an attachment that has no entity yet. It may run
    /// the game's code, so restore a snapshot afterwards.
    [[nodiscard]] Status check(const Attachment& attachment);

    // Saved games: see <rondo/world/archive.hpp>. The calls that resume one are in their order.

    /// Runs the engine's own JavaScript, and then puts everything back as it was.
    [[nodiscard]] Status store(SaveWriter& out);
    /// Forgets every script and module, with no hooks. The scene is then attached and started as usual.
    [[nodiscard]] Status beginResuming();
    /// Ends those loads of assets that had ended in the saved game, and so calls their callbacks again.
    void finishSavedLoads(SaveReader& in);
    /// Destroys an entity that the saved game does not have.
    [[nodiscard]] Status discard(Entity entity);
    /// Once the saved world has replaced the one that the scripts were started in.
    void renumber(const Renumbering& renumbered);
    /// Ends, creates, starts and switches scripts until they are the saved ones. Their hooks may change the world.
    void revive(SaveReader& in);
    /// Gives them their saved fields and timers.
    void resume(SaveReader& in);
    /// Fires `resume`.
    [[nodiscard]] Status finishResuming();

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;
    /// For tracing, at any moment of a tick: visits the entity's `scripts`, by name, and its `properties`.
    void describeEntity(Entity entity, FieldPicker& picker) const;

private:
    explicit Scripts(std::unique_ptr<Director> director);

    std::unique_ptr<Director> director_;
};

} // namespace rondo::scripts
