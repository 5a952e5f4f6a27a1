// Calls behavior scripts, each as if in a realm of its own, and keeps their state. See docs/behavior-scripts.md.
//
//     ScriptRunner scripts(context, presentation, commands);
//     const ProgramId program = *scripts.load(behavior, sources, scope);    // once for each place in the game file
//     const InstanceId instance = scripts.create(program);                  // once for each entity that has it
//
//     scripts.beginTick({.input = &frame, .sceneEntered = true});
//     scripts.keepVelocity(entity);                                         // before a built-in writes one
//     const Result<CommandRange> made = scripts.call(instance, entity);
//     for (const Json& command : scripts.commands(*made)) ...               // after the last call
//
// Call each script at its turn in the walk over the behaviors: it reads its `entity` then. Nothing is copied up front,
// so from `beginTick` to the last call nothing in the world may change but 2D velocities, after `keepVelocity`.
// Until a script is loaded there is no JavaScript runtime.
#pragma once

#include "param_scope.hpp"

#include <rondo/behaviors/costs.hpp>
#include <rondo/core/json.hpp>
#include <rondo/core/profiling.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/world/entity.hpp>
#include <rondo/world/input.hpp>

namespace rondo::behaviors {

class Commands;
class Context;
class Presentation;
struct Sources;
namespace script {
struct Instance;
}

/// A script behavior of the game file: its source, params and limits. This is code, and not state.
enum class ProgramId : std::uint32_t {};
/// One entity's use of a program. This is state: keep it in state that is saved and restored with the runner.
/// The numbers are small and dense.
enum class InstanceId : std::uint32_t {};

struct ScriptTick {
    const InputFrame* input = nullptr;
    bool sceneEntered = false; ///< Tick 0, or the tick after a transition.
};

/// The commands of one call, among those of its tick.
struct CommandRange {
    std::uint32_t first = 0, count = 0;
};

class ScriptRunner final : public State {
public:
    /// What `maxTickMs` is multiplied by.
    static constexpr std::uint64_t kWorkPerMillisecond = 100'000;

    /// All that is passed must outlive the runner.
    ScriptRunner(Context& context, const Presentation& presentation, const Commands& commands);
    ScriptRunner(const ScriptRunner&) = delete;
    ScriptRunner& operator=(const ScriptRunner&) = delete;
    ~ScriptRunner() override;

    // Code

    /// Checks a `{"kind": "script", ...}` of `sources`, which must outlive the runner, and evaluates its source.
    /// It reads `source` or `file`, `maxCommands`, `maxTickMs`, `params` and `values`, and checks what is in them.
    [[nodiscard]] Result<ProgramId> load(const Json& behavior, const Sources& sources, const ParamScope& scope);
    /// Chooses the set of programs that runs, and that `load` adds to. The first is 0. A later one gets the same
    /// number of programs in the same order, so instances carry over.
    void use(std::uint32_t version);
    /// Fails if a script that is in use is a function and was an object in version `before`, or the reverse.
    [[nodiscard]] Status checkShapes(std::uint32_t before) const;
    /// Whether a program's source is in this file.
    [[nodiscard]] bool uses(std::string_view path) const;
    /// Of the sources in use, unless they are the first ones.
    [[nodiscard]] std::optional<std::uint64_t> reloadedDigest() const;
    /// Where a program's source starts: the place for an error in one of its commands.
    [[nodiscard]] const SourceLocation& place(ProgramId program) const;
    /// The costliest first.
    [[nodiscard]] std::vector<ScriptCost> costs() const;

    // Instances

    /// Its state is null, and its first call runs `onStart`.
    [[nodiscard]] InstanceId create(ProgramId program);
    void release(InstanceId instance);
    /// Releases every instance, as a change of scene does.
    void clear();
    [[nodiscard]] ProgramId program(InstanceId instance) const;
    [[nodiscard]] bool wasCalled(InstanceId instance) const;
    /// For saved games.
    [[nodiscard]] script::Instance& stateOf(InstanceId instance) const;
    /// For an entity that is despawned or destroyed, while it can still be read. True if the instance is owed a
    /// `callDestroy` on the next tick. It changes nothing in the world.
    bool retire(InstanceId instance, Entity entity, bool removed);
    /// Visits what a snapshot's `scriptState` holds for an instance that was called, as one value named `key`.
    void describeInstance(InstanceId instance, std::string_view key, Visitor& visitor) const;

    // A tick

    void beginTick(const ScriptTick& tick);
    /// Notes an entity's 2D velocity, so that `world.get` goes on giving that of the tick's start.
    void keepVelocity(Entity entity);
    /// Draws from the world's random stream, and stores the new state. Commands are objects, no more than
    /// `maxCommands` of them, and otherwise unchecked. An error has its place, rule, entity and tick, and leaves the
    /// instance as it was. Packed `params` take the place of the program's.
    [[nodiscard]] Result<CommandRange> call(InstanceId instance, Entity entity, std::string_view params = {});
    /// Runs `onDestroy` on the record that `retire` took. Which commands it may give is for the caller to check.
    [[nodiscard]] Result<CommandRange> callDestroy(InstanceId instance);
    /// Valid until the next call.
    [[nodiscard]] std::span<const Json> commands(CommandRange range) const;
    /// All of this tick's, with those of a failed call's earlier hooks. After a failure, the `log`s are still due.
    [[nodiscard]] std::span<const Json> commands() const;
    /// What this tick's calls have used of their limits.
    void reportUsage(Profiler& profiler) const;

    // A traced tick

    /// The value that is watched has this path in the state of the next call, or is not there.
    void watchState(std::optional<std::string_view> path);
    /// The lines that made the last call's commands. None in a tick that is not traced.
    [[nodiscard]] std::span<const Cause> causes() const;
    /// Like `describeInstance`, but a function's state too is the member `state` of an object.
    void describeWithState(InstanceId instance, Visitor& visitor) const;

    // State: the instances. `describe` visits nothing, since only the caller knows their keys.

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::behaviors
