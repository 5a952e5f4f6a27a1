#include "verbs.hpp"

#include <rondo/core/text.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace rondo::cli {
namespace {

/// CLI11 alone would read "-1" as a huge number and "010" as eight.
CLI::Validator wholeNumber(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) {
    const auto read = [=](std::string& text) -> std::string {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
            return format("{} is not a whole number {}", quote(text),
                          most == UINT64_MAX ? "of 0 or more" : format("from {} to {}", least, most));
        }
        text = std::to_string(value);
        return {};
    };
    return {read, ""};
}

/// A finite number at the start of `text`, which is left holding what follows it.
std::optional<double> takeNumber(std::string_view& text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(end - text.data());
    return error == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

CLI::Validator anyNumber() {
    const auto read = [](const std::string& text) {
        std::string_view rest = text;
        return takeNumber(rest) && rest.empty() ? "" : format("{} is not a number", quote(text));
    };
    return {read, ""};
}

/// Turns "10s", "2m" or "500ms" into seconds.
CLI::Validator duration() {
    const auto read = [](std::string& text) -> std::string {
        constexpr double kDay = 24 * 3600;
        static const std::map<std::string_view, double> kUnits{{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}};
        std::string_view unit = text;
        const double count = takeNumber(unit).value_or(0),
                     seconds = kUnits.contains(unit) ? count * kUnits.at(unit) : 0;
        if (seconds <= 0 || seconds > kDay)
            return format("{} is not a time such as 10s or 2m, of up to 24h", quote(text));
        text = format("{}", seconds);
        return {};
    };
    return {read, ""};
}

std::optional<Arguments::Reload> readReload(std::string_view text) {
    std::uint64_t tick = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), tick);
    text.remove_prefix(end - text.data());
    if (error != std::errc() || text.size() < 2 || text.front() != ':') return std::nullopt;
    return Arguments::Reload{tick, std::string(text.substr(1))};
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "rondo " RONDO_VERSION);
        app_.require_subcommand(0, 1);

        CLI::App& runVerb = addVerb("run", "Play a game in a window. With no display, write a picture of it.", run);
        addPlayFlags(runVerb, "Stop after this many ticks");
        addRecordFlag(runVerb);
        addSavedGameFlags(runVerb);
        addPictureFlags(runVerb);

        CLI::App& checkVerb = addVerb("check", "Validate and compile everything in a game.", check);
        checkVerb.add_flag("--explain", arguments_.explain, "Say which query loops run as vector code, and why not");
        checkVerb.add_option("--play", arguments_.playSeconds, "Also play every scene for this long, on random input")
            ->transform(duration())
            ->type_name("TIME");
        addSeedFlag(checkVerb);
        addSavesFlag(checkVerb);
        addJsonFlag(checkVerb);

        CLI::App& simulateVerb = addVerb("simulate", "Run a game with no window.", simulate);
        addPlayFlags(simulateVerb, "How many ticks to run (60, or all of the input file)");
        addInputFlags(simulateVerb);
        addExpectationFlags(simulateVerb);
        addVerifyFlag(simulateVerb);
        addRecordFlag(simulateVerb);
        addReloadFlag(simulateVerb);
        addSavedGameFlags(simulateVerb);
        addJsonFlag(simulateVerb);

        addTestFlags(addVerb("test", "Play a game's routes, and check their assertions.", testRoutes));

        CLI::App& captureVerb = addVerb("capture", "Draw a frame to a PNG file, with no window.", capture);
        addPlayFlags(captureVerb, "How many ticks to run first (60, or all of the input file)");
        addInputFlags(captureVerb);
        addResumeFlag(captureVerb);
        captureVerb.add_option("--out", arguments_.out, "The file to write (rondo-frame.png)")->type_name("FILE");
        addPictureFlags(captureVerb);

        addReplayFlags(
            addCommand("replay", "Play a recorded game again, and check that it comes out the same.", replay));
        addDiffFlags(addCommand("diff", "Find the first value in which two replays or games differ.", diff));
        addWhyFlags(addCommand("why", "Find the lines that gave a field its value in a replay.", why));
        addBakeFlags(addCommand("bake", "Turn a model or a picture into a file that loads at once.", bake));
    }

    ExitStatus parseAndRun(int argc, const char* const* argv) {
        if (argc > 1 && argv[1][0] != '-' && !std::ranges::contains(names_, argv[1]))
            return wrongCall(format("there is no command {}; {}", quote(argv[1]), suggestWord(argv[1], names_)));
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() != 0) return wrongCall(error.what());
            app_.exit(error); // prints the help or the version
            return ExitStatus::Success;
        }
        if (chosen_) return chosen_(arguments_);
        std::fputs(app_.help().c_str(), stderr);
        return ExitStatus::WrongCall;
    }

private:
    using Verb = ExitStatus (*)(const Arguments&);

    CLI::App& addCommand(const char* name, const char* description, Verb verb) {
        names_.emplace_back(name);
        return *app_.add_subcommand(name, description)->callback([this, verb] { chosen_ = verb; });
    }

    /// A command that takes a game.
    CLI::App& addVerb(const char* name, const char* description, Verb verb) {
        CLI::App& command = addCommand(name, description, verb);
        command.add_option("GAME", arguments_.game, "A folder, a game.json, or one .mjs file")
            ->required()
            ->type_name("");
        return command;
    }

    void addPlayFlags(CLI::App& command, const char* ticksHelp) {
        command.add_option("--ticks", arguments_.ticks, ticksHelp)->transform(wholeNumber())->type_name("N");
        addSeedFlag(command);
        command.add_option("--scene", arguments_.scene, "The scene to start in, if not the entry scene")
            ->type_name("ID");
        addMachineFlags(command);
        command.add_flag("--keep-going", arguments_.keepGoing, "Report a throw or a trap, and play on");
    }

    void addMachineFlags(CLI::App& command) {
        command
            .add_option("--threads", arguments_.threads, "Threads for physics and systems (1); never changes a result")
            ->transform(wholeNumber(1, 32))
            ->type_name("N");
        addBackendFlag(command);
    }

    void addBackendFlag(CLI::App& command) {
        command
            .add_option_function<std::string>(
                "--backend",
                [this](const std::string& name) {
                    arguments_.backend = name == "native" ? drift::Backend::Native : drift::Backend::Interpreter;
                },
                "What runs DriftScript (native where it can); never changes a result")
            ->check(CLI::IsMember({"native", "interpreter"}).description(""))
            ->type_name("native|interpreter");
    }

    void addVerifyFlag(CLI::App& command) {
        command.add_flag("--verify-rewind,--verify-replay", arguments_.verifyRewind,
                         "Go back and run every tick a second time, and fail if a value differs");
    }

    void addTestFlags(CLI::App& command) {
        command.get_option("GAME")->description("A game, or a folder of games");
        command.add_option("ROUTE", arguments_.routes, "Only these routes or games; * stands for any text")
            ->type_name("");
        CLI::Option* junit =
            command.add_option("--junit", arguments_.junit, "Write the report as JUnit XML too")->type_name("FILE");
        addMachineFlags(command);
        addVerifyFlag(command);
        addJsonFlag(command);
        command.add_flag("--list", arguments_.list, "Name the routes, and play none")
            ->excludes(junit)
            ->excludes("--json");
    }

    void addRecordFlag(CLI::App& command) {
        command.add_option("--record", arguments_.record, "Write a replay as the game plays")->type_name("FILE");
    }

    void addResumeFlag(CLI::App& command) {
        command.add_option("--resume", arguments_.resume, "Start from a saved game")
            ->excludes("--scene")
            ->type_name("FILE");
    }

    void addSavedGameFlags(CLI::App& command) {
        addResumeFlag(command);
        command.add_option("--save-to", arguments_.saveTo, "Write a saved game after the last tick")->type_name("FILE");
    }

    void addReloadFlag(CLI::App& command) {
        const auto keep = [this](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) arguments_.reloads.push_back(readReload(text).value());
            std::ranges::stable_sort(arguments_.reloads, {}, &Arguments::Reload::tick);
        };
        const auto checkForm = [](const std::string& text) {
            return readReload(text) ? "" : format("{} is not a tick and a game, such as 120:my-fix", quote(text));
        };
        command
            .add_option_function<std::vector<std::string>>(
                "--reload", keep, "After this many ticks, switch to the sources in DIR; may be repeated")
            ->check(checkForm)
            ->allow_extra_args(false)
            ->type_name("TICK:DIR");
    }

    void addAssetsFlag(CLI::App& command) {
        command.add_option("--assets", arguments_.assets, "The folder with the recorded game's models (the replay's)")
            ->type_name("DIR");
    }

    void addReplayFlags(CLI::App& command) {
        command.add_option("FILE", arguments_.replay, "What --record wrote")->required()->type_name("");
        command
            .add_option("--game", arguments_.game, "Play it on this version of the game, and say where that differs")
            ->type_name("GAME");
        addAssetsFlag(command);
        command.add_flag("--watch", arguments_.watch, "Play it in a window");
        addPictureFlags(command);
        addMachineFlags(command);
        addJsonFlag(command);
    }

    void addDiffFlags(CLI::App& command) {
        command.add_option("A", arguments_.first, "A replay, or a game to play the other's input")
            ->required()
            ->type_name("");
        command.add_option("B", arguments_.second, "Likewise")->required()->type_name("");
        command.add_option("--replay", arguments_.replay, "What to play, if both are games")->type_name("FILE");
        addAssetsFlag(command);
        addMachineFlags(command);
        addJsonFlag(command);
    }

    void addWhyFlags(CLI::App& command) {
        constexpr std::uint64_t kMostWrites = 100'000;
        const auto notEmpty = [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); };
        command.add_option("FILE", arguments_.replay, "What --record wrote")->required()->type_name("");
        command.add_option("--tick", arguments_.tick, "Ask about the state after this many ticks (the last)")
            ->transform(wholeNumber())
            ->type_name("T");
        command.add_option("--entity", arguments_.entity, "Its id, as 'diff' and --json give it")
            ->required()
            ->check(notEmpty)
            ->type_name("ID");
        command.add_option("--field", arguments_.field, "Such as transform.position.y, components.Ball.vy or just vy")
            ->required()
            ->check(notEmpty)
            ->type_name("F");
        command.add_option("--last", arguments_.last, "How many writes to show (10)")
            ->transform(wholeNumber(1, kMostWrites))
            ->type_name("N");
        addAssetsFlag(command);
        addBackendFlag(command);
        addJsonFlag(command);
    }

    void addBakeFlags(CLI::App& command) {
        command.add_option("MODEL", arguments_.model, "glTF, OBJ, STL, FBX and others; PNG, JPEG, WebP, TGA or HDR")
            ->required()
            ->type_name("");
        command.add_option("--out", arguments_.baked, "The file to write (MODEL's name, with .baked)")
            ->type_name("FILE");
        command.add_option("--root", arguments_.root, "The folder within which it may read textures and buffers")
            ->type_name("DIR");
        addJsonFlag(command);
    }

    void addSeedFlag(CLI::App& command) {
        command.add_option("--seed", arguments_.seed, "The seed of the random stream (1)")
            ->transform(wholeNumber())
            ->each([this](const std::string&) { arguments_.seedGiven = true; })
            ->type_name("N");
    }

    void addInputFlags(CLI::App& command) {
        CLI::Option* file =
            command.add_option("--inputs", arguments_.inputs, "A JSON array of input frames, one for each tick")
                ->type_name("FILE");
        command.add_flag("--random-input", arguments_.randomInput, "Press what 'check --play' does with this seed")
            ->excludes(file);
        addSavesFlag(command);
    }

    void addSavesFlag(CLI::App& command) {
        command.add_option("--saves", arguments_.saves, "What the game finds in its saves; the file is never written")
            ->type_name("FILE");
    }

    void addExpectationFlags(CLI::App& command) {
        command.add_option("--assertions", arguments_.assertions, "What must be true at chosen ticks")
            ->type_name("FILE");
        command.add_option("--expect-score", arguments_.expectScore, "Fail unless this is the score at the end")
            ->check(anyNumber())
            ->type_name("N");
        command.add_flag("--expect-win", arguments_.expectWin, "Fail unless the game has been won by the end");
    }

    void addPictureFlags(CLI::App& command) {
        command.add_option("--width", arguments_.width, "In pixels (1280)")
            ->transform(wholeNumber(1, 8192))
            ->type_name("N");
        command.add_option("--height", arguments_.height, "In pixels (720)")
            ->transform(wholeNumber(1, 8192))
            ->type_name("N");
        const auto choose = [this](const std::string& name) {
            using render::Quality;
            arguments_.quality = name == "low"      ? Quality::low()
                                 : name == "medium" ? Quality::medium()
                                                    : Quality::high();
        };
        command.add_option_function<std::string>("--quality", choose, "High, but low in a window with no GPU")
            ->check(CLI::IsMember({"low", "medium", "high"}).description(""))
            ->type_name("low|medium|high");
    }

    void addJsonFlag(CLI::App& command) {
        command.add_flag("--json", arguments_.json, "Write the result to standard output as one JSON object");
    }

    [[nodiscard]] ExitStatus wrongCall(const std::string& problem) const {
        const auto verbs = app_.get_subcommands();
        fmt::print(stderr, "rondo: {}\nSee 'rondo {}--help'.\n", problem,
                   verbs.empty() ? "" : verbs[0]->get_name() + " ");
        return ExitStatus::WrongCall;
    }

    CLI::App app_{"Rondo: a game engine whose world can go back in time.", "rondo"};
    Arguments arguments_;
    std::vector<std::string_view> names_;
    Verb chosen_ = nullptr;
};

} // namespace

ExitStatus runCommandLine(int argc, const char* const* argv) {
    const ExitStatus status = Parser().parseAndRun(argc, argv);
    if (std::fflush(stdout) == 0 && !std::ferror(stdout)) return status;
    std::fputs("rondo: error: cannot write to standard output\n", stderr);
    return ExitStatus::Failure;
}

} // namespace rondo::cli
