// What a game sounds like, mixed with no device, for `capture --sound`.
#pragma once

#include "reporter.hpp"

#include <rondo/player/speakers.hpp>

namespace rondo::cli {

class SoundTake {
public:
    [[nodiscard]] static Status checkLength(const sim::Simulation& simulation, std::uint64_t ticks);

    /// The simulation has just started.
    SoundTake(const sim::Simulation& simulation, Reporter& reporter);

    /// After each tick.
    void addTick();
    /// Says how loud it is, too.
    [[nodiscard]] Status write(const std::string& path) const;

private:
    const sim::Simulation& simulation_;
    player::Speakers speakers_;
    std::vector<float> samples_;
};

} // namespace rondo::cli
