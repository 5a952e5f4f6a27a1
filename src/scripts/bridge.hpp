// The JavaScript side of script classes: the runtime, the objects that stand for entities, scripts and components,
// and the calls into js/host.mjs.
//
// A function that returns false, or `JS_EXCEPTION`, has failed as the `Director` describes.
#pragma once

#include "contact_feed.hpp"
#include "director.hpp"
#include "objects.hpp"
#include "vector_fields.hpp"

#include <rondo/js/runtime.hpp>

namespace rondo::scripts {

/// The values that js/host.mjs hands over. `kEntryNames` spells them.
enum class Entry : std::uint8_t {
    App,
    Timers,
    Entity,
    Script,
    ScriptComponent,
    Vec3,
    Quat,
    Mat4,
    Dispatch,
    Silence,
    ChildAdded,
    ChildRemoved,
    CloneComponents,
    RemoveComponents,
    CloneScript,
    AssignAttributes,
    EndScript,
    RingNext,
    Input,
    HoldTimers,
    RunsWhilePaused,
    FindClasses,
    Attach,
    ChooseMain,
    PublishApi,
    StartMain,
    SceneBuilt,
    SceneStarted,
    Reloading,
    Saving,
    Count,
};

/// Property keys. Those from `Listeners` on are symbols, under which the engine's modules keep their bookkeeping.
enum class Key : std::uint8_t {
    Initialize, // these four are in the order of `Method`
    PostInitialize,
    Update,
    PostUpdate,
    X,
    Y,
    Z,
    W,
    Data,
    App,
    Entity,
    Prototype,
    Listeners,
    Owned,
    Parts,
    Count,
};

class Bridge final : public js::Host, public State {
public:
    explicit Bridge(Director& director);
    /// Registers the bindings, and loads the engine's modules.
    [[nodiscard]] Status boot();
    /// Takes the entries and symbols from js/host.mjs.
    [[nodiscard]] bool connect(JSValueConst host);

    [[nodiscard]] static Bridge& of(JSContext* context) { return js::Runtime::of(context).host<Bridge>(); }
    [[nodiscard]] Director& director() const { return director_; }
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] Lifecycle& lifecycle() const { return director_.lifecycle(); }
    /// Null in a game without physics.
    [[nodiscard]] physics::Bodies* bodies() const { return director_.options().bodies; }
    [[nodiscard]] ContactFeed& contacts() { return contacts_; }
    [[nodiscard]] js::Runtime& runtime() { return runtime_; }
    [[nodiscard]] JSContext* context() const { return runtime_.context(); }
    [[nodiscard]] JSAtom operator[](Key key) const { return keys_[std::to_underlying(key)]; }
    [[nodiscard]] JSValueConst operator[](Entry entry) const { return entries_[std::to_underlying(entry)]; }
    [[nodiscard]] const VectorFields& fieldsOf(const Vec3&) const { return vec3Fields_; }
    [[nodiscard]] const VectorFields& fieldsOf(const Quat&) const { return quatFields_; }
    [[nodiscard]] js::Value own(JSValue value) const { return {context(), value}; }
    [[nodiscard]] js::Value string(std::string_view text) const { return own(js::newString(context(), text)); }

    // Running

    [[nodiscard]] bool inScript() const { return depth_ > 0; }
    [[nodiscard]] bool apply(JSValueConst function, JSValueConst self, std::span<const JSValue> arguments,
                             js::Value* result);
    /// Fails at once if an argument is `JS_EXCEPTION`.
    [[nodiscard]] bool invoke(Entry entry, std::initializer_list<JSValue> arguments, js::Value* result = nullptr);
    [[nodiscard]] bool listensToAnything(JSValueConst emitter) const { return has(emitter, Key::Listeners); }
    [[nodiscard]] bool fire(JSValueConst emitter, std::string_view name, JSValueConst first = JS_UNDEFINED,
                            JSValueConst second = JS_UNDEFINED, JSValueConst third = JS_UNDEFINED,
                            JSValueConst fourth = JS_UNDEFINED);
    /// Runs promise jobs, and resumes what waited for an event. Does nothing while a script is running.
    [[nodiscard]] bool runJobs() { return runWaits(-1); }
    /// Also rings the timers that are due by this time, in ticks.
    [[nodiscard]] bool runWaits(double time);
    /// On a paused tick: puts off by one tick the timers and waits of the scripts that stand still.
    [[nodiscard]] bool holdTimers();
    void setNextDue(double time) { nextDue_ = time; }
    /// Input, then the events of other kinds of rule.
    [[nodiscard]] bool deliverEvents();
    /// Fires one event on the app. `json` may be empty.
    [[nodiscard]] bool deliver(std::string_view event, std::string_view json);

    // Loading

    [[nodiscard]] bool attach(const Attachment& attachment);
    [[nodiscard]] bool attachLoneModule(std::string_view path);
    /// Gives a lone module's entity its script.
    [[nodiscard]] bool startMain() { return invoke(Entry::StartMain, {}); }
    /// The attachment whose attributes are being read, or null.
    [[nodiscard]] const Attachment* attaching() const { return attaching_; }
    /// Whether the top level of one of the game's files is running.
    [[nodiscard]] bool isLoadingFile() const { return loadingFile_; }

    // Reloading. `Scripts` describes these.

    [[nodiscard]] bool reload(bool componentsChanged);
    [[nodiscard]] bool changeAttributes(const Attachment& now, const Json* before);
    [[nodiscard]] bool check(const Attachment& attachment);

    // Saves: saving/bindings.cpp

    /// Tells `app.saves` what this tick's loads have found.
    [[nodiscard]] bool deliverLoads();
    /// Runs one of the game's files, unless it has run or the game does not have it.
    [[nodiscard]] bool loadIfThere(std::string_view path);
    void renumber(const Renumbering& renumbered);

    // Failures

    /// What a binding returns after something has failed.
    [[nodiscard]] JSValue raise();
    [[nodiscard]] JSValue raise(Error error);
    /// What a binding returns to warn of something, or to fail with an error that no script's exception replaces.
    [[nodiscard]] JSValue report(Error error);
    /// Names the culprit of the pending exception or limit, unless it has one.
    void blame(std::string rule, std::string entity);
    void clearBlame();
    [[nodiscard]] Error takeError(std::optional<Error> failure);

    // Objects. These three are made on demand, and the caller owns a reference.

    /// Null if the entity is not alive.
    [[nodiscard]] JSValue wrap(Entity entity);
    /// A C++ script gets a stand-in. Null once a destroyed script is forgotten.
    [[nodiscard]] JSValue wrap(InstanceId script);
    [[nodiscard]] JSValue wrap(RosterId roster);
    [[nodiscard]] JSValue newEntityObject(Entity entity, JSValueConst prototype);
    /// The object that exists already, borrowed, or undefined.
    [[nodiscard]] JSValueConst find(Entity entity) const;
    [[nodiscard]] JSValueConst find(InstanceId script) const;
    [[nodiscard]] JSValueConst find(RosterId roster) const;
    /// Makes `object` the script's, and publishes it.
    [[nodiscard]] bool bind(InstanceId script, JSValueConst object);
    /// Makes a script a property of its component's object, if there is one.
    [[nodiscard]] bool publish(InstanceId script);
    /// In the order in which they were created.
    [[nodiscard]] std::vector<Entity> wrappedEntities() const;
    /// Its name, else its id.
    [[nodiscard]] std::string_view nameOf(Entity entity) const;
    [[nodiscard]] JSValue newTagList(Entity entity) const;
    /// For a binding that runs no script while it uses the list.
    [[nodiscard]] std::vector<Entity>& entityScratch() { return entityScratch_; }

    // The lifecycle's hooks

    [[nodiscard]] bool call(InstanceId script, Method method);
    [[nodiscard]] bool refreshAttributes(InstanceId script);
    [[nodiscard]] bool tell(InstanceId script, ScriptEvent event);
    [[nodiscard]] bool tell(RosterId roster, const RosterNotice& notice);
    [[nodiscard]] bool tell(Entity entity, EntityEvent event, Entity other);
    [[nodiscard]] bool updateChildren(Entity parent, Entity child, Entry change);
    /// After `parent`, which had no children, has been given some behind the scripts' backs.
    [[nodiscard]] bool relistChildren(Entity parent);
    [[nodiscard]] bool dismantle(Entity entity);
    [[nodiscard]] bool end(InstanceId script);
    [[nodiscard]] bool cloneEntity(Entity source, Entity copy);
    [[nodiscard]] bool cloneScript(InstanceId source, Entity copy);
    void forget(InstanceId script);
    void forget(RosterId roster);
    void forget(Entity entity);

    double random() override;
    double milliseconds() override;
    void log(js::LogLevel level, std::string_view text) override;
    void marked(JSValueConst value) override;

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    /// `Director::describe` covers the bridge, since one walk must cover all of the objects.
    void hash(Hasher&) const override {}
    void describe(Visitor&) const override {}

    /// Whether a key is the engine's bookkeeping.
    [[nodiscard]] bool isHidden(JSAtom key) const;

private:
    struct Blame {
        JSValue exception; ///< Owned, so that no other value can have its address.
        std::string rule, entity;
    };

    [[nodiscard]] bool has(JSValueConst object, Key key) const;
    [[nodiscard]] bool call(InstanceId script, Method method, JSValueConst dt);
    [[nodiscard]] bool unpublish(InstanceId script);
    [[nodiscard]] bool deliverInput();
    /// An `update` or a `postUpdate` on a paused tick.
    [[nodiscard]] bool callInPause(InstanceId script, Method method);
    [[nodiscard]] bool loadClasses(std::string_view path, const SourceLocation& named, js::Value& classes);
    [[nodiscard]] js::Value fromJson(const Json* json) const;

    Director& director_;
    World& world_;
    js::Runtime runtime_;
    JSRuntime* quickJs_ = JS_GetRuntime(runtime_.context());
    JSValue dt_ = JS_NewFloat64(runtime_.context(), world_.dt());

    // Set once, before the first save.
    std::array<JSAtom, std::to_underlying(Key::Count)> keys_{};
    std::array<JSValue, std::to_underlying(Entry::Count)> entries_{};
    std::vector<JSAtom> hiddenKeys_;
    VectorFields vec3Fields_, quatFields_;

    // Owned references, by slot or by id.
    std::vector<ObjectRef> entities_, scripts_, rosters_;
    double nextDue_; ///< Of the earliest timer or wait, in ticks.
    ContactFeed contacts_{*this};

    std::uint32_t depth_ = 0;
    std::optional<Blame> blame_;
    const Attachment* attaching_ = nullptr;
    bool loadingFile_ = false;
    std::string scratch_;
    std::vector<Entity> entityScratch_;
};

} // namespace rondo::scripts
