#include <rondo/drift/systems.hpp>

#include "parts.hpp"

namespace rondo::drift {

Systems::Parts::Parts(Lasting& lasting, std::size_t place, World& world)
    : programPlace(place), compiled(*lasting.programs[place]), runtime{program, world, compiled.options} {
    const scalar::Code* code = compiled.scalarCode ? &*compiled.scalarCode : nullptr;
    while (lanes.size() < compiled.options.threads) {
        Heap& heap = lanes.empty() ? runtime.heap
                                   : scratchHeaps.emplace_back(program, world.texts(), compiled.options.limits.heap);
        Lane& lane = lanes.emplace_back(runtime, heap, compiled.kernels, compiled.nativeKernels.entries(), code);
        runtime.contexts.push_back(&lane.ecs);
    }
    tasks.emplace(runtime, main(), lasting.hooks);
    library.serve(compiled.needs, world.texts());
    scheduler.follow(compiled.turns);
}

Status Systems::Parts::bindTemplate(std::size_t index) {
    const World& world = runtime.world;
    const Prefab& prefab = program.prefabs[index];
    if (!prefab.drawnAs) return {};
    runtime.memory.templates[index] = world.findById(*prefab.drawnAs);
    if (runtime.memory.templates[index]) return {};
    std::vector<Entity> named;
    world.collect({.all = {ComponentId::Id}, .none = {}}, named);
    std::vector<std::string_view> ids(named.size());
    std::ranges::transform(named, ids.begin(), [&](Entity entity) { return world.id(entity); });
    return fail("drift.missing-template", format("the scene has no entity {}", quote(*prefab.drawnAs)),
                prefab.drawnAsAt, suggestWord(*prefab.drawnAs, ids));
}

std::unique_ptr<Systems> Systems::compile(std::span<const SourceFile* const> files, World& world,
                                          const Options& options, Diagnostics& diagnostics) {
    auto lasting = std::make_unique<Lasting>();
    if (!lasting->programs.emplace_back(Compiled::make(files, world, options, diagnostics))) return nullptr;
    auto parts = std::make_unique<Parts>(*lasting, 0, world);
    return std::unique_ptr<Systems>(new Systems(std::move(lasting), std::move(parts)));
}

Systems::Systems(std::unique_ptr<Lasting> lasting, std::unique_ptr<Parts> parts)
    : lasting_(std::move(lasting)), parts_(std::move(parts)) {}
Systems::~Systems() = default;

void Systems::bindTemplates(Diagnostics& diagnostics) {
    for (std::size_t index = 0; index < parts_->program.prefabs.size(); index++)
        if (Status bound = parts_->bindTemplate(index); !bound) diagnostics.add(std::move(bound.error()));
}

void Systems::start(Outbox& outbox) const {
    parts_->library.start(outbox);
}

Status Systems::run(TickContext& context) {
    Runtime& runtime = parts_->runtime;
    RONDO_CHECK(&context.world == &runtime.world);
    Ecs& ecs = parts_->main().ecs;
    // A traced tick has passed once already, with vector code, which counts less work.
    constexpr std::uint64_t kMostWork = INT64_MAX, kTracedAllowance = 256;
    const std::uint64_t limit = runtime.options.limits.work;
    ecs.beginTick(Tracer::active() ? std::min(limit, kMostWork / kTracedAllowance) * kTracedAllowance : limit);
    const std::int64_t allowed = ecs.work();
    runtime.tick = &context;
    parts_->library.beginTick(context);
    Tasks& tasks = *parts_->tasks;
    Status status = tasks.isUsed() ? tasks.beforeSystems() : Status();
    if (status) status = tasks.settle(parts_->scheduler.run());
    parts_->library.endTick(context.outbox);
    runtime.tick = nullptr;
    parts_->workDone = static_cast<std::uint64_t>(allowed - ecs.work());
    if (Profiler* profiler = Profiler::active(); profiler && !parts_->program.functions.empty()) {
        profiler->gauge("systems' work", "systemWork", parts_->workDone, limit);
        profiler->gauge("systems' heap", "systemHeapMiB", runtime.heap.bytes(), runtime.options.limits.heap);
        if (tasks.isUsed()) profiler->gauge("tasks", "systemTasks", tasks.count(), runtime.options.limits.tasks);
    }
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
        const Vectorized& kernel = parts_->compiled.kernels[reports.size()];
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
        if (const Vectorized& kernel = parts_->compiled.kernels[index])
            text += format("vector {} {}\n{}", program.functions[loop.function].name, loop.begin,
                           listKernel(*kernel, program, texts));
    }
    return text;
}

void Systems::save(SnapshotWriter& out) const {
    out.value(parts_->programPlace);
    parts_->runtime.heap.save(out);
    parts_->library.save(out);
    parts_->tasks->save(out);
    out.value(parts_->runtime.memory.nearest);
    out.list(parts_->runtime.memory.templates);
}

void Systems::restore(SnapshotReader& in) {
    std::size_t place = 0;
    in.value(place);
    RONDO_CHECK(lasting_->programs[place] != nullptr);
    if (place != parts_->programPlace) parts_ = std::make_unique<Parts>(*lasting_, place, parts_->runtime.world);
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
