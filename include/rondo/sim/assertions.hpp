// What must be true of a game at chosen ticks: a gameplay test, as a JSON file.
//
//     while (simulation.step(inputs.at(simulation.tick())))
//         for (const Mismatch& mismatch : assertions.check(simulation)) report(mismatch.toError());
#pragma once

#include <rondo/core/json.hpp>

#include <map>

namespace rondo::sim {

class Simulation;

struct Mismatch {
    std::uint64_t tick = 0;
    std::string path;                     ///< Such as "entities.door.y" or "events[0].kind".
    std::optional<Json> expected, actual; ///< None for what is absent.
    SourceLocation where;

    [[nodiscard]] Error toError() const;
};

class Assertions {
public:
    /// For a run that ends after `lastTick` ticks. After errors it holds none. `file` must outlive the result.
    [[nodiscard]] static Assertions read(const SourceFile& file, std::uint64_t lastTick, Diagnostics& diagnostics);

    /// Those that something is asserted of, in order.
    [[nodiscard]] std::vector<std::uint64_t> ticks() const;
    /// Compares the game with what is asserted of its present tick. It costs nothing at any other.
    [[nodiscard]] std::vector<Mismatch> check(const Simulation& simulation) const;

private:
    const SourceFile* file_ = nullptr;
    double tolerance_ = 1e-9;
    std::map<std::uint64_t, Json> moments_;
};

} // namespace rondo::sim
