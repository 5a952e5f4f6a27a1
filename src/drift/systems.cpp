#include <rondo/drift/systems.hpp>

#include "check/checker.hpp"
#include "run/interpreter.hpp"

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

struct Systems::Parts {
    Parts(Program linked, World& world, const Limits& allowed)
        : program(std::move(linked)), limits(allowed), kernels(vectorize(program)),
          heap(program, world.texts(), limits.heap), ecs(program, world, heap), batches(program, kernels, ecs),
          interpreter(program, ecs, batches) {}

    Program program;
    Limits limits;
    std::vector<Vectorized> kernels;
    Heap heap;
    Ecs ecs;
    BatchRunner batches;
    Interpreter interpreter;
};

std::unique_ptr<Systems> Systems::compile(std::span<const SourceFile* const> files, World& world, const Limits& limits,
                                          Diagnostics& diagnostics) {
    std::optional<Program> program = checkProgram(files, world, diagnostics);
    if (!program || !link(*program, world, diagnostics)) return nullptr;
    return std::unique_ptr<Systems>(new Systems(std::make_unique<Parts>(std::move(*program), world, limits)));
}

Systems::Systems(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Systems::~Systems() = default;

void Systems::bindTemplates(Diagnostics& diagnostics) {
    const World& world = parts_->ecs.world();
    for (std::size_t index = 0; index < parts_->program.prefabs.size(); index++) {
        const Prefab& prefab = parts_->program.prefabs[index];
        if (!prefab.drawnAs) continue;
        const Entity source = world.findById(*prefab.drawnAs);
        parts_->ecs.memory().templates[index] = source;
        if (source) continue;
        std::vector<Entity> named;
        world.collect({.all = {ComponentId::Id}, .none = {}}, named);
        std::vector<std::string_view> ids(named.size());
        std::ranges::transform(named, ids.begin(), [&](Entity entity) { return world.id(entity); });
        diagnostics.error("drift.missing-template", format("the scene has no entity {}", quote(*prefab.drawnAs)),
                          prefab.drawnAsAt, suggestWord(*prefab.drawnAs, ids));
    }
}

Status Systems::run(TickContext& context) {
    Ecs& ecs = parts_->ecs;
    RONDO_CHECK(&context.world == &ecs.world());
    ecs.beginTick(parts_->limits.work);
    for (const System& system : parts_->program.systems) {
        if (context.world.tick() % system.period != 0) continue;
        const Function& body = parts_->program.functions[system.function];
        ecs.beginSystem(system);
        Status status = parts_->interpreter.run(body);
        parts_->heap.collectIfDue();
        if (status) {
            RONDO_TRY(ecs.endSystem(context));
            continue;
        }
        status.error().rule = format("system {}", body.name);
        if (status.error().severity == Severity::Limit) return status;
        // A trap keeps what the system did before it. Of two errors, one that must stop the game comes first.
        Status ended = ecs.endSystem(context);
        return !ended && ended.error().severity == Severity::Limit ? ended : status;
    }
    return {};
}

std::vector<std::string_view> Systems::prefabNames() const {
    return parts_->program.prefabNames();
}

Result<Entity> Systems::instantiate(std::string_view prefab) {
    return parts_->ecs.findPrefab(prefab).and_then([this](std::uint32_t index) { return parts_->ecs.spawn(index); });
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

std::string Systems::listing() const {
    const Program& program = parts_->program;
    const TextPool& texts = parts_->ecs.world().texts();
    std::string text = listProgram(program, texts);
    for (std::size_t index = 0; index < program.loops.size(); index++) {
        const QueryLoop& loop = program.loops[index];
        if (const Vectorized& kernel = parts_->kernels[index])
            text += format("vector {} {}\n{}", program.functions[loop.function].name, loop.begin,
                           listKernel(*kernel, program, texts));
    }
    return text;
}

void Systems::setVectorCode(bool enabled) {
    parts_->interpreter.setVectorCode(enabled);
}

void Systems::save(SnapshotWriter& out) const {
    parts_->heap.save(out);
    out.value(parts_->ecs.memory().nearest);
    out.list(parts_->ecs.memory().templates);
}

void Systems::restore(SnapshotReader& in) {
    parts_->heap.restore(in);
    in.value(parts_->ecs.memory().nearest);
    in.list(parts_->ecs.memory().templates);
}

void Systems::hash(Hasher& hasher) const {
    HashingVisitor visitor(hasher);
    describe(visitor);
}

void Systems::describe(Visitor& visitor) const {
    const Ecs::Memory& memory = parts_->ecs.memory();
    visitor.unsignedInteger("nearest", memory.nearest.number());
    visitor.beginObject("templates");
    for (std::size_t index = 0; index < memory.templates.size(); index++)
        if (const Prefab& prefab = parts_->program.prefabs[index]; prefab.drawnAs)
            visitor.unsignedInteger(prefab.name, memory.templates[index].number());
    visitor.end();
}

} // namespace rondo::drift
