// One call of one script. call.cpp runs it, and the other call_*.cpp answer what it asks for.
#pragma once

#include "call_trace.hpp"
#include "instances.hpp"
#include "realm.hpp"
#include "world_index.hpp"

namespace rondo::behaviors::script {

// clang-format off
enum class InputKey : std::uint8_t {
    Tick, State, Pressed, JustPressed, Events, Entity, World, Params, Loaded, ContractVersion, Axes, Look, Camera, Queries,
    Pointer, Aim, Player, Players, Paused, SceneId, Score, Won,
};
// clang-format on

/// One of the methods that a lifecycle call runs.
struct Step {
    std::optional<Hook> hook; ///< None for a timer.
    const GameEvent* event = nullptr;
    const Timer* timer = nullptr; ///< As it was before the call.
};

/// What the calls of a tick share. None of it is state.
struct Stage {
    Stage(Context& context, const Presentation& presentation, const Commands& answering)
        : game(context), queries(answering), records(context, presentation), index(context.world, records) {}

    void beginTick(const ScriptTick& next);

    Context& game;
    const Commands& queries;
    Records records;
    WorldIndex index;

    ScriptTick tick;
    std::uint64_t work = 0;
    std::size_t inputBytes = 0, outputBytes = 0;
    std::string worldList, eventList; ///< `input.world` and `input.events`, packed, once a call has read them.
    std::string eventsSincePause;     ///< The same, for a script that has missed some.
    std::vector<Json> commands;       ///< Those past `commandCount` are kept for their memory.
    std::uint32_t commandCount = 0;

    // The running call's, kept here for their memory.
    std::string_view params; ///< Packed.
    std::string scratch, nextState;
    std::vector<Timer> nextTimers;
    std::vector<Step> steps;

    // In a traced tick
    std::optional<std::string_view> watchedPath; ///< In the state of the next call.
    std::vector<Cause> causes;                   ///< Of the last call's commands.
};

class Call {
public:
    /// With no `entity`, it is the call of `onDestroy`.
    Call(Stage& stage, Realm& realm, const Program& program, Instance& instance, Entity entity);

    [[nodiscard]] Result<CommandRange> run();

    // Bindings

    [[nodiscard]] JSValue readInput(InputKey key);
    [[nodiscard]] JSValue worldGet(JSValueConst id);
    [[nodiscard]] JSValue worldQuery(JSValueConst filter);
    [[nodiscard]] JSValue setTimer(JSValueConst ticks, JSValueConst name, bool repeats);
    [[nodiscard]] JSValue cancelTimer(JSValueConst name);
    void marked(JSValueConst value) { trace_->mark(value); }

private:
    [[nodiscard]] Status runScript();
    [[nodiscard]] Status enter();
    [[nodiscard]] Status runFunction();
    /// Whether this is a paused tick, on which the script only hears of events.
    [[nodiscard]] bool standsStill() const { return game_.world.paused() && !program_.runsWhilePaused; }
    /// The tick by the script's own clock.
    [[nodiscard]] std::uint64_t now() const {
        return program_.runsWhilePaused ? game_.world.tick() : game_.world.gameTick();
    }
    void commit();
    void countWork();
    [[nodiscard]] std::string entityId() const;
    [[nodiscard]] Error explain(Error error) const;
    [[nodiscard]] std::unexpected<Error> thrown() const { return std::unexpected(runtime_.takeError()); }

    // call_hooks.cpp
    void planSteps();
    void planContacts();
    void planTimers();
    [[nodiscard]] Status runSteps();
    [[nodiscard]] Status passStateOn();
    [[nodiscard]] Status runStep(const Step& step);
    [[nodiscard]] JSValue makeArgument(const Step& step);

    // call_result.cpp
    /// `from` names a hook or a timer, and is empty for a function.
    [[nodiscard]] Status takeResult(JSValueConst result, std::string_view from);
    /// Takes the state that hooks were lent, as they have left it.
    [[nodiscard]] Status takeLentState();
    /// Packs a result or, with no `from`, the lent state, and counts it as output.
    [[nodiscard]] Status packOutput(JSValueConst value, const Scratch& bytes, std::optional<std::string_view> from);
    [[nodiscard]] Status checkSettled(JSValueConst result, std::string_view from) const;
    [[nodiscard]] Status readResult(std::string_view packed, std::string_view from);
    [[nodiscard]] Status takeCommands(PackedReader& reader, std::string_view from);

    // call_input.cpp
    [[nodiscard]] JSValue handOver(std::string_view packed, JSValueConst blank = JS_UNDEFINED);
    /// Makes `input.state`.
    [[nodiscard]] JSValue lendState();
    [[nodiscard]] std::string_view worldList();
    [[nodiscard]] std::string_view eventList();
    void packInput(InputKey key, std::string& bytes);

    // call_world.cpp
    [[nodiscard]] bool countWorldUse();
    void noteMissing(std::string_view id) const;
    [[nodiscard]] JSValue reply(std::string_view packed, std::size_t jsonSize);

    Stage& stage_;
    Context& game_;
    Realm& realm_;
    js::Runtime& runtime_;
    JSContext* context_;
    const Program& program_;
    Instance& instance_;
    Entity entity_;

    Script script_;
    std::uint64_t budget_;
    /// What `input.state` was made as, unless a hook has returned another since. It goes with the heap.
    JSValue lentState_ = JS_UNDEFINED;
    bool entered_ = false, stateMade_ = false, stateChanged_ = false;
    std::uint32_t countedCommands_ = 0, worldUses_ = 0;
    std::uint32_t firstCommand_ = stage_.commandCount;
    std::unique_ptr<CallTrace> trace_; ///< In a traced tick.
};

} // namespace rondo::behaviors::script
