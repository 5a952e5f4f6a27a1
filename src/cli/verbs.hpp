#pragma once

#include <rondo/assets/source.hpp>
#include <rondo/cli/cli.hpp>
#include <rondo/drift/options.hpp>
#include <rondo/render/quality.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rondo::net {
class Match;
}
namespace rondo::player {
class Overlay;
}

namespace rondo::cli {

/// The flags of every verb. Each verb accepts only its own.
struct Arguments {
    static constexpr std::uint64_t kDefaultTicks = 60;

    /// `--reload TICK:DIR`.
    struct Reload {
        std::uint64_t tick = 0;
        std::string game;
    };

    /// The flags of `host` and `join` alone.
    struct Net {
        static constexpr double kDefaultTimeout = 5;

        std::string address = "0.0.0.0"; ///< The host's.
        std::string code;
        std::uint32_t inputDelay = 2, window = 8;
        std::optional<std::size_t> startWith, player;
        std::optional<double> speed, timeout;
        bool spectates = false, headless = false;
    };

    // What the program brings to every verb.
    assets::Importer importer; ///< An exported game has none.
    /// Nor has it the tools. The match is null for a game that is played alone.
    std::unique_ptr<player::Overlay> (*createTools)(const Arguments&, const net::Match*) = nullptr;
    bool isExported = false; ///< Whether it is the player in an exported game, whose files are not to be edited.

    std::string game, scene;
    std::string inputs, assertions, saves; ///< Files.
    std::optional<std::uint64_t> ticks;
    std::optional<std::size_t> players;
    std::uint64_t seed = 1;
    bool seedGiven = false;
    std::uint32_t threads = 1;
    drift::Backend backend = drift::Backend::Auto;
    bool keepGoing = false, verifyRewind = false, json = false, explain = false;
    bool randomInput = false, expectWin = false;
    std::optional<double> expectScore, playSeconds;
    std::vector<std::string> routes; ///< Which to test; all, if none.
    std::string junit;
    bool list = false;
    std::string record, replay;     ///< The replay to write; the one to play.
    std::string assets;             ///< The folder in which a replay finds its models.
    std::string resume, saveTo;     ///< The saved game to start from; the one to write at the end.
    std::string first, second;      ///< What to compare: each a replay or a game.
    std::vector<Reload> reloads;    ///< In order of tick.
    std::string entity, field;      ///< What `why` asks about.
    std::string model, root, baked; ///< What `bake` reads, the folder that it may read from, and what it writes.
    std::string folder;             ///< What `new` or `export` writes.
    std::string templateName = "3d", target = "linux";
    std::optional<std::uint64_t> tick;
    std::size_t last = 10;
    Net net;
    bool watch = false, opensTools = false;
    bool servesWeb = false; ///< `run --web`.
    std::optional<std::uint16_t> port;
    bool keepsFailure = false; ///< Whether a failed tick leaves a replay even without `record`.
    std::string out = "rondo-frame.png";
    std::string sound; ///< The WAV file that `capture` writes.
    int width = 1280, height = 720;
    std::optional<render::Quality> quality;
};

ExitStatus run(const Arguments& flags);
ExitStatus serve(const Arguments& arguments);
ExitStatus host(const Arguments& arguments);
ExitStatus join(const Arguments& arguments);
ExitStatus check(const Arguments& arguments);
ExitStatus simulate(const Arguments& flags);
ExitStatus testRoutes(const Arguments& arguments);
ExitStatus capture(const Arguments& flags);
ExitStatus replay(const Arguments& arguments);
ExitStatus diff(const Arguments& arguments);
ExitStatus why(const Arguments& arguments);
ExitStatus bake(const Arguments& arguments);
ExitStatus newGame(const Arguments& arguments);
ExitStatus exportGame(const Arguments& arguments);

} // namespace rondo::cli
