// Glyphs on the GPU, in rows on a few pages. When all are full, the page that has gone unused for longest is wiped.
#pragma once

#include "face.hpp"

#include <rondo/ui/painter.hpp>

#include <span>
#include <unordered_map>

namespace rondo::ui {

class Atlas {
public:
    static constexpr int kSide = Painter::kPageSize;
    /// This place is opaque white on every page, so that panels need no change of texture.
    static constexpr float kWhite = 1.0F / kSide;

    struct Entry {
        int page = 0;
        int x = 0, y = 0, width = 0, height = 0;
        int left = 0, top = 0; ///< As in `GlyphBitmap`.
    };

    explicit Atlas(render::Renderer& renderer) : renderer_(renderer) {}

    void beginFrame() { frame_++; }
    /// Null if this frame has filled every page. It stays as it is for the frame.
    [[nodiscard]] const Entry* find(Face& face, const GlyphForm& form);
    /// Sends new glyphs to the GPU.
    void flush();

    [[nodiscard]] const render::Texture& texture(int page) const { return pages_[page].texture; }
    /// Of the last glyph found, or null.
    [[nodiscard]] const render::Texture& recent() const;
    [[nodiscard]] std::size_t pageCount() const { return pages_.size(); }

private:
    struct Key {
        std::uint64_t face;
        GlyphForm form;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    struct Row {
        int top, height, filled;
    };
    struct Page {
        render::Texture texture;
        std::vector<std::uint8_t> coverage;
        std::vector<Row> rows;
        int dirtyTop = kSide, dirtyBottom = 0;
        std::uint64_t lastUsed = 0;

        void wipe();
        /// Sets the entry's `x` and `y`, if there is room.
        [[nodiscard]] bool reserve(Entry& entry);
        void write(const Entry& entry, std::span<const std::uint8_t> pixels);
    };

    [[nodiscard]] bool place(Entry& entry);

    render::Renderer& renderer_;
    std::vector<Page> pages_;
    std::unordered_map<Key, Entry, KeyHash> entries_;
    std::uint64_t frame_ = 1, fullAt_ = 0;
    int recent_ = 0;
    GlyphBitmap bitmap_;
    std::vector<std::array<std::uint8_t, 4>> texels_;
};

} // namespace rondo::ui
