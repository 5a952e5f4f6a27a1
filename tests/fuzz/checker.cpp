// Any text is refused with a reason, or else compiles, and runs alike with and without native code.
#include "input.hpp"

#include <rondo/drift/systems.hpp>
#include <rondo/world/tick.hpp>

using namespace rondo;
using namespace rondo::drift;

namespace {

/// A hash of two ticks with a few entities that have every component, or nothing if the program is refused.
std::optional<std::uint64_t> play(const SourceFile& file, Backend backend) {
    World world({.maxEntities = 1000});
    Diagnostics diagnostics;
    const SourceFile* files[] = {&file};
    const Options options{.limits = {.work = 20'000, .heap = 1 << 20}, .backend = backend};
    const auto systems = Systems::compile(files, world, options, diagnostics);
    checkDiagnostics(diagnostics);
    RONDO_CHECK((systems == nullptr) == diagnostics.hasErrors());
    if (!systems) return std::nullopt;

    ComponentSet components;
    for (const std::string_view name : world.componentNames()) components.insert(*world.findComponent(name));
    for (int i = 0; i < 3; i++) RONDO_CHECK(world.create(components).has_value());
    Hasher hasher;
    for (int tick = 0; tick < 2; tick++) {
        Outbox outbox;
        const InputFrame input;
        TickContext context{world, outbox, input};
        const Status status = systems->run(context);
        if (!status && status.error().severity == Severity::Limit) break;
        world.commit();
        hasher.integer(status ? 0 : status.error().where.line);
        world.hash(hasher);
        systems->hash(hasher);
    }
    return hasher.digest();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Result<SourceFile> file = asFile(data, size);
    if (!file) return 0;
    if (const auto expected = play(*file, Backend::Interpreter)) RONDO_CHECK(play(*file, Backend::Auto) == expected);
    return 0;
}
