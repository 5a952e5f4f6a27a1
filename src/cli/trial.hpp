// `rondo check --play`: plays copies of a game on random input, to find what checking its files cannot.
#pragma once

#include "session.hpp"

#include <rondo/behaviors/behaviors.hpp>

#include <set>

namespace rondo::cli {

class Trial {
public:
    /// Plays the game that `session` has loaded, then a fresh copy from each scene that no copy has reached.
    Trial(Session& session, const Arguments& arguments);

    void print() const;
    /// As the member "play".
    void describe(Visitor& visitor) const;

private:
    struct Run {
        std::string scene; ///< Where it started.
        std::uint64_t ticks = 0;
        double score = 0;
        bool won = false;
    };

    void play(const std::string& scene);
    void explainHowToRepeat(const std::string& scene, std::uint64_t ticks) const;
    void addCost(const behaviors::ScriptCost& cost);
    void warnOfMissingIds(const behaviors::ScriptCost& cost);
    [[nodiscard]] std::string placeOf(const behaviors::ScriptCost& cost) const;

    Session& session_;
    const Arguments& arguments_;
    std::set<std::string, std::less<>> reached_;
    std::vector<Run> runs_;
    std::vector<behaviors::ScriptCost> costs_; ///< Of all runs together, the costliest first.
};

} // namespace rondo::cli
