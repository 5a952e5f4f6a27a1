// A place in a clip, which moves on as samples are taken. A loop goes round inside one read, so it has no seam.
#pragma once

#include "course.hpp"
#include "decoder.hpp"

#include <atomic>

namespace rondo::audio {

class Playhead {
public:
    Playhead(Clip clip, const Course& course);

    [[nodiscard]] const assets::SoundOutline& outline() const { return clip_.outline(); }
    /// For the device's thread. Returns how many samples it gave, which is fewer only at the end.
    std::size_t read(std::span<float> samples);
    void setLoop(bool loop) { loop_ = loop; }

private:
    std::size_t take(std::span<float> samples);
    void moveTo(std::uint64_t frame);

    Clip clip_;
    std::unique_ptr<Decoder> decoder_; ///< Null unless the clip is streamed.
    std::uint64_t frame_ = 0, loopStart_ = 0, end_ = 0;
    std::atomic<bool> loop_;
};

} // namespace rondo::audio
