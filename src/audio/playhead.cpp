#include "playhead.hpp"

#include <algorithm>

namespace rondo::audio {

Playhead::Playhead(Clip clip, const Course& course) : clip_(std::move(clip)), loop_(course.loop) {
    if (clip_.isStreamed()) {
        auto decoder = Decoder::open(*clip_.file());
        if (!decoder) return;
        decoder_ = std::move(*decoder);
    }
    end_ = course.end;
    loopStart_ = course.loopStart;
    moveTo(course.start);
}

void Playhead::moveTo(std::uint64_t frame) {
    if (decoder_ && frame != frame_) decoder_->seek(frame);
    frame_ = frame;
}

std::size_t Playhead::take(std::span<float> samples) {
    const std::size_t channels = outline().channels;
    samples = samples.first(std::min(samples.size(), (end_ - frame_) * channels));
    if (samples.empty()) return 0;
    if (decoder_)
        samples = samples.first(decoder_->read(samples));
    else
        std::ranges::copy(std::span(clip_.data_->samples).subspan(frame_ * channels, samples.size()), samples.begin());
    frame_ += samples.size() / channels;
    return samples.size();
}

std::size_t Playhead::read(std::span<float> samples) {
    std::size_t given = take(samples);
    while (given < samples.size() && loop_) {
        moveTo(loopStart_);
        const std::size_t more = take(samples.subspan(given));
        if (more == 0) break;
        given += more;
    }
    return given;
}

} // namespace rondo::audio
