// Makes the smaller levels of a texture of plain bytes while the rows of its largest arrive.
#pragma once

#include <rondo/render/renderer.hpp>

namespace rondo::render {

class RowMipmaps {
public:
    explicit RowMipmaps(const assets::TextureInfo& info) : info_(info), levels_(info.levels()) {}

    /// Takes the next rows of level 0, and writes the rows of other levels that they complete.
    void add(std::span<const std::byte> rows, Renderer& renderer, const Texture& texture);

private:
    struct Level {
        std::vector<std::byte> waiting; ///< Rows that the next level has yet to use.
        int written = 0;
    };

    assets::TextureInfo info_;
    std::vector<Level> levels_;
};

} // namespace rondo::render
