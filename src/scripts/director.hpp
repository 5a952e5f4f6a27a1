// Stands between the lifecycle and the two languages: it passes each hook to JavaScript or to C++, knows which script
// is running, and turns a failure into an error that names it.
#pragma once

#include "lifecycle.hpp"
#include "native_store.hpp"
#include "scoped.hpp"

#include <rondo/core/profiling.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/scripts/scripts.hpp>

namespace rondo::scripts {

class Bridge;

class Director final : public Hooks {
public:
    /// How deep the methods of C++ classes may call one another. JavaScript has a stack limit of its own.
    static constexpr std::uint32_t kMaxNativeDepth = 200;

    Director(TickContext& context, SourceFiles& files, Options options);
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;
    ~Director();

    [[nodiscard]] TickContext& context() const { return context_; }
    [[nodiscard]] World& world() const { return context_.world; }
    [[nodiscard]] SourceFiles& files() const { return *files_; }
    void useFiles(SourceFiles& files);
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] Lifecycle& lifecycle() { return lifecycle_; }
    [[nodiscard]] NativeStore& natives() { return natives_; }
    /// Null until a game has JavaScript.
    [[nodiscard]] Bridge* bridge() const { return bridge_.get(); }
    [[nodiscard]] Status startJavaScript();

    enum class Phase : std::uint8_t { Loading, Playing };
    /// Every call from outside goes through here. `body` returns false if it failed.
    template <class Body>
    [[nodiscard]] Status enter(Phase phase, Body body) {
        begin(phase);
        return finish(body());
    }
    [[nodiscard]] Phase phase() const { return phase_; }
    /// How many ticks have begun.
    [[nodiscard]] std::uint64_t now() const { return world().tick() + (phase_ == Phase::Playing ? 1 : 0); }
    /// The tick's. While the game loads or reloads, nobody is doing anything.
    [[nodiscard]] const InputFrame& input() const { return phase_ == Phase::Playing ? context_.input : idle_; }

    // Failures. A function that returns false has left either an error here, or an exception in the runtime.

    /// Returns false.
    bool fail(Error error);
    [[nodiscard]] std::optional<Error> takeFailure() { return std::exchange(failure_, std::nullopt); }
    /// Names the script in the failure, unless one that it called is named already. Returns false.
    bool blame(InstanceId script);

    /// Runs `body` as this script, or as none.
    template <class Body>
    [[nodiscard]] bool runAs(InstanceId script, Body body) {
        traceChange([this] { return findCause(); });
        const Scoped running(running_, script);
        const bool done = (Profiler::active() ? runProfiled(script, std::ref(body)) : body()) || blame(script);
        traceChange([this] { return findCause(); });
        return done;
    }
    /// The running script, and its line if it is at one.
    [[nodiscard]] Cause findCause() const;
    [[nodiscard]] InstanceId running() const { return running_; }

    /// Runs one of `Self`'s operations, unless an earlier one of the same method has failed.
    template <class Body>
    void attempt(Body body) {
        if (!nativeFailed_ && !body()) nativeFailed_ = true;
    }

    // Scripts and entities

    /// What an id means: the world's entity, unless `finder` is set for a prefab's instance.
    [[nodiscard]] Entity findById(std::string_view id) const { return finder_ ? (*finder_)(id) : world().findById(id); }
    [[nodiscard]] const EntityFinder*& finder() { return finder_; }
    /// The entity's script component, which is added if need be. The entity must be alive.
    [[nodiscard]] RosterId ensureRoster(Entity entity);
    /// Adds a script in silence; `value` may be null. Gives none if the entity is gone, or has one of this name.
    [[nodiscard]] InstanceId addNative(Entity entity, std::uint32_t type, const void* value, bool enabled,
                                       std::uint32_t index = UINT32_MAX);
    [[nodiscard]] std::byte* nativeObject(InstanceId script) const;
    /// Gives none if it failed.
    [[nodiscard]] Entity clone(Entity source);
    /// What the innermost clone under way has made of `entity`, else `entity` itself.
    [[nodiscard]] Entity cloneOf(Entity entity) const;

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);
    void describe(Visitor& visitor) const;
    void describeEntity(Entity entity, FieldPicker& picker) const;

    bool call(InstanceId script, Method method) override;
    bool refreshAttributes(InstanceId script) override;
    bool tell(InstanceId script, ScriptEvent event) override;
    bool tell(RosterId roster, const RosterNotice& notice) override;
    bool tell(Entity entity, EntityEvent event, Entity other) override;
    bool childLinked(Entity parent, Entity child) override;
    bool childUnlinked(Entity parent, Entity child) override;
    bool dismantle(Entity entity) override;
    bool end(InstanceId script) override;
    bool charge(std::uint64_t work) override;
    void forget(InstanceId script) override;
    void forget(RosterId roster) override;
    void forget(Entity entity) override;
    void doom(Entity top) override {
        if (options_.beforeDestroy) options_.beforeDestroy(top);
    }
    void release(InstanceId script) override;

private:
    struct Twin {
        Entity source, copy;
    };

    void begin(Phase phase);
    [[nodiscard]] Status finish(bool ok);
    [[nodiscard]] bool runProfiled(InstanceId script, const std::function<bool()>& body);
    void reportUsage(Profiler& profiler) const;
    template <class... Arguments>
    [[nodiscard]] bool callNative(InstanceId script, void (*method)(void*, Self, Arguments...), Arguments... arguments);

    [[nodiscard]] bool copySubtree(Entity top);
    void remapComponents(Entity copy);
    [[nodiscard]] bool cloneScripts(Twin twin);

    TickContext& context_;
    SourceFiles* files_;
    Options options_;
    InputFrame idle_{.others = std::vector<InputFrame>(options_.players - 1)};
    Lifecycle lifecycle_;
    NativeStore natives_;
    std::unique_ptr<Bridge> bridge_;
    std::unique_ptr<Snapshot> freshBridge_; ///< For going back to before there was JavaScript.

    // None of the rest outlives a call from outside.
    Phase phase_ = Phase::Loading;
    std::optional<std::uint64_t> meteredTick_;
    std::uint32_t depth_ = 0, nativeDepth_ = 0;
    InstanceId running_{};
    const EntityFinder* finder_ = nullptr;
    std::optional<Error> failure_;
    bool nativeFailed_ = false;
    /// For each clone under way: its entities depth first, then again by the slot of the source.
    std::vector<Twin> twins_;
    std::pair<std::size_t, std::size_t> sortedTwins_;
};

} // namespace rondo::scripts
