// A sound that is ready to play: WAV, Ogg, MP3 or FLAC.
#pragma once

#include <rondo/assets/sound.hpp>

#include <memory>
#include <span>
#include <vector>

namespace rondo::audio {

/// Copies share their data, which never changes. A short sound is decoded once, and a long one as it plays.
class Clip {
public:
    static constexpr double kLongestDecoded = 4; ///< In seconds.

    /// From a file's bytes. Fails as `assets::outlineSound` does.
    [[nodiscard]] static Result<Clip> load(std::shared_ptr<const std::string> bytes);
    [[nodiscard]] static Result<Clip> open(const std::string& path);
    /// From -1 to 1, with the two channels of a stereo sound in turn.
    [[nodiscard]] static Clip fromSamples(std::vector<float> samples, std::uint32_t channels, std::uint32_t rate);

    [[nodiscard]] const assets::SoundOutline& outline() const { return data_->outline; }
    [[nodiscard]] double seconds() const { return outline().seconds(); }
    [[nodiscard]] bool isStreamed() const { return data_->file != nullptr; }
    /// Null unless it is streamed.
    [[nodiscard]] const std::shared_ptr<const std::string>& file() const { return data_->file; }

    bool operator==(const Clip&) const = default;

private:
    friend class Playhead;

    struct Data {
        assets::SoundOutline outline;
        std::vector<float> samples;
        std::shared_ptr<const std::string> file; ///< In place of the samples.
    };

    explicit Clip(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

    std::shared_ptr<const Data> data_;
};

/// The bytes of a 16-bit WAV file.
[[nodiscard]] std::string encodeWav(std::span<const float> samples, std::uint32_t channels, std::uint32_t rate);

} // namespace rondo::audio
