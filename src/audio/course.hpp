// The way that a sound takes through its clip.
#pragma once

#include <rondo/audio/mixer.hpp>

namespace rondo::audio {

/// A passage in frames, each of which is within the clip.
struct Course {
    Course(const assets::SoundOutline& outline, const Passage& passage, bool loops);

    std::uint64_t start = 0, loopStart = 0, end = 0;
    bool loop;
};

} // namespace rondo::audio
