// The keys of an animation.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rondo::assets {

enum class Property : std::uint8_t { Position, Rotation, Scale, Weights };
enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

/// How one property of one node changes.
struct Track {
    std::uint32_t node = 0;
    Property property = Property::Position;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times; ///< In seconds. There is at least one, and they never fall.
    /// A value for each time: x, y, z; or x, y, z, w; or a weight for each morph target. A cubic track has three for
    /// each: the slope coming in, the value, and the slope going out.
    std::vector<float> values;

    /// Fills `value`, which is as wide as one of `values`. Before the first key and after the last, that key holds.
    void sample(double seconds, std::span<float> value) const;
};

struct Clip {
    std::vector<Track> tracks;
};

} // namespace rondo::assets
