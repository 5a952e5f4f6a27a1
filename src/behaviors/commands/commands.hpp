// What scripts ask for: every command of a tick is checked before any takes effect. See docs/behavior-commands.md.
//
//     commands.beginTick();
//     for (each call) RONDO_TRY(commands.accept(caller, returned));
//     RONDO_TRY(commands.apply());
//     ...physics, despawns and spawns
//     RONDO_TRY(commands.answerQueries());
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/world/entity.hpp>

namespace rondo::behaviors {

class Context;
class Presentation;

/// Who returned a list of commands.
struct Caller {
    Entity entity;                         ///< Stale in the `onDestroy` of a removed instance.
    bool destroying = false;               ///< In `onDestroy`, which allows fewer kinds.
    const SourceLocation* where = nullptr; ///< The script's place, for errors. It must last until `apply` returns.
    std::string_view id;                   ///< Needed only if `entity` is stale.
    std::span<const Cause> causes;         ///< In a traced tick: where each command was made.
};

/// Its state is the answers to the last tick's queries, described as "queryResults" in a 3D game.
class Commands final : public State {
public:
    /// Both must outlive this.
    Commands(Context& context, Presentation& presentation);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands() override;

    /// Forgets what was accepted and not applied, and starts the tick's quotas afresh.
    void beginTick();
    /// Checks the commands of one call, and keeps a copy for `apply`. Only `log` takes effect here, so that a later
    /// failure does not lose the line. An error names the field, what was expected, the entity and `Caller::where`.
    /// None of that call's commands is then kept, and those of earlier calls are.
    Status accept(const Caller& caller, std::span<const Json> commands);
    /// Writes the well-formed `log`s among the commands of a call that failed, and ignores the rest.
    void keepLogs(std::span<const Json> commands);
    /// Carries out what was accepted, in order.
    Status apply();

    /// Answers this tick's ray and shape queries, in place of the last tick's. Call it on every tick.
    Status answerQueries();
    /// The answers as a JSON array: the next tick's `input.queries`.
    [[nodiscard]] std::string_view queryResults() const;
    /// For a game that is resumed.
    void setQueryResults(std::string json);
    /// Forgets the answers, as a change of scene does.
    void clearQueries();

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::behaviors
