// Copies of the textures that sprites show, side by side, so that sprites of many textures can share a draw call.
#pragma once

#include "textures.hpp"

namespace rondo::render {

/// Its pixels are sRGB, not decoded, and multiplied by their alpha, so filtering leaves no fringes.
class SpriteAtlas {
public:
    static constexpr std::array kSlots{gpu::Slot::Image, gpu::Slot::Filter};

    /// A texture, halved `level` times.
    struct Picture {
        Texture texture;
        int level = 0;
        /// Where `place` has put it.
        std::size_t page = 0;
        int x = 0, y = 0;

        [[nodiscard]] PixelSize size() const;
    };

    explicit SpriteAtlas(gpu::Device& device) : device_(device) {}

    /// Finds room for all of one frame's pictures, and records the passes that copy those that are new or have changed.
    /// There is only a second page once the first is as large as a texture can be.
    [[nodiscard]] Status place(std::span<Picture> pictures);
    [[nodiscard]] const gpu::BindingsObject* page(std::size_t index) const { return pages_[index].group.get(); }

private:
    struct Entry {
        std::size_t page = 0;
        gpu::Area area;
        std::optional<std::size_t> writes; ///< The texture's, when it was copied.
        std::uint64_t lastFrame = 0;
    };
    struct Page {
        gpu::Texture texture;
        Group group;
    };
    /// Fills rows from left to right, and pages from top to bottom.
    struct Cursor {
        int side = 0;
        std::size_t page = 0;
        int x = 0, y = 0, rowHeight = 0;

        [[nodiscard]] Entry take(PixelSize size);
    };
    using Key = std::pair<std::uint64_t, int>;

    [[nodiscard]] static Key keyOf(const Picture& picture) { return {picture.texture->serial, picture.level}; }
    /// False if one of them would need another page.
    [[nodiscard]] bool append(std::span<const Picture> pictures);
    /// Starts afresh with these alone, on pages that also have room for what was drawn lately.
    [[nodiscard]] Status repack(std::span<const Picture> pictures);
    [[nodiscard]] Status copy(const Picture& picture, const Entry& entry);

    gpu::Device& device_;
    std::map<Key, Entry> entries_;
    std::vector<Page> pages_;
    Cursor cursor_;
    std::uint64_t frame_ = 0;
    gpu::Sampler filter_;
    gpu::Pipeline copying_;
    std::vector<gpu::Bindings> sources_; ///< Kept until their passes have been submitted.
};

} // namespace rondo::render
