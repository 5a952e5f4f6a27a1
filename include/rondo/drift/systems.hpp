// DriftScript systems: rules that run on every entity with the named components. See docs/driftscript.md.
//
//     Diagnostics diagnostics;
//     const auto systems = drift::Systems::compile(files, world, {}, diagnostics);
//     if (!systems) return report(diagnostics);
//     const Result<Entity> ball = systems->instantiate("Marble");
//     RONDO_TRY(systems->run(context)); // once a tick
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/core/state.hpp>
#include <rondo/drift/events.hpp>
#include <rondo/drift/options.hpp>
#include <rondo/drift/value.hpp>

#include <array>
#include <memory>
#include <span>

namespace rondo {
class Outbox;
class SaveReader;
class SaveWriter;
class World;
struct TickContext;
} // namespace rondo

namespace rondo::drift {

/// How one query loop runs.
struct LoopReport {
    SourceLocation where;
    std::string system;   ///< The first that reaches the loop; empty if none does.
    std::string function; ///< The function that holds the loop; empty for a system's own body.
    bool isVector = false;
    std::string obstacle; ///< Why it runs one row at a time: "it assigns to 'total', which ...".
    SourceLocation obstacleAt;
};

/// When one system can run, given the threads and enough work.
struct SystemReport {
    std::string name;
    SourceLocation where;    ///< Empty for one in C++.
    std::uint32_t stage = 0; ///< Those of one stage can run at the same time.
    /// A system of the stage before, and why: "both use Ball.y". No reason is given if either runs alone.
    std::string waitsFor, waitsBecause;
    std::string aloneBecause; ///< "it calls ecs.create"; empty if others can run beside it.
    SourceLocation aloneAt;
};

class Systems final : public State {
public:
    /// Compiles the files, defines their components in the world, and builds the schedule. Null if there were
    /// errors. The files and the world must outlive the result.
    [[nodiscard]] static std::unique_ptr<Systems> compile(std::span<const SourceFile* const> files, World& world,
                                                          const Options& options, Diagnostics& diagnostics);
    ~Systems() override;

    /// Between ticks, puts these files' program in place of the one that runs, and carries components, tasks and
    /// machines over. After errors it returns false, and nothing has changed. Restoring a snapshot of the world and
    /// then one of the systems brings back the program of their time, so the files must outlive this object.
    /// Give each edit a `version` of its own above 0, and the same again when it is repeated after going back.
    [[nodiscard]] bool reload(std::uint32_t version, std::span<const SourceFile* const> files, const Options& options,
                              Diagnostics& diagnostics);
    /// Lets go of a version that is not in force, and of which no snapshot will be restored. Its files may then go.
    void forget(std::uint32_t version);

    /// Finds the template entities that prefabs name, once a scene's entities exist, and reports missing ones.
    void bindTemplates(Diagnostics& diagnostics);

    /// Before the first tick: asks for the stored data, if the program uses `drift/persistence`.
    void start(Outbox& outbox) const;
    /// Runs tasks and handlers, then the systems that are due. It stops at the first trap (`Severity::Error`), leaving
    /// what visiting entities one by one would have, or at a limit (`Severity::Limit`), after which the tick must be
    /// undone.
    [[nodiscard]] Status run(TickContext& context);
    /// After each step of `Services::bodies`: keeps its contacts for the next `run`, if the program reads them.
    void takeContacts();
    /// What the last `run` counted against `Limits::work`.
    [[nodiscard]] std::uint64_t workDone() const;

    [[nodiscard]] std::vector<std::string_view> prefabNames() const;
    [[nodiscard]] Result<Entity> instantiate(std::string_view prefab);

    /// Adds a component of either language if the entity lacks it, and sets these fields. An error changes nothing.
    [[nodiscard]] Status add(Entity entity, std::string_view component, const ScriptValue::Fields& fields = {});
    /// The component as a record, or `none` if the entity lacks it.
    [[nodiscard]] Result<ScriptValue> read(Entity entity, std::string_view component) const;

    /// Calls a function ("reload", or "weapons.drs:reload"), or `createR` for a record `R`. Leave out a `World`
    /// argument, and give an entity for a component. A `ScriptValue` variable gets what the call did to it.
    template <class... Arguments>
    [[nodiscard]] Result<ScriptValue> call(std::string_view function, Arguments&&... arguments) {
        std::array<ScriptValue, sizeof...(Arguments)> values{ScriptValue(arguments)...};
        Result<ScriptValue> result = callWith(function, values);
        [[maybe_unused]] auto giveBack = [next = values.begin()]<class T>(T& argument) mutable {
            if constexpr (std::is_same_v<T, ScriptValue>) argument = std::move(*next);
            ++next;
        };
        if (result) (giveBack(arguments), ...);
        return result;
    }
    /// Records and lists among `arguments` are replaced by what the call made of them.
    [[nodiscard]] Result<ScriptValue> callWith(std::string_view function, std::span<ScriptValue> arguments);

    // Events and state machines: see <rondo/drift/events.hpp>. `json` holds an event's fields. Between ticks these
    // act at once; from a listener or a C++ system that runs alone, before the first system or after the last.

    [[nodiscard]] Status listen(std::string_view event, Listener listener);
    [[nodiscard]] Status emit(std::string_view event, std::string_view json = {});
    /// Of the states that `file` declares.
    [[nodiscard]] Result<MachineId> createMachine(std::string_view file);
    /// An event that its state does not handle is ignored.
    [[nodiscard]] Status send(MachineId machine, std::string_view event, std::string_view json = {});
    [[nodiscard]] Status destroyMachine(MachineId machine);
    /// Empty for a machine that does not exist.
    [[nodiscard]] std::string_view stateOf(MachineId machine) const;
    void setAudienceFinder(AudienceFinder finder);

    [[nodiscard]] std::vector<LoopReport> explain() const;
    /// In their order.
    [[nodiscard]] std::vector<SystemReport> explainSchedule() const;
    /// How many times a system has run beside an earlier one. It depends on timing, and is only for measuring.
    [[nodiscard]] std::uint64_t earlyRuns() const;
    /// The compiled program as text: its IR, then the vector code of its loops.
    [[nodiscard]] std::string listing() const;

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

    /// What a saved game keeps besides the world's components. See <rondo/world/archive.hpp>.
    void store(SaveWriter& out) const;
    void resume(SaveReader& in);

private:
    struct Lasting;
    struct Parts;
    Systems(std::unique_ptr<Lasting> lasting, std::unique_ptr<Parts> parts);

    std::unique_ptr<Lasting> lasting_;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::drift
