// What a sound file holds, found without decoding it. The simulation takes lengths from here, so that they depend on
// no decoder. It reads WAV, Ogg (Vorbis and Opus), MP3 and FLAC.
#pragma once

#include <rondo/core/error.hpp>

#include <string_view>

namespace rondo::assets {

struct SoundOutline {
    static constexpr std::size_t kMostBytes = 256 << 20;
    static constexpr std::uint32_t kMostSeconds = 3600, kLeastRate = 1000, kMostRate = 384'000;

    std::uint32_t channels = 0; ///< 1 or 2.
    std::uint32_t rate = 0;     ///< Frames a second.
    std::uint64_t frames = 0;

    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
};

/// Fails with "sound.unknown-format", "sound.damaged", "sound.unsupported" or "sound.too-large".
[[nodiscard]] Result<SoundOutline> outlineSound(std::string_view bytes);
/// The same, for `Shelf::read` and `Shelf::measure`.
[[nodiscard]] Status checkSound(std::string_view bytes);
[[nodiscard]] Result<std::uint64_t> soundMicroseconds(std::string_view bytes);

/// Whether its name ends as that of a sound file does.
[[nodiscard]] bool isSoundPath(std::string_view path);

} // namespace rondo::assets
