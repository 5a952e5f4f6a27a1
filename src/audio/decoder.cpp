#include "decoder.hpp"

#include <rondo/core/text.hpp>

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace rondo::audio {
namespace {

/// libsndfile misses when it seeks into the last page of a Vorbis file, so that page is reached by decoding.
std::uint64_t frameBeforeLastPage(std::string_view ogg) {
    constexpr std::size_t kEndFrameAt = 6;
    constexpr std::int64_t kLongestPacket = 8192;
    const std::size_t page = ogg.substr(0, ogg.rfind("OggS")).rfind("OggS");
    std::int64_t end = 0;
    if (page != std::string_view::npos && page + kEndFrameAt + sizeof end <= ogg.size())
        std::memcpy(&end, ogg.data() + page + kEndFrameAt, sizeof end);
    return std::max(end, kLongestPacket) - kLongestPacket;
}

} // namespace

Result<std::unique_ptr<Decoder>> Decoder::open(std::string_view bytes) {
    SF_VIRTUAL_IO memory{
        .get_filelen = [](void* self) -> sf_count_t { return std::ssize(static_cast<Decoder*>(self)->bytes_); },
        .seek = [](sf_count_t offset, int whence, void* self) -> sf_count_t {
            Decoder& it = *static_cast<Decoder*>(self);
            const std::size_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? it.at_ : it.bytes_.size();
            return it.at_ = std::min(from + offset, it.bytes_.size());
        },
        .read = [](void* out, sf_count_t count, void* self) -> sf_count_t {
            Decoder& it = *static_cast<Decoder*>(self);
            const std::size_t copied = it.bytes_.copy(static_cast<char*>(out), count, it.at_);
            it.at_ += copied;
            return copied;
        },
        .tell = [](void* self) -> sf_count_t { return static_cast<Decoder*>(self)->at_; }};

    std::unique_ptr<Decoder> decoder(new Decoder);
    decoder->bytes_ = bytes;
    SF_INFO info{};
    decoder->file_ = sf_open_virtual(&memory, SFM_READ, &info, decoder.get());
    if (!decoder->file_) return fail("sound.damaged", format("the sound cannot be decoded: {}", sf_strerror(nullptr)));
    decoder->outline_ = {static_cast<std::uint32_t>(info.channels), static_cast<std::uint32_t>(info.samplerate),
                         static_cast<std::uint64_t>(info.frames)};
    if ((info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS) decoder->lastExactSeek_ = frameBeforeLastPage(bytes);
    return decoder;
}

Decoder::~Decoder() {
    if (file_) sf_close(file_);
}

std::size_t Decoder::read(std::span<float> samples) {
    const std::size_t count = std::max<sf_count_t>(0, sf_read_float(file_, samples.data(), std::ssize(samples)));
    // One NaN in a file of floats would silence the limiter for good.
    for (float& sample : samples.first(count)) sample = std::isnan(sample) ? 0 : std::clamp(sample, -4.0F, 4.0F);
    return count;
}

void Decoder::seek(std::uint64_t frame) {
    std::uint64_t reached = std::min(frame, lastExactSeek_);
    sf_seek(file_, static_cast<sf_count_t>(reached), SEEK_SET);
    for (std::array<float, 2048> skipped; reached < frame;) {
        const std::size_t count =
            read(std::span(skipped).first(std::min(skipped.size(), (frame - reached) * outline_.channels)));
        if (count == 0) break;
        reached += count / outline_.channels;
    }
}

} // namespace rondo::audio
