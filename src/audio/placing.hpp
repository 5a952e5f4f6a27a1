// How a sound reaches the listener.
#pragma once

#include <rondo/audio/mixer.hpp>

namespace rondo::audio {

struct Arrival {
    float gain = 1; ///< Its volume, less what distance and its cone take.
    std::optional<Vec3> direction;
    double distance = 0;
};

[[nodiscard]] Arrival arrivalOf(const Manner& manner, const Listener& listener);

} // namespace rondo::audio
