#include "compiled.hpp"

#include "check/checker.hpp"
#include "ir/optimize/optimize.hpp"
#include "reload/components.hpp"
#include "reload/types.hpp"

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

/// Links a program in place of `old`, and notes what `linkAgain` needs.
bool relink(Compiled& compiled, const Program& old, World& world, Diagnostics& diagnostics) {
    compiled.componentsBefore = world.definitions().size();
    const bool recordsFit = TypeMatch(old, compiled.program).checkRecords(diagnostics);
    if (!redefineComponents(old, compiled.program, world, diagnostics) || !recordsFit) return false;
    compiled.definitions.assign_range(world.definitions());
    for (const TextId text : world.texts().pinned()) compiled.texts.emplace_back(world.texts()[text], text);
    return true;
}

bool generateCode(Compiled& compiled, Diagnostics& diagnostics) {
    const Backend backend = compiled.options.backend;
    if (backend != Backend::RowByRow) optimize(compiled.program);
    compiled.kernels = vectorize(compiled.program);
    if ((backend == Backend::Auto || backend == Backend::Native) && canRunNativeCode()) {
        compiled.nativeKernels = NativeKernels(compiled.kernels);
        compiled.scalarCode = scalar::Code::generate(compiled.program);
    }
    if (backend != Backend::Native || compiled.scalarCode) return true;
    diagnostics.error("drift.no-native-code", "native code needs an x86-64 processor with AVX2, and executable memory",
                      {}, "use the interpreter: it gives the same results");
    return false;
}

} // namespace

std::unique_ptr<Compiled> Compiled::make(std::span<const SourceFile* const> files, World& world, const Options& options,
                                         Diagnostics& diagnostics, const Predecessor* predecessor) {
    RONDO_CHECK(options.threads >= 1 && options.threads <= 32);
    std::optional<Program> checked = checkProgram(files, world, diagnostics, options, predecessor);
    if (!checked) return nullptr;
    auto compiled = std::make_unique<Compiled>(std::move(*checked), options);
    compiled->nativeSystems.assign_range(options.nativeSystems);
    compiled->options.nativeSystems = compiled->nativeSystems;
    compiled->needs = Library::needsOf(compiled->program);

    const bool isLinked = predecessor ? relink(*compiled, predecessor->program, world, diagnostics)
                                      : link(compiled->program, world, diagnostics);
    if (!isLinked || !generateCode(*compiled, diagnostics)) return nullptr;
    std::optional<std::vector<Turn>> planned =
        planTurns(compiled->program, compiled->nativeSystems, world, diagnostics);
    if (!planned) return nullptr;
    compiled->turns = std::move(*planned);
    return compiled;
}

bool Compiled::linkAgain(World& world) const {
    const auto getsItsId = [&](const auto& text) { return world.texts().pin(text.first) == text.second; };
    return world.definitions().size() == componentsBefore && std::ranges::all_of(texts, getsItsId) &&
           world.redefine(definitions);
}

} // namespace rondo::drift
