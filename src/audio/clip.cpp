#include "decoder.hpp"

#include <rondo/assets/source.hpp>
#include <rondo/audio/clip.hpp>
#include <rondo/core/assert.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace rondo::audio {

Result<Clip> Clip::load(std::shared_ptr<const std::string> bytes) {
    const Result<assets::SoundOutline> promised = assets::outlineSound(*bytes);
    RONDO_TRY(promised);
    const auto decoder = Decoder::open(*bytes);
    RONDO_TRY(decoder);
    // Opus is decoded at a rate of the decoder's choosing, and the decoder's length of an MP3 may be a guess.
    assets::SoundOutline outline = (*decoder)->outline();
    outline.frames = promised->frames * outline.rate / promised->rate;
    if (outline.channels != promised->channels) return fail("sound.damaged", "the sound's headers disagree");
    if (outline.seconds() > kLongestDecoded) return Clip({.outline = outline, .file = std::move(bytes)});

    std::vector<float> samples(outline.frames * outline.channels);
    samples.resize((*decoder)->read(samples));
    if (samples.empty()) return fail("sound.damaged", "the sound cannot be decoded");
    return fromSamples(std::move(samples), outline.channels, outline.rate);
}

Result<Clip> Clip::open(const std::string& path) {
    const std::filesystem::path place(path);
    const assets::Source source{place.has_parent_path() ? place.parent_path().string() : ".",
                                place.filename().string()};
    Result<Clip> clip = source.read(source.fileName()).and_then([](std::string bytes) {
        return load(std::make_shared<const std::string>(std::move(bytes)));
    });
    if (!clip) clip.error().where = {.file = path};
    return clip;
}

Clip Clip::fromSamples(std::vector<float> samples, std::uint32_t channels, std::uint32_t rate) {
    RONDO_CHECK((channels == 1 || channels == 2) && rate > 0);
    return Clip({{channels, rate, samples.size() / channels}, std::move(samples)});
}

std::string encodeWav(std::span<const float> samples, std::uint32_t channels, std::uint32_t rate) {
    std::string file = "RIFF";
    const auto put = [&](std::uint64_t value, int size) {
        for (int i = 0; i < size; i++) file += static_cast<char>(value >> 8 * i);
    };
    put(36 + samples.size() * 2, 4);
    file += "WAVEfmt ";
    put(16, 4), put(1, 2), put(channels, 2), put(rate, 4), put(rate * channels * 2, 4), put(channels * 2, 2),
        put(16, 2);
    file += "data";
    put(samples.size() * 2, 4);
    for (const float sample : samples) put(std::lround(std::clamp(sample, -1.0F, 1.0F) * 32767), 2);
    return file;
}

} // namespace rondo::audio
