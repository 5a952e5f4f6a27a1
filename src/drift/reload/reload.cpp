// Putting one program in the place of another while the game runs. See docs/driftscript-reload.md.
#include "check/checker.hpp"
#include "parts.hpp"

namespace rondo::drift {

void Systems::Parts::inherit(const Parts& old, Diagnostics& diagnostics) {
    library.inherit(old.library);
    runtime.memory.nearest = old.runtime.memory.nearest;
    for (std::size_t index = 0; index < program.prefabs.size(); index++) {
        const auto& prefabs = old.program.prefabs;
        const auto known = std::ranges::find(prefabs, program.prefabs[index].drawnAs, &Prefab::drawnAs);
        if (known != prefabs.end()) {
            runtime.memory.templates[index] = old.runtime.memory.templates[known - prefabs.begin()];
        } else if (Status bound = bindTemplate(index); !bound) {
            bound.error().severity = Severity::Warning; // The prefab may be meant for another scene.
            diagnostics.add(std::move(bound.error()));
        }
    }
    std::ignore = betweenTicks([&] {
        tasks->inherit(*old.tasks, diagnostics);
        return true;
    });
}

bool Systems::reload(std::uint32_t version, std::span<const SourceFile* const> files, const Options& options,
                     Diagnostics& diagnostics) {
    RONDO_CHECK(version > 0 && !parts_->runtime.tick);
    World& world = parts_->runtime.world;
    const Snapshot before(world);
    const std::size_t errors = diagnostics.errorCount();
    auto& programs = lasting_->programs;
    const std::size_t known = programs.size();

    const auto isRepeated = [&](const auto& each) {
        return each && each->version == version && each->linkAgain(world);
    };
    const std::size_t place = std::ranges::find_if(programs, isRepeated) - programs.begin();
    if (place == known) {
        const Predecessor predecessor{parts_->program, parts_->tasks->waitingFunctions()};
        if (std::unique_ptr<Compiled> compiled = Compiled::make(files, world, options, diagnostics, &predecessor)) {
            compiled->version = version;
            programs.push_back(std::move(compiled));
        }
    }
    if (place < programs.size()) {
        auto next = std::make_unique<Parts>(*lasting_, place, world);
        next->inherit(*parts_, diagnostics);
        if (diagnostics.errorCount() == errors) {
            parts_ = std::move(next);
            return true;
        }
    }
    programs.resize(known);
    before.restoreInto(world);
    return false;
}

void Systems::forget(std::uint32_t version) {
    RONDO_CHECK(version != parts_->compiled.version);
    for (std::unique_ptr<const Compiled>& program : lasting_->programs)
        if (program && program->version == version) program.reset();
}

} // namespace rondo::drift
