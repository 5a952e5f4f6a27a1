// Scalar native code beside plain C++, and the compiler's speed. Prints one line of JSON.
// Usage: skirmish_bench GAMES_FOLDER native|interpreter|cpp UNITS TICKS
//        skirmish_bench GAMES_FOLDER compile LINES TIMES
#include "must.hpp"
#include "peers/skirmish.hpp"
#include "timing.hpp"

#include <rondo/core/text.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/world/tick.hpp>

#include <algorithm>

namespace {

using namespace rondo;
using skirmish::Unit;

constexpr int kSamples = 5;

std::unique_ptr<drift::Systems> compile(const SourceFile* file, World& world, drift::Backend backend) {
    Diagnostics diagnostics;
    auto systems = drift::Systems::compile({&file, 1}, world, {.backend = backend}, diagnostics);
    if (!systems) stop(*diagnostics.firstError());
    return systems;
}

/// Plays the script from `units`, and leaves in them what the check reads.
double fightInScript(const SourceFile* file, drift::Backend backend, std::vector<Unit>& units, int ticks) {
    World world;
    const auto systems = compile(file, world, backend);
    const ComponentId id = world.findComponent("Unit").value();
    const auto field = [&]<class T>(Entity entity, std::string_view name, T) -> T& {
        return *world.field<T>(entity, id, world.definition(id).findField(name).value());
    };
    std::vector<Entity> entities;
    const auto forEachField = [&](auto visit) {
        for (std::size_t i = 0; i < units.size(); i++) {
            const auto pair = [&](std::string_view name, auto& ours) { visit(ours, field(entities[i], name, ours)); };
            pair("team", units[i].team);
            pair("kind", units[i].kind);
            pair("x", units[i].x);
            pair("y", units[i].y);
            pair("health", units[i].health);
            pair("kills", units[i].kills);
        }
    };
    while (entities.size() < units.size()) entities.push_back(world.create({id}).value());
    forEachField([](auto& ours, auto& theirs) { theirs = ours; });

    Outbox outbox;
    const InputFrame input;
    TickContext context{world, outbox, input};
    const double nanoseconds = timeIn<std::nano>([&] {
        for (int tick = 0; tick < ticks; tick++, world.commit())
            if (const Status status = systems->run(context); !status) stop(status.error());
    });
    forEachField([](auto& ours, auto& theirs) { ours = theirs; });
    return nanoseconds;
}

void fight(const SourceFile* file, std::string_view mode, int count, int ticks) {
    std::vector<Unit> units;
    const double nanoseconds = medianOf(kSamples, [&] {
        units = skirmish::muster(count);
        if (mode != "cpp")
            return fightInScript(file, mode == "native" ? drift::Backend::Native : drift::Backend::Interpreter, units,
                                 ticks);
        return timeIn<std::nano>([&] {
            for (int tick = 0; tick < ticks; tick++) skirmish::fight(units);
        });
    });
    double check = 0;
    for (const Unit& unit : units) check += unit.x + unit.health + 1000 * unit.kills;
    fmt::print(R"({{"median":{},"check":{}}})", nanoseconds / ticks / count / count, check);
}

/// The file is the skirmish again and again, under other names.
void compileCopies(const SourceFile* original, int lines, int times) {
    const std::string_view text = original->text();
    const std::size_t split = text.find("component");
    std::string source(text.substr(0, split));
    for (int copy = 0; std::ranges::count(source, '\n') < lines; copy++) {
        std::string renamed(text.substr(split));
        for (const std::string_view name : {"Unit", "SIGHT", "reach", "damage", "appeal", "Fight"})
            for (std::size_t at = 0; (at = renamed.find(name, at)) != std::string::npos; at++)
                renamed.insert(at + name.size(), format("{}", copy));
        source += renamed;
    }
    SourceFiles files;
    files.add("copies.drs", source);
    const SourceFile* file = files.read("copies.drs").value();

    double first = 0;
    const double nanoseconds = medianOf(times, [&] {
        World world;
        const double took = timeIn<std::nano>([&] { compile(file, world, drift::Backend::Native); });
        if (first == 0) first = took;
        return took;
    });
    fmt::print(R"({{"median":{},"first":{},"lines":{}}})", nanoseconds / 1e6, first / 1e6,
               std::ranges::count(source, '\n'));
}

} // namespace

int main(int argc, char** argv) {
    const auto number = [&](int index) {
        return argc == 5 ? static_cast<int>(std::strtol(argv[index], nullptr, 10)) : 0;
    };
    if (number(3) <= 0 || number(4) <= 0) {
        std::fputs("usage: skirmish_bench GAMES_FOLDER native|interpreter|cpp UNITS TICKS, or compile LINES TIMES\n",
                   stderr);
        return 2;
    }
    SourceFiles files(argv[1]);
    const Result<const SourceFile*> file = files.read("skirmish/skirmish.drs");
    if (!file) stop(file.error());
    if (const std::string_view mode = argv[2]; mode == "compile")
        compileCopies(*file, number(3), number(4));
    else
        fight(*file, mode, number(3), number(4));
    std::puts("");
}
