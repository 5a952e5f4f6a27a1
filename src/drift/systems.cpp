#include <rondo/drift/systems.hpp>

#include "check/checker.hpp"
#include "ir/optimize/optimize.hpp"
#include "parts.hpp"

namespace rondo::drift {
namespace {

/// Gives the program's new components their place in the world.
bool link(Program& program, World& world, Diagnostics& diagnostics) {
    for (Component& component : program.components) {
        if (!component.isNew) continue;
        Result<ComponentId> id = world.define(component.definition);
        if (!id) {
            id.error().where = component.where;
            diagnostics.add(std::move(id.error()));
            return false;
        }
        component.id = *id;
    }
    return true;
}

} // namespace

Systems::Parts::Parts(Program linked, World& world, const Options& options)
    : program(std::move(linked)), nativeSystems(std::from_range, options.nativeSystems), kernels(vectorize(program)),
      runtime{program, world, options} {
    runtime.options.nativeSystems = nativeSystems;
    if ((options.backend == Backend::Auto || options.backend == Backend::Native) && canRunNativeCode()) {
        nativeKernels = NativeKernels(kernels);
        scalarCode = scalar::Code::generate(program);
    }
    const scalar::Code* code = scalarCode ? &*scalarCode : nullptr;
    while (lanes.size() < options.threads) {
        Heap& heap =
            lanes.empty() ? runtime.heap : scratchHeaps.emplace_back(program, world.texts(), options.limits.heap);
        runtime.contexts.push_back(&lanes.emplace_back(runtime, heap, kernels, nativeKernels.entries(), code).ecs);
    }
    tasks.emplace(runtime, main());
}

std::unique_ptr<Systems> Systems::compile(std::span<const SourceFile* const> files, World& world,
                                          const Options& options, Diagnostics& diagnostics) {
    RONDO_CHECK(options.threads >= 1 && options.threads <= 32);
    std::optional<Program> program = checkProgram(files, world, diagnostics, options);
    if (!program || !link(*program, world, diagnostics)) return nullptr;
    const Library::Needs needs = Library::needsOf(*program);
    if (options.backend != Backend::RowByRow) optimize(*program);
    auto parts = std::make_unique<Parts>(std::move(*program), world, options);
    if (options.backend == Backend::Native && !parts->scalarCode) {
        diagnostics.error("drift.no-native-code",
                          "native code needs an x86-64 processor with AVX2, and executable memory", {},
                          "use the interpreter: it gives the same results");
        return nullptr;
    }
    std::optional<std::vector<Turn>> turns = planTurns(parts->program, parts->nativeSystems, world, diagnostics);
    if (!turns) return nullptr;
    parts->library.serve(needs, world.texts());
    parts->scheduler.follow(std::move(*turns));
    return std::unique_ptr<Systems>(new Systems(std::make_unique<Lasting>(), std::move(parts)));
}

Systems::Systems(std::unique_ptr<Lasting> lasting, std::unique_ptr<Parts> parts)
    : lasting_(std::move(lasting)), parts_(std::move(parts)) {}
Systems::~Systems() = default;

void Systems::bindTemplates(Diagnostics& diagnostics) {
    const World& world = parts_->runtime.world;
    for (std::size_t index = 0; index < parts_->program.prefabs.size(); index++) {
        const Prefab& prefab = parts_->program.prefabs[index];
        if (!prefab.drawnAs) continue;
        const Entity source = world.findById(*prefab.drawnAs);
        parts_->runtime.memory.templates[index] = source;
        if (source) continue;
        std::vector<Entity> named;
        world.collect({.all = {ComponentId::Id}, .none = {}}, named);
        std::vector<std::string_view> ids(named.size());
        std::ranges::transform(named, ids.begin(), [&](Entity entity) { return world.id(entity); });
        diagnostics.error("drift.missing-template", format("the scene has no entity {}", quote(*prefab.drawnAs)),
                          prefab.drawnAsAt, suggestWord(*prefab.drawnAs, ids));
    }
}

void Systems::start(Outbox& outbox) const {
    parts_->library.start(outbox);
}

Status Systems::run(TickContext& context) {
    Runtime& runtime = parts_->runtime;
    RONDO_CHECK(&context.world == &runtime.world);
    Ecs& ecs = parts_->main().ecs;
    ecs.beginTick(runtime.options.limits.work);
    const std::int64_t allowed = ecs.work();
    runtime.tick = &context;
    parts_->library.beginTick(context);
    Tasks& tasks = *parts_->tasks;
    Status status = tasks.isUsed() ? tasks.beforeSystems() : Status();
    if (status) status = tasks.settle(parts_->scheduler.run());
    parts_->library.endTick(context.outbox);
    runtime.tick = nullptr;
    parts_->workDone = static_cast<std::uint64_t>(allowed - ecs.work());
    return status;
}

void Systems::takeContacts() {
    parts_->library.takeContacts();
}

std::uint64_t Systems::workDone() const {
    return parts_->workDone;
}

std::vector<std::string_view> Systems::prefabNames() const {
    return parts_->program.prefabNames();
}

Result<Entity> Systems::instantiate(std::string_view prefab) {
    Ecs& ecs = parts_->main().ecs;
    return ecs.findPrefab(prefab).and_then([&](std::uint32_t index) { return ecs.spawn(index); });
}

std::vector<LoopReport> Systems::explain() const {
    const Program& program = parts_->program;
    std::vector<std::string_view> firstCaller(program.functions.size());
    for (const System& system : program.systems)
        for (const std::uint32_t function : program.reachableFrom(system.function))
            if (firstCaller[function].empty()) firstCaller[function] = program.functions[system.function].name;

    std::vector<LoopReport> reports;
    for (const QueryLoop& loop : program.loops) {
        const Function& function = program.functions[loop.function];
        const Vectorized& kernel = parts_->kernels[reports.size()];
        const Obstacle obstacle = kernel ? Obstacle{} : kernel.error();
        reports.push_back({function.locate(loop.span), std::string(firstCaller[loop.function]),
                           std::string(function.isSystem ? "" : function.name), kernel.has_value(), obstacle.reason,
                           obstacle.where});
    }
    return reports;
}

std::vector<SystemReport> Systems::explainSchedule() const {
    return explainTurns(parts_->scheduler.turns(), parts_->program, parts_->runtime.world);
}

std::uint64_t Systems::earlyRuns() const {
    return parts_->scheduler.earlyRuns();
}

std::string Systems::listing() const {
    const Program& program = parts_->program;
    const TextPool& texts = parts_->runtime.world.texts();
    std::string text = listProgram(program, texts);
    for (std::size_t index = 0; index < program.loops.size(); index++) {
        const QueryLoop& loop = program.loops[index];
        if (const Vectorized& kernel = parts_->kernels[index])
            text += format("vector {} {}\n{}", program.functions[loop.function].name, loop.begin,
                           listKernel(*kernel, program, texts));
    }
    return text;
}

void Systems::save(SnapshotWriter& out) const {
    parts_->runtime.heap.save(out);
    parts_->library.save(out);
    parts_->tasks->save(out);
    out.value(parts_->runtime.memory.nearest);
    out.list(parts_->runtime.memory.templates);
}

void Systems::restore(SnapshotReader& in) {
    parts_->runtime.heap.restore(in);
    parts_->library.restore(in);
    parts_->tasks->restore(in);
    in.value(parts_->runtime.memory.nearest);
    in.list(parts_->runtime.memory.templates);
}

void Systems::hash(Hasher& hasher) const {
    HashingVisitor visitor(hasher);
    describe(visitor);
}

void Systems::describe(Visitor& visitor) const {
    parts_->tasks->describe(visitor);
    const Runtime::Memory& memory = parts_->runtime.memory;
    parts_->library.describe(visitor);
    visitor.unsignedInteger("nearest", memory.nearest.number());
    visitor.beginObject("templates");
    for (std::size_t index = 0; index < memory.templates.size(); index++)
        if (const Prefab& prefab = parts_->program.prefabs[index]; prefab.drawnAs)
            visitor.unsignedInteger(prefab.name, memory.templates[index].number());
    visitor.end();
}

} // namespace rondo::drift
