#include "textures.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

namespace rondo::render {
namespace {

/// A group keeps its textures on the GPU, so one that is not drawn for this many frames goes.
constexpr std::uint64_t kFramesKept = 120;

gpu::Format formatOf(assets::PixelFormat format) {
    switch (format) {
    case assets::PixelFormat::Srgb8: return gpu::Format::Rgba8Srgb;
    case assets::PixelFormat::Linear8: return gpu::Format::Rgba8;
    case assets::PixelFormat::Half: return gpu::Format::Rgba16Float;
    }
    return {};
}

gpu::SamplerDesc::Wrap wrapOf(assets::Wrap wrap) {
    using enum gpu::SamplerDesc::Wrap;
    return wrap == assets::Wrap::Clamp ? Clamp : wrap == assets::Wrap::Mirror ? Mirror : Repeat;
}

} // namespace

Result<Texture> createBlank(gpu::Device& device, const assets::TextureInfo& info) {
    Result<gpu::Texture> made =
        device.createTexture({.size = info.size, .format = formatOf(info.format), .levels = info.levels()});
    RONDO_TRY(made);
    return std::make_shared<TextureResource>(&device, info, std::move(*made));
}

void writeRows(gpu::Device& device, TextureResource& texture, int level, int firstRow,
               std::span<const std::byte> rows) {
    const assets::TextureInfo& info = texture.info;
    RONDO_CHECK(level >= 0 && level < info.levels());
    const auto count = static_cast<int>(rows.size() / info.bytesPerRow(level));
    const bool rowsAreWholeAndFit =
        rows.size() % info.bytesPerRow(level) == 0 && firstRow >= 0 && firstRow + count <= info.sizeOf(level).height;
    RONDO_CHECK(rowsAreWholeAndFit);
    device.write(*texture.texture, level, {0, firstRow, {info.sizeOf(level).width, count}}, rows);
    texture.writes++;
}

Result<Texture> uploadImage(gpu::Device& device, const Image& image, assets::TextureInfo info) {
    info.size = {image.width, image.height};
    RONDO_TRY(gpu::checkSize(info.size));
    if (image.pixels.size() != info.offsetOf(1))
        return fail("image.size", format("a texture of {} x {} pixels takes {} bytes, not {}", image.width,
                                         image.height, info.offsetOf(1), image.pixels.size()));
    const std::span<const std::byte> largest = std::as_bytes(std::span(image.pixels));
    std::vector<std::byte> pixels(largest.begin(), largest.end());
    assets::addMipmaps(info, pixels);
    Result<Texture> texture = createBlank(device, info);
    for (int level = 0; texture && level < info.levels(); level++) {
        const std::size_t start = info.offsetOf(level);
        writeRows(device, **texture, level, 0, std::span(pixels).subspan(start, info.offsetOf(level + 1) - start));
    }
    return texture;
}

Status MapGroups::beginFrame(int anisotropy) {
    frame_++;
    if (!white_) RONDO_TRY(keep(white_, uploadImage(device_, {1, 1, {255, 255, 255, 255}}, {})));
    if (anisotropy != anisotropy_) samplers_ = {};
    anisotropy_ = anisotropy;
    std::erase_if(entries_, [this](const auto& entry) { return entry.second.lastFrame + kFramesKept < frame_; });
    return keep(blank_, find({}));
}

Result<const gpu::Sampler*> MapGroups::samplerFor(const assets::TextureInfo& info) {
    gpu::Sampler& sampler =
        samplers_[static_cast<int>(info.wrapU) * 6 + static_cast<int>(info.wrapV) * 2 + info.pixelated];
    if (!sampler)
        RONDO_TRY(keep(sampler,
                       device_.createSampler({wrapOf(info.wrapU), wrapOf(info.wrapV), info.pixelated, anisotropy_})));
    return &sampler;
}

Result<const Group*> MapGroups::find(const Material& material) {
    std::array maps{material.albedoMap.get(), material.normalMap.get(), material.ormMap.get(),
                    material.emissiveMap.get()};
    std::array<std::uint64_t, 4> key{};
    for (std::size_t index = 0; index < maps.size(); index++) {
        if (!maps[index]) maps[index] = white_.get();
        const bool textureIsThisRenderers = maps[index]->device == &device_;
        RONDO_CHECK(textureIsThisRenderers);
        key[index] = maps[index]->serial;
    }
    auto& recent = maps[0]->recent;
    if (recent.frame == frame_ && recent.key == key) return recent.group;
    Result<const Group*> group = groupOf(maps, key);
    if (group) recent = {key, frame_, *group};
    return group;
}

Result<const Group*> MapGroups::groupOf(const std::array<TextureResource*, 4>& maps,
                                        const std::array<std::uint64_t, 4>& key) {
    Entry& entry = entries_[key];
    if (entry.lastFrame == frame_) return &entry.group;

    std::array<const gpu::Sampler*, 4> filters{};
    for (std::size_t index = 0; index < maps.size(); index++)
        RONDO_TRY(keep(filters[index], samplerFor(maps[index]->info)));
    RONDO_TRY(entry.group.bind(device_, kSlots,
                               {maps[0]->texture, *filters[0], maps[1]->texture, *filters[1], maps[2]->texture,
                                *filters[2], maps[3]->texture, *filters[3]}));
    entry.lastFrame = frame_;
    return &entry.group;
}

} // namespace rondo::render
