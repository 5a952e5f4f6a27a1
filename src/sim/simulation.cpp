// Running, undoing and revisiting ticks.
#include "flat_steps.hpp"
#include "scenes.hpp"
#include "sound/game_sounds.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/profiling.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>
#include <rondo/sim/difference.hpp>
#include <rondo/sim/simulation.hpp>

#include <algorithm>
#include <utility>

namespace rondo::sim {
namespace {

std::optional<Difference> firstDifference(const Outbox& first, const Outbox& second) {
    const auto show = [](const Outbox& outbox, std::size_t i) {
        return i < outbox.lineCount() ? quote(outbox.line(i).text) : "absent";
    };
    for (std::size_t i = 0; i < std::max(first.lineCount(), second.lineCount()); i++) {
        if (i >= first.lineCount() || i >= second.lineCount() || first.line(i).text != second.line(i).text)
            return Difference{format("logs[{}]", i), show(first, i), show(second, i)};
    }
    return std::nullopt;
}

std::unexpected<Error> diverged(std::uint64_t tick, std::string_view how) {
    return std::unexpected(Error{.code = "sim.diverged",
                                 .message = format("a tick came out differently after a rewind: {}", how),
                                 .hint = "a C++ rule may be keeping state outside its own fields, or reading a clock",
                                 .tick = tick});
}

/// One part of a tick, as a profiler and a tracer know it.
Status inPhase(std::string_view name, const auto& run) {
    const Zone zone(ZoneKind::Phase, name);
    RONDO_TRY(run());
    traceChangeBy(name);
    return {};
}

void reportUsage(const Simulation& simulation, Profiler& profiler) {
    const Json& limits = child(simulation.game().document(), "limits");
    const auto gauge = [&](std::string_view key, std::size_t used, std::uint64_t usualLimit) {
        profiler.gauge(key, key, used, numberAt<std::uint64_t>(limits, key).value_or(usualLimit));
    };
    gauge("entities", simulation.world().entityCount(), WorldOptions().maxEntities);
    if (!simulation.collision2d()) gauge("bodies", simulation.bodies().count(), physics::WorldOptions().maxBodies);
}

} // namespace

void Simulation::takeInput(const InputFrame& input) {
    input_ = input;
    // A frame that lists no other players leaves those that the game is for idle. Any other says who is there.
    while (input_.playerCount() < game_->players()) input_.others.push_back({.absent = !input.others.empty()});
    for (InputEvent& event : input_.events)
        if (event.kind == InputEvent::Kind::Drop) event.code = shelf_->supply(event.code, tick());
}

Status Simulation::runTick() {
    if (resumeIfAsked()) return {};
    if (!input_.edits.empty()) applyEdits();
    world_.beginTick();
    if (!world_.paused()) ageSpritesAndEmitters(world_);
    context_.restart = Restart::Nothing;
    const std::span<const std::optional<double>> yaws = scenes_->cameras().turn(input_);
    traceChangeBy("the follow camera");
    if (behaviors_) RONDO_TRY(inPhase("behaviors", [&] { return settle(behaviors_->update()); }));
    Status classes;
    if (scripts_) RONDO_TRY(inPhase("script classes", [&] { return settle(classes = scripts_->update()); }));
    RONDO_TRY(inPhase("systems", [&] { return settle(systems_->run(context_)); }));

    if (collision2d_) scenes_->trails().record();
    if (!world_.paused()) RONDO_TRY(runPhysics(yaws, classes));
    if (scripts_ && classes) RONDO_TRY(inPhase("script classes", [&] { return settle(scripts_->postUpdate()); }));

    const Zone zone(ZoneKind::Phase, "the end of the tick");
    RONDO_TRY(scenes_->finishTick());
    world_.commit();
    if (behaviors_) behaviors_->commit();
    sounds_->finishTick(context_, behaviors_.get());
    traceChangeBy("the end of the tick");
    if (Profiler* profiler = Profiler::active()) reportUsage(*this, *profiler);
    return {};
}

Status Simulation::runPhysics(std::span<const std::optional<double>> yaws, Status& classes) {
    const auto step = [&]() -> Status {
        RONDO_TRY(settle(bodies_->step(input_, outbox_, yaws)));
        systems_->takeContacts();
        return collision2d_ ? settle(collision2d_->step()) : Status();
    };
    RONDO_TRY(inPhase("physics", step));
    if (behaviors_) RONDO_TRY(inPhase("behaviors", [&] { return settle(behaviors_->takeContacts()); }));
    if (!scripts_ || !classes) return {};
    return inPhase("script classes", [&] { return settle(classes = scripts_->deliverContacts()); });
}

Status Simulation::checkNames(const InputFrame& input) const {
    if (input.playerCount() > kMaxPlayers)
        return fail("input.too-many-players", format("a game has at most {} players", kMaxPlayers));
    const auto check = [this](const std::string& name, const Game::Names& declared, std::string_view kind,
                              std::string_view key) -> Status {
        if (!declared || std::ranges::contains(*declared, name)) return {};
        const std::vector<std::string_view> known(declared->begin(), declared->end());
        return std::unexpected(Error{.code = format("input.undeclared-{}", kind),
                                     .message = format("the {} {} is not in the game's '{}'", kind, quote(name), key),
                                     .hint = suggestWord(name, known),
                                     .tick = tick()});
    };
    for (const auto* actions : {&input.pressed, &input.justPressed})
        for (const std::string& action : *actions)
            RONDO_TRY(check(action, game_->inputActions(), "action", "inputActions"));
    for (const InputAxis& axis : input.axes) RONDO_TRY(check(axis.name, game_->inputAxes(), "axis", "inputAxes"));
    for (const InputFrame& other : input.others) RONDO_TRY(checkNames(other));
    return {};
}

Status Simulation::settle(Status status) {
    if (status) return status;
    status.error().tick = tick();
    if (!options_.keepGoing || status.error().severity == Severity::Limit) return status;
    outbox_.report(std::move(status.error()));
    return {};
}

Status Simulation::start() {
    RONDO_CHECK(systems_ && !started_);
    if (options_.savedGame) {
        outbox_.dropUndone(); // The modules that were loaded will be again.
        RONDO_TRY(resume(*options_.savedGame, 0));
    } else if (scripts_) {
        RONDO_TRY(settle(scripts_->start()));
    }
    systems_->start(outbox_);
    traceChangeBy("the start of the game");
    history_.begin(*this);
    started_ = true;
    return {};
}

Status Simulation::step(const InputFrame& input) {
    RONDO_CHECK(started_);
    const std::uint64_t current = tick();
    outbox_.clear();
    RONDO_TRY(checkNames(input));
    Status status = tryTick(input);
    const Zone zone(ZoneKind::Phase, "history");
    status ? history_.record(current, input, *this) : history_.recordFailure(current, input);
    return status;
}

Status Simulation::stepAgain() {
    RONDO_CHECK(started_);
    const std::uint64_t current = tick();
    outbox_.clear();
    if (!canStepAgain()) return fail("sim.future-tick", format("tick {} has not been played before", current));
    RONDO_TRY(tryTick(history_.inputAt(current)));
    history_.recordAgain(current, *this);
    return {};
}

Status Simulation::tryTick(const InputFrame& input) {
    const std::uint64_t current = tick();
    if (game_ != newest_ && !options_.keepPastCode) reloadNewest();
    takeInput(input);
    Status status = options_.verifyRewind ? runTickTwice() : runTick();
    if (status) return status;
    outbox_.dropUndone();
    history_.restoreBefore(current, *this);
    const Status undone = catchUp(current);
    return undone ? status : undone;
}

Status Simulation::seek(std::uint64_t target) {
    RONDO_CHECK(started_);
    if (target > history_.lastTick())
        return fail("sim.future-tick", format("history ends at tick {}, before tick {}", history_.lastTick(), target));
    if (target < tick() || history_.keyframeBefore(target) > tick()) history_.restoreBefore(target, *this);
    return catchUp(target);
}

Status Simulation::catchUp(std::uint64_t target) {
    const Profiler::Scope unprofiled(nullptr);
    outbox_.setMuted(true);
    Status status;
    std::uint64_t failed = 0;
    while (status && tick() < target) {
        failed = tick();
        takeInput(history_.inputAt(tick()));
        status = runTick();
        if (status) status = repeatReloads();
    }
    outbox_.setMuted(false);
    if (status) return status;
    // Half a tick is no state to be left in.
    history_.restoreBefore(failed, *this);
    return diverged(failed, format("this time it failed with {}", quote(status.error().message)));
}

Status Simulation::runTickTwice() {
    const std::uint64_t current = tick();
    before_.take(*this);
    RONDO_TRY(runTick());
    const std::uint64_t expected = fingerprint();
    after_.take(*this);
    Outbox effects = std::exchange(outbox_, {});

    before_.restoreInto(*this);
    const Status again = runTick();
    std::swap(effects, outbox_);
    if (!again) return diverged(current, format("this time it failed with {}", quote(again.error().message)));

    std::optional<Difference> found = firstDifference(outbox_, effects);
    if (const std::uint64_t actual = fingerprint(); actual != expected) {
        const Json second = describeState(*this);
        after_.restoreInto(*this);
        found = sim::firstDifference(describeState(*this), second);
        if (!found) found = {"the fingerprint", format("{:016x}", expected), format("{:016x}", actual)};
    }
    if (found) return diverged(current, format("{} was {}, then {}", found->path, found->first, found->second));
    return {};
}

void Simulation::save(SnapshotWriter& out) const {
    out.value(version_);
    out.value(lineage_);
    for (const State* state : states_) state->save(out);
}

void Simulation::restore(SnapshotReader& in) {
    std::uint32_t version = 0;
    in.value(version);
    in.value(lineage_);
    if (version != version_) selectVersion(version);
    for (State* state : states_) state->restore(in);
}

void Simulation::hash(Hasher& hasher) const {
    for (const State* state : states_) state->hash(hasher);
}

} // namespace rondo::sim
