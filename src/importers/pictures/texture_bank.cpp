#include "texture_bank.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::importers {
namespace {

void copyChannel(const Channel& channel, PixelSize size, std::byte* to) {
    const Picture& picture = *channel.picture;
    const std::byte* from = &picture.pixels[channel.index];
    if (picture.size == size) {
        for (std::size_t i = 0; i < picture.pixels.size(); i += 4) to[i] = from[i];
        return;
    }
    struct Between {
        std::size_t first, second;
        float along;
    };
    const auto between = [](int pixel, int side, int sourceSide) {
        const float place = std::max((pixel + 0.5F) * sourceSide / side - 0.5F, 0.F);
        const auto first = static_cast<std::size_t>(place);
        return Between{first, std::min<std::size_t>(first + 1, sourceSide - 1), place - first};
    };
    for (int y = 0; y < size.height; y++) {
        const Between rows = between(y, size.height, picture.size.height);
        for (int x = 0; x < size.width; x++, to += 4) {
            const Between columns = between(x, size.width, picture.size.width);
            const auto across = [&](std::size_t row) {
                const std::byte* line = from + row * picture.size.width * 4;
                return std::lerp(static_cast<float>(line[columns.first * 4]),
                                 static_cast<float>(line[columns.second * 4]), columns.along);
            };
            *to = static_cast<std::byte>(std::lround(std::lerp(across(rows.first), across(rows.second), rows.along)));
        }
    }
}

} // namespace

std::uint32_t addTexture(Import& import, TextureInfo info, std::vector<std::byte> pixels) {
    addMipmaps(info, pixels);
    while (std::max(info.size.width, info.size.height) > Contents::kMaxTextureSide) {
        pixels.erase(pixels.begin(), pixels.begin() + info.offsetOf(1));
        info.size = info.sizeOf(1);
    }
    import.draft.contents.textures.push_back(info);
    import.draft.pixels.push_back(std::move(pixels));
    return import.draft.pixels.size() - 1;
}

const Picture* TextureBank::file(std::string_view path) {
    const Result<std::string_view> bytes = import_.readNearby(path);
    if (bytes) return embedded(path, *bytes);
    const Error& error = bytes.error();
    import_.warn("import.missing-texture",
                 error.code == "file.missing" ? format("cannot find the texture {}", quote(path))
                                              : "a texture is left out: " + error.message,
                 error.hint);
    return nullptr;
}

const Picture* TextureBank::embedded(std::string_view name, std::string_view bytes) {
    if (const auto known = pictures_.find(name); known != pictures_.end())
        return known->second.pixels.empty() ? nullptr : &known->second;

    const auto count = static_cast<double>(pictures_.size());
    import_.supervisor().report("textures", 0.2 + 0.25 * count / (count + 4));
    Result<Picture> picture = decodePicture(name, bytes, import_.supervisor());
    if (picture && picture->isHalf)
        picture = fail("import.unsupported", format("a material cannot use the Radiance picture {}", quote(name)));
    if (picture) return decoded(name, *std::move(picture));

    pictures_.emplace(name, Picture{});
    if (picture.error().code == "import.unsupported")
        import_.warn("import.unsupported-texture", picture.error().message, "save it as a PNG");
    else if (status_)
        status_ = std::unexpected(picture.error());
    return nullptr;
}

const Picture* TextureBank::decoded(std::string_view name, Picture picture) {
    return &pictures_.emplace(name, std::move(picture)).first->second;
}

std::uint32_t TextureBank::pack(const std::array<Channel, 4>& channels, PixelFormat format, Sampler sampler) {
    PixelSize size;
    for (const Channel& channel : channels) {
        if (!channel.picture) continue;
        size = {std::max(size.width, channel.picture->size.width), std::max(size.height, channel.picture->size.height)};
    }
    if (size.empty()) return kNone;
    const auto [entry, isNew] = textures_.try_emplace({channels, format, sampler});
    if (!isNew) return entry->second;

    const TextureInfo info{size, format, sampler.wrapU, sampler.wrapV, sampler.pixelated};
    std::vector pixels(info.offsetOf(1), std::byte{255});
    for (std::size_t index = 0; index < 4; index++)
        if (channels[index].picture) copyChannel(channels[index], size, &pixels[index]);
    return entry->second = addTexture(import_, info, std::move(pixels));
}

std::uint32_t TextureBank::whole(const Picture* picture, PixelFormat format, Sampler sampler) {
    return pack({{{picture, 0}, {picture, 1}, {picture, 2}, {picture, 3}}}, format, sampler);
}

} // namespace rondo::importers
