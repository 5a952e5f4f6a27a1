// Takes a baked model to the GPU, a piece at a time.
#pragma once

#include "row_mipmaps.hpp"

#include <rondo/render/streamed_model.hpp>

namespace rondo::render {

/// What there is of a model so far, by the indices of its contents. What is still to come is null.
struct Arrived {
    std::vector<Mesh> parts;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<std::optional<assets::Clip>> clips;
    Cloud cloud;
};

class ModelStream {
public:
    ModelStream(Renderer& renderer, assets::Model model, bool linear);

    /// Stops at a piece that is damaged, or that the GPU has no room for.
    [[nodiscard]] Status advance(Budget& budget);

    [[nodiscard]] const assets::Model& model() const { return model_; }
    [[nodiscard]] const Arrived& arrived() const { return arrived_; }
    [[nodiscard]] bool complete() const { return next_ == pieces_.size(); }
    [[nodiscard]] double fraction() const;
    [[nodiscard]] std::string_view stage() const;

private:
    struct Piece {
        enum class Kind : std::uint8_t { Clip, Preview, Part, Splats, Band };

        Kind kind;
        std::size_t index; ///< Of a preview, its first band.
        std::size_t bytes;
    };

    /// Whether a texture that was baked as colours is to hold numbers, which need mipmaps of their own.
    [[nodiscard]] bool recasts(std::uint32_t texture) const;
    [[nodiscard]] assets::TextureInfo infoOf(std::uint32_t texture) const;
    void plan();
    [[nodiscard]] Status bring(const Piece& piece);
    [[nodiscard]] Status bringPreview(std::size_t firstBand);
    [[nodiscard]] Status bringSplats(std::size_t run);
    [[nodiscard]] Status bringBand(std::size_t index);
    void publish(std::uint32_t index, Texture texture);

    Renderer* renderer_;
    assets::Model model_;
    bool linear_;
    Arrived arrived_;
    std::vector<Piece> pieces_;
    std::size_t next_ = 0, bytesDone_ = 0, bytesInAll_ = 0;
    assets::Model::Buffer buffer_;
    Texture filling_;
    std::optional<RowMipmaps> mipmaps_; ///< Of `filling_`, if it is recast.
    Budget::Duration perFullPiece_{1};  ///< What `kPieceBytes` have taken lately.
};

} // namespace rondo::render
