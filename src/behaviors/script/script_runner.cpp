#include "script_runner.hpp"

#include "call.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <deque>
#include <set>

namespace rondo::behaviors {

struct ScriptRunner::Parts {
    /// The programs of one version of the game.
    struct Edition {
        std::deque<script::Program> programs;
        std::set<std::string_view> texts;
        std::size_t sourceBytes = 0; ///< Of `texts`.
        std::uint64_t digest = 0;
    };

    Parts(Context& context, const Presentation& presentation, const Commands& commands)
        : game(context), stage(context, presentation, commands) {}

    [[nodiscard]] const script::Program& program(ProgramId id) const {
        return edition->programs[static_cast<std::size_t>(id)];
    }

    [[nodiscard]] Result<CommandRange> call(InstanceId id, Entity entity, std::string_view params = {}) {
        script::Instance& instance = instances[id];
        const script::Program& called = program(instance.marks.program);
        stage.params = params.empty() ? called.params : params;
        Zone zone(ZoneKind::Behavior, called.label);
        const std::uint64_t before = stage.work;
        Result<CommandRange> made = script::Call(stage, *realm, called, instance, entity).run();
        zone.work = {stage.work - before, called.budget()};
        return made;
    }

    Context& game;
    script::Stage stage;
    std::optional<script::Realm> realm;
    std::map<std::uint32_t, Edition> editions;
    Edition* edition = &editions[0];
    script::Instances instances;
};

ScriptRunner::ScriptRunner(Context& context, const Presentation& presentation, const Commands& commands)
    : parts_(std::make_unique<Parts>(context, presentation, commands)) {}

ScriptRunner::~ScriptRunner() = default;

Result<ProgramId> ScriptRunner::load(const Json& behavior, const Sources& sources, const ParamScope& scope) {
    Parts::Edition& edition = *parts_->edition;
    const Limits& limits = parts_->game.limits;
    if (edition.programs.size() >= limits.scripts) {
        return fail("behavior.script-limit",
                    format("the game has more than {} script behaviors (limits.behaviorScripts)", limits.scripts),
                    sources.gameFile.locate(behavior.offset),
                    "spawn copies of a template or a prefab, or raise the limit in game.json");
    }
    Result<script::ProgramText> read = script::readProgram(behavior, sources.gameFile, sources.files, scope);
    RONDO_TRY(read);
    script::Program& program = read->program;
    if (edition.texts.insert(read->text).second) edition.sourceBytes += read->text.size();
    if (edition.sourceBytes > limits.sourceBytes) {
        edition.sourceBytes -= read->text.size();
        edition.texts.erase(read->text);
        return std::unexpected(Error{
            .code = "behavior.source-limit",
            .message = format("with this one, the game's scripts are longer than {} KiB (limits.behaviorSourceKiB)",
                              limits.sourceBytes >> 10),
            .where = program.place,
            .hint = "shorten them, or raise the limit in game.json",
            .rule = program.ruleName()});
    }
    edition.digest = hashStep(edition.digest, hashText(read->text));
    if (!parts_->realm) parts_->realm.emplace(parts_->game, parts_->stage.records);
    Result<script::Code*> code = parts_->realm->load(read->text, program.origin, parts_->game.world.random());
    if (!code) {
        code.error().rule = program.ruleName();
        return std::unexpected(std::move(code.error()));
    }
    program.code = *code;
    edition.programs.push_back(std::move(program));
    return static_cast<ProgramId>(edition.programs.size() - 1);
}

void ScriptRunner::use(std::uint32_t version) {
    parts_->edition = &parts_->editions[version];
}

Status ScriptRunner::checkShapes(std::uint32_t before) const {
    const auto nameOf = [](const script::Program& program) {
        return program.code->shape.isLifecycle() ? "an object with hooks" : "a function";
    };
    auto old = parts_->editions.at(before).programs.begin();
    for (const script::Program& program : parts_->edition->programs) {
        const script::Program& was = *old++;
        if (program.code->shape.isLifecycle() == was.code->shape.isLifecycle()) continue;
        return fail("reload.behavior-shape",
                    format("this script was {}, and a reload cannot make it {}", nameOf(was), nameOf(program)),
                    program.place, "restart the game");
    }
    return {};
}

bool ScriptRunner::uses(std::string_view path) const {
    return std::ranges::any_of(parts_->edition->programs,
                               [&](const script::Program& program) { return program.origin.file->path() == path; });
}

std::optional<std::uint64_t> ScriptRunner::reloadedDigest() const {
    const std::uint64_t digest = parts_->edition->digest;
    return digest == parts_->editions[0].digest ? std::nullopt : std::optional(digest);
}

const SourceLocation& ScriptRunner::place(ProgramId program) const {
    return parts_->program(program).place;
}

std::vector<ScriptCost> ScriptRunner::costs() const {
    return parts_->realm ? parts_->realm->costs() : std::vector<ScriptCost>();
}

InstanceId ScriptRunner::create(ProgramId program) {
    return parts_->instances.create(program);
}

void ScriptRunner::release(InstanceId instance) {
    parts_->instances.release(instance);
}

void ScriptRunner::clear() {
    parts_->instances.clear();
}

ProgramId ScriptRunner::program(InstanceId instance) const {
    return parts_->instances[instance].marks.program;
}

bool ScriptRunner::wasCalled(InstanceId instance) const {
    return parts_->instances[instance].marks.called;
}

script::Instance& ScriptRunner::stateOf(InstanceId instance) const {
    return parts_->instances[instance];
}

bool ScriptRunner::retire(InstanceId instance, Entity entity, bool removed) {
    script::Instance& retired = parts_->instances[instance];
    retired.marks.removed = removed;
    const script::Code& code = *parts_->program(retired.marks.program).code;
    // With no hook, a last call still shows: in state that stays, and in the draws of evaluating the source.
    const bool shows =
        code.shape.has(script::Hook::Destroy) || (code.shape.isLifecycle() && (!removed || code.redraws));
    if (!retired.marks.called || retired.marks.destroyed || !shows) return false;
    retired.finalRecord.clear();
    parts_->stage.records.pack(entity, script::RecordShape::Final, retired.finalRecord);
    return true;
}

void ScriptRunner::describeInstance(InstanceId instance, std::string_view key, Visitor& visitor) const {
    parts_->instances[instance].describe(visitor, key);
}

void ScriptRunner::beginTick(const ScriptTick& tick) {
    parts_->stage.beginTick(tick);
}

void ScriptRunner::keepVelocity(Entity entity) {
    if (parts_->realm) parts_->stage.records.keepVelocity(entity);
}

Result<CommandRange> ScriptRunner::call(InstanceId instance, Entity entity, std::string_view params) {
    RONDO_CHECK(parts_->game.world.alive(entity));
    return parts_->call(instance, entity, params);
}

Result<CommandRange> ScriptRunner::callDestroy(InstanceId instance) {
    if (parts_->instances[instance].finalRecord.empty()) return CommandRange{};
    return parts_->call(instance, {});
}

std::span<const Json> ScriptRunner::commands(CommandRange range) const {
    return commands().subspan(range.first, range.count);
}

std::span<const Json> ScriptRunner::commands() const {
    return std::span(parts_->stage.commands).first(parts_->stage.commandCount);
}

void ScriptRunner::reportUsage(Profiler& profiler) const {
    if (!parts_->realm) return;
    const script::Stage& stage = parts_->stage;
    const Limits& limits = parts_->game.limits;
    profiler.gauge("behaviors' work", "scriptWork", stage.work, limits.js.work);
    profiler.gauge("behaviors' input", "behaviorInputKiB", stage.inputBytes, limits.inputBytes);
    profiler.gauge("behaviors' output", "behaviorOutputKiB", stage.outputBytes, limits.outputBytes);
}

void ScriptRunner::watchState(std::optional<std::string_view> path) {
    parts_->stage.watchedPath = path;
}

std::span<const Cause> ScriptRunner::causes() const {
    return parts_->stage.causes;
}

void ScriptRunner::describeWithState(InstanceId instance, Visitor& visitor) const {
    const bool isFunction = !parts_->instances[instance].marks.lifecycle;
    if (isFunction) visitor.beginObject({});
    describeInstance(instance, "state", visitor);
    if (isFunction) visitor.end();
}

void ScriptRunner::save(SnapshotWriter& out) const {
    parts_->instances.save(out);
}

void ScriptRunner::restore(SnapshotReader& in) {
    parts_->instances.restore(in);
}

void ScriptRunner::hash(Hasher& hasher) const {
    parts_->instances.hash(hasher);
}

void ScriptRunner::describe(Visitor& /*visitor*/) const {}

} // namespace rondo::behaviors
