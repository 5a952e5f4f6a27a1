// Textures on the GPU, and the groups of them that materials use.
#pragma once

#include "gpu_tools.hpp"

#include <rondo/render/renderer.hpp>

#include <map>

namespace rondo::render {

struct TextureResource {
    static constexpr int kMostHalvings = 5; ///< For sprites that are drawn small.

    const gpu::Device* device = nullptr;
    assets::TextureInfo info;
    gpu::Texture texture;
    std::size_t writes = 0;
    /// The group that it was last found in, which a crowd asks for again and again.
    struct {
        std::array<std::uint64_t, 4> key{};
        std::uint64_t frame = 0;
        const Group* group = nullptr;
    } recent;
    /// Its places among the pictures of a scene's `SpriteBatch` and of a flat one, by halvings, counting from 1.
    std::array<std::array<std::uint32_t, kMostHalvings + 1>, 2> pictures{};
    std::uint64_t serial = gpu::Resource(texture).serial;
};

[[nodiscard]] Result<Texture> createBlank(gpu::Device& device, const assets::TextureInfo& info);
void writeRows(gpu::Device& device, TextureResource& texture, int level, int firstRow, std::span<const std::byte> rows);
[[nodiscard]] Result<Texture> uploadImage(gpu::Device& device, const Image& image, assets::TextureInfo info);

/// Keeps a group for each set of maps that has been drawn lately.
class MapGroups {
public:
    /// Albedo, normal, ORM and emissive.
    static constexpr std::array kSlots{gpu::Slot::Image, gpu::Slot::Filter, gpu::Slot::Image, gpu::Slot::Filter,
                                       gpu::Slot::Image, gpu::Slot::Filter, gpu::Slot::Image, gpu::Slot::Filter};

    explicit MapGroups(gpu::Device& device) : device_(device) {}

    /// Call it before each frame. Groups from earlier frames may then be gone.
    [[nodiscard]] Status beginFrame(int anisotropy);
    [[nodiscard]] const Group* blank() const { return blank_; }
    [[nodiscard]] Result<const Group*> find(const Material& material);
    [[nodiscard]] const Texture& white() const { return white_; }

private:
    struct Entry {
        Group group;
        std::uint64_t lastFrame = 0;
    };

    [[nodiscard]] Result<const Group*> groupOf(const std::array<TextureResource*, 4>& maps,
                                               const std::array<std::uint64_t, 4>& key);
    [[nodiscard]] Result<const gpu::Sampler*> samplerFor(const assets::TextureInfo& info);

    gpu::Device& device_;
    Texture white_;
    int anisotropy_ = 0;
    std::array<gpu::Sampler, 18> samplers_; ///< By how they wrap each way, and whether they are pixelated.
    std::map<std::array<std::uint64_t, 4>, Entry> entries_;
    const Group* blank_ = nullptr;
    std::uint64_t frame_ = 0;
};

} // namespace rondo::render
