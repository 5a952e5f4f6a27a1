// What must be true of a game at chosen ticks: a gameplay test, as a JSON file.
//
//     while (simulation.step(inputs.at(simulation.tick())))
//         for (const Mismatch& mismatch : assertions.check(simulation)) report(mismatch.toError());
#pragma once

#include <rondo/core/json.hpp>

#include <map>

namespace rondo::sim {

class Matcher;
class Simulation;

struct Mismatch {
    std::uint64_t tick = 0;
    std::string path;                     ///< Such as "entities.door.y" or "events[0].kind".
    std::optional<Json> expected, actual; ///< None for what is absent.
    SourceLocation where;
    std::string hint;

    [[nodiscard]] Error toError() const;
};

class Assertions {
public:
    /// How the file says that the game is to be run, where it does.
    struct Setup {
        std::optional<std::uint64_t> seed, length;
        std::string scene;
        SourceLocation sceneAt;
    };

    /// For a run that ends after `lastTick` ticks. After errors it holds none. `file` must outlive the result.
    [[nodiscard]] static Assertions read(const SourceFile& file, std::uint64_t lastTick, Diagnostics& diagnostics);

    [[nodiscard]] const Setup& setup() const { return setup_; }
    /// Those that something is asserted of, in order.
    [[nodiscard]] std::vector<std::uint64_t> ticks() const;
    /// Compares the game with what is asserted of its present tick. Call it at the start and after every tick, since
    /// it follows the log in between.
    [[nodiscard]] std::vector<Mismatch> check(const Simulation& simulation);

private:
    /// What the log has held since the last tick that was checked.
    struct LogSoFar {
        std::uint64_t since = 0;
        std::size_t found = 0;                        ///< How many of "logs".
        std::map<std::size_t, std::string> forbidden; ///< The first line that held each of "noLogs".
    };

    void followLog(const Json& moment, const Simulation& simulation);
    void checkLog(const Json& moment, Matcher& matcher) const;

    const SourceFile* file_ = nullptr;
    Setup setup_;
    double tolerance_ = 1e-9;
    std::map<std::uint64_t, Json> moments_;
    LogSoFar log_;
};

} // namespace rondo::sim
