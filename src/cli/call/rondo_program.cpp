// The `rondo` command: the verbs that play a game, and those for making one.
#include "playing_verbs.hpp"
#include "shared_flags.hpp"
#include "tools.hpp"

#include <rondo/importers/importers.hpp>

#include <cstdio>

namespace rondo::cli {
namespace {

void addAssetsFlag(Flags& flags, Arguments& arguments) {
    flags.value("--assets", "DIR", "The folder with the recorded game's models (the replay's)", text(arguments.assets));
}

/// Only this program can serve a game, since an exported one has no web player.
void declareRunOrServe(Flags& flags, Arguments& arguments) {
    declareRun(flags, arguments);
    flags.toggle("--web", "Serve it to a browser on this machine instead", arguments.servesWeb).excludes = {
        "--record", "--resume",  "--save-to", "--tools",     "--width",
        "--height", "--threads", "--backend", "--keep-going"};
    flags.value("--port", "N", "With --web: the port (7480, or the next that is free); 0 is any",
                wholeNumberTo([&](std::uint64_t port) { arguments.port = port; }, 0, UINT16_MAX));
}

ExitStatus runOrServe(const Arguments& arguments) {
    if (arguments.servesWeb) return serve(arguments);
    if (!arguments.port) return run(arguments);
    std::fputs("rondo: --port needs --web\nSee 'rondo run --help'.\n", stderr);
    return ExitStatus::WrongCall;
}

void declareCheck(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    flags.toggle("--explain", "Say which query loops run as vector code, and why not", arguments.explain);
    flags.value("--play", "TIME", "Also play every scene for this long, on random input",
                duration(arguments.playSeconds));
    addSeedFlag(flags, arguments);
    addPlayersFlag(flags, arguments);
    addSavesFlag(flags, arguments);
    addJsonFlag(flags, arguments);
}

void declareTest(Flags& flags, Arguments& arguments) {
    flags.operand("GAME", "A game, or a folder of games", text(arguments.game));
    const auto keep = [&](const std::string& route) { return text(arguments.routes.emplace_back())(route); };
    flags.value("ROUTE", "", "Only these routes or games; * stands for any text", keep).repeats = true;
    flags.value("--junit", "FILE", "Write the report as JUnit XML too", text(arguments.junit));
    addMachineFlags(flags, arguments);
    addVerifyFlag(flags, arguments);
    addJsonFlag(flags, arguments);
    flags.toggle("--list", "Name the routes, and play none", arguments.list).excludes = {"--junit", "--json"};
}

void declareReplay(Flags& flags, Arguments& arguments) {
    flags.operand("FILE", "What --record wrote", text(arguments.replay));
    flags.value("--game", "GAME", "Play it on this version of the game, and say where that differs",
                text(arguments.game));
    addAssetsFlag(flags, arguments);
    flags.toggle("--watch", "Play it in a window", arguments.watch);
    addPictureFlags(flags, arguments);
    addMachineFlags(flags, arguments);
    addJsonFlag(flags, arguments);
}

void declareDiff(Flags& flags, Arguments& arguments) {
    flags.operand("A", "A replay, or a game to play the other's input", text(arguments.first));
    flags.operand("B", "Likewise", text(arguments.second));
    flags.value("--replay", "FILE", "What to play, if both are games", text(arguments.replay));
    addAssetsFlag(flags, arguments);
    addMachineFlags(flags, arguments);
    addJsonFlag(flags, arguments);
}

void declareWhy(Flags& flags, Arguments& arguments) {
    constexpr std::uint64_t kMostWrites = 100'000;
    const auto require = [&](const char* name, const char* valueName, const char* help, std::string& into) {
        flags.value(name, valueName, help, textThatIsNotEmpty(into)).required = true;
    };
    flags.operand("FILE", "What --record wrote", text(arguments.replay));
    flags.value("--tick", "T", "Ask about the state after this many ticks (the last)", wholeNumber(arguments.tick));
    require("--entity", "ID", "Its id, as 'diff' and --json give it", arguments.entity);
    require("--field", "F", "Such as transform.position.y, components.Ball.vy or just vy", arguments.field);
    flags.value("--last", "N", "How many writes to show (10)", wholeNumber(arguments.last, 1, kMostWrites));
    addAssetsFlag(flags, arguments);
    addBackendFlag(flags, arguments);
    addJsonFlag(flags, arguments);
}

void declareBake(Flags& flags, Arguments& arguments) {
    flags.operand("MODEL", "glTF, OBJ, STL, FBX and others; PNG, JPEG, WebP, TGA or HDR", text(arguments.model));
    flags.value("--out", "FILE", "The file to write (MODEL's name, with .baked)", text(arguments.baked));
    flags.value("--root", "DIR", "The folder within which it may read textures and buffers", text(arguments.root));
    addJsonFlag(flags, arguments);
}

void declareNew(Flags& flags, Arguments& arguments) {
    flags.operand("DIR", "A folder that is new or empty", textThatIsNotEmpty(arguments.folder));
    flags.value("--template", "2d|3d", "The kind of game to start from (3d)",
                oneOf({"2d", "3d"}, arguments.templateName));
}

void declareExport(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    flags.value("--target", "linux|web", "What it is to run on (linux)", oneOf({"linux", "web"}, arguments.target));
    Flag& out = flags.value("--out", "DIR", "A folder that is new, empty or an earlier export",
                            textThatIsNotEmpty(arguments.folder));
    out.required = true;
}

std::vector<Verb> makingVerbs() {
    return {
        {"check", "Validate and compile everything in a game.", declareCheck, check},
        {"test", "Play a game's routes, and check their assertions.", declareTest, testRoutes},
        {"replay", "Play a recorded game again, and check that it comes out the same.", declareReplay, replay},
        {"diff", "Find the first value in which two replays or games differ.", declareDiff, diff},
        {"why", "Find the lines that gave a field its value in a replay.", declareWhy, why},
        {"bake", "Turn a model or a picture into a file that loads at once.", declareBake, bake},
        {"export", "Write a folder from which a friend can play a game, without Rondo.", declareExport, exportGame},
    };
}

} // namespace

ExitStatus runCommandLine(int argc, const char* const* argv) {
    Program program{"rondo", "Rondo: a game engine whose world can go back in time."};
    program.verbs.emplace_back("new", "Start a game from a template.", declareNew, newGame);
    for (const Verb& verb : playingVerbs())
        program.verbs.push_back(verb.run == run ? Verb{verb.name, verb.description, declareRunOrServe, runOrServe}
                                                : verb);
    program.verbs.append_range(makingVerbs());
    Arguments arguments{.importer = importers::importer(), .createTools = createTools};
    return parseAndRun(program, arguments, std::span(argv, argc).subspan(argc > 0 ? 1 : 0));
}

} // namespace rondo::cli
