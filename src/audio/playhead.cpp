#include "playhead.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::audio {

Playhead::Playhead(Clip clip, const Passage& passage, bool loop) : clip_(std::move(clip)), loop_(loop) {
    if (clip_.isStreamed()) {
        auto decoder = Decoder::open(*clip_.data_->file);
        if (!decoder) return;
        decoder_ = std::move(*decoder);
    }
    const auto frameAt = [this](double seconds) -> std::uint64_t {
        return seconds > 0 ? std::llround(std::min(seconds, 1e9) * outline().rate) : 0;
    };
    end_ = passage.end > 0 ? std::min(frameAt(passage.end), outline().frames) : outline().frames;
    loopStart_ = frameAt(passage.loopStart) < end_ ? frameAt(passage.loopStart) : 0;
    std::uint64_t start = frameAt(passage.start);
    if (loop && start >= end_ && end_ > 0) start = loopStart_ + (start - loopStart_) % (end_ - loopStart_);
    moveTo(std::min(start, end_));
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
