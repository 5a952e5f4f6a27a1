#include "course.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::audio {

Course::Course(const assets::SoundOutline& outline, const Passage& passage, bool loops) : loop(loops) {
    const auto frameAt = [&](double seconds) -> std::uint64_t {
        return seconds > 0 ? std::llround(std::min(seconds, 1e9) * outline.rate) : 0;
    };
    end = passage.end > 0 ? std::min(frameAt(passage.end), outline.frames) : outline.frames;
    loopStart = frameAt(passage.loopStart) < end ? frameAt(passage.loopStart) : 0;
    start = frameAt(passage.start);
    if (loop && start >= end && end > 0) start = loopStart + (start - loopStart) % (end - loopStart);
    start = std::min(start, end);
}

} // namespace rondo::audio
