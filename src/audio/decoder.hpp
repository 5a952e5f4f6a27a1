// Turns a file's bytes into samples. This is the only code that names libsndfile.
#pragma once

#include <rondo/assets/sound.hpp>

#include <memory>
#include <span>

struct sf_private_tag;

namespace rondo::audio {

class Decoder {
public:
    /// `bytes` must outlive it.
    [[nodiscard]] static Result<std::unique_ptr<Decoder>> open(std::string_view bytes);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder();

    [[nodiscard]] const assets::SoundOutline& outline() const { return outline_; }
    /// Returns how many samples it gave, which is fewer only at the end.
    std::size_t read(std::span<float> samples);
    void seek(std::uint64_t frame);

private:
    Decoder() = default;

    std::string_view bytes_;
    std::size_t at_ = 0;
    sf_private_tag* file_ = nullptr;
    assets::SoundOutline outline_;
    std::uint64_t lastExactSeek_ = UINT64_MAX;
};

} // namespace rondo::audio
