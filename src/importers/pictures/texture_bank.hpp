// Makes a draft's textures out of the channels of a model's pictures, each picture and each texture only once.
#pragma once

#include "import.hpp"
#include "picture.hpp"

namespace rondo::importers {

/// Adds mipmaps, and drops those levels that are too large for a GPU. Gives the texture's index.
std::uint32_t addTexture(Import& import, TextureInfo info, std::vector<std::byte> pixels);

struct Channel {
    const Picture* picture = nullptr; ///< With none, the channel is 1 everywhere.
    int index = 0;

    auto operator<=>(const Channel&) const = default;
};

struct Sampler {
    Wrap wrapU = Wrap::Repeat, wrapV = Wrap::Repeat;
    bool pixelated = false;

    auto operator<=>(const Sampler&) const = default;
};

class TextureBank {
public:
    explicit TextureBank(Import& import) : import_(import) {}

    /// Each gives null for a picture that is missing or of an unknown kind, which is a warning, and for one that is
    /// damaged, which is an error.
    const Picture* file(std::string_view path);
    const Picture* embedded(std::string_view name, std::string_view bytes);
    const Picture* decoded(std::string_view name, Picture picture);
    [[nodiscard]] const Status& status() const { return status_; }

    /// `kNone` if no channel has a picture. Smaller pictures are stretched to fit the largest.
    std::uint32_t pack(const std::array<Channel, 4>& channels, PixelFormat format, Sampler sampler);
    std::uint32_t whole(const Picture* picture, PixelFormat format, Sampler sampler);

private:
    Import& import_;
    Status status_;
    std::map<std::string, Picture, std::less<>> pictures_; ///< One with no pixels could not be had.
    std::map<std::tuple<std::array<Channel, 4>, PixelFormat, Sampler>, std::uint32_t> textures_;
};

} // namespace rondo::importers
