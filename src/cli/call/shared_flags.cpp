#include "shared_flags.hpp"

#include <rondo/world/input.hpp>

#include <array>

namespace rondo::cli {

void addGame(Flags& flags, Arguments& arguments) {
    if (!arguments.isExported) flags.operand("GAME", "A folder, a game.json, or one .mjs file", text(arguments.game));
}

void addPlayFlags(Flags& flags, Arguments& arguments, const char* ticksHelp) {
    flags.value("--ticks", "N", ticksHelp, wholeNumber(arguments.ticks));
    addSeedFlag(flags, arguments);
    addPlayersFlag(flags, arguments);
    flags.value("--scene", "ID", "The scene to start in, if not the entry scene", text(arguments.scene));
    addMachineFlags(flags, arguments);
    flags.toggle("--keep-going", "Report a throw or a trap, and play on", arguments.keepGoing);
}

void addMachineFlags(Flags& flags, Arguments& arguments) {
    flags.value("--threads", "N", "Threads for physics and systems (1); never changes a result",
                wholeNumber(arguments.threads, 1, 32));
    addBackendFlag(flags, arguments);
}

void addBackendFlag(Flags& flags, Arguments& arguments) {
    const auto keep = [&](std::size_t word) {
        arguments.backend = word == 0 ? drift::Backend::Native : drift::Backend::Interpreter;
    };
    flags.value("--backend", "native|interpreter",
                "What runs DriftScript (native where it can); never changes a result",
                oneOf({"native", "interpreter"}, keep));
}

void addSeedFlag(Flags& flags, Arguments& arguments) {
    const auto keep = [&](std::uint64_t seed) {
        arguments.seed = seed;
        arguments.seedGiven = true;
    };
    flags.value("--seed", "N", "The seed of the random stream (1)", wholeNumberTo(keep));
}

void addPlayersFlag(Flags& flags, Arguments& arguments) {
    flags.value("--players", "N", "How many play, if not the game's 'players'",
                wholeNumber(arguments.players, 1, kMaxPlayers));
}

void addInputFlags(Flags& flags, Arguments& arguments) {
    flags.value("--inputs", "FILE", "A JSON array of input frames, one for each tick", text(arguments.inputs));
    flags.toggle("--random-input", "Press what 'check --play' does with this seed", arguments.randomInput).excludes = {
        "--inputs"};
    addSavesFlag(flags, arguments);
}

void addSavesFlag(Flags& flags, Arguments& arguments) {
    flags.value("--saves", "FILE", "What the game finds in its saves; the file is never written",
                text(arguments.saves));
}

void addResumeFlag(Flags& flags, Arguments& arguments) {
    flags.value("--resume", "FILE", "Start from a saved game", text(arguments.resume)).excludes = {"--scene"};
}

void addSavedGameFlags(Flags& flags, Arguments& arguments) {
    addResumeFlag(flags, arguments);
    flags.value("--save-to", "FILE", "Write a saved game after the last tick", text(arguments.saveTo));
}

void addRecordFlag(Flags& flags, Arguments& arguments) {
    flags.value("--record", "FILE", "Write a replay as the game plays", text(arguments.record));
}

void addVerifyFlag(Flags& flags, Arguments& arguments) {
    flags.toggle("--verify-rewind,--verify-replay",
                 "Go back and run every tick a second time, and fail if a value differs", arguments.verifyRewind);
}

void addPictureFlags(Flags& flags, Arguments& arguments) {
    flags.value("--width", "N", "In pixels (1280)", wholeNumber(arguments.width, 1, 8192));
    flags.value("--height", "N", "In pixels (720)", wholeNumber(arguments.height, 1, 8192));
    const auto keep = [&](std::size_t word) {
        using render::Quality;
        arguments.quality = std::array{Quality::low(), Quality::medium(), Quality::high()}[word];
    };
    flags.value("--quality", "low|medium|high", "High, but low in a window with no GPU",
                oneOf({"low", "medium", "high"}, keep));
}

void addJsonFlag(Flags& flags, Arguments& arguments) {
    flags.toggle("--json", "Write the result to standard output as one JSON object", arguments.json);
}

} // namespace rondo::cli
