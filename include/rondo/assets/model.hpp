// A baked model, or a baked picture: a model with one texture and no nodes. See docs/baked-format.md.
//
// Opening one reads only its outline and its catalogue. The rest is read, and checked, a piece at a time:
//
//     Result<Model> model = Model::open("ship.baked");
//     Model::Buffer buffer;
//     for (std::size_t part = 0; part < model->contents().parts.size(); part++)
//         if (const Result<Geometry> geometry = model->readPart(part, buffer)) upload(*geometry);
//
// Whatever the file holds, what comes out is safe to use: each index is in range, and each number is finite. Any
// number of threads may read one model, each with its own buffer. Errors have codes that start with "baked.".
#pragma once

#include <rondo/assets/clip.hpp>
#include <rondo/assets/contents.hpp>
#include <rondo/assets/geometry.hpp>
#include <rondo/core/error.hpp>

#include <memory>

namespace rondo::assets {

/// How a model came to be baked.
struct Provenance {
    /// A file that the importer looked for.
    struct Input {
        std::string path;         ///< Relative to the source's folder.
        std::uint64_t digest = 0; ///< Zero if it could not be read.
    };

    std::vector<Input> inputs;   ///< Besides the source itself.
    std::vector<Error> warnings; ///< They have no place: each is about the source, wherever that is now.
};

class Model {
public:
    /// Where a piece is read to. Keep it, and reading allocates nothing once it has grown to `kPieceBytes`.
    using Buffer = std::vector<std::byte>;

    static constexpr std::uint32_t kVersion = 1;
    static constexpr std::string_view kExtension = ".baked";

    /// Keeps the file open. Errors name it as `name`, or else as `path`.
    [[nodiscard]] static Result<Model> open(const std::string& path, std::string name = {});
    [[nodiscard]] static Result<Model> fromBytes(std::string bytes, std::string name = {});

    [[nodiscard]] const Outline& outline() const;
    /// Equal for models that the simulation cannot tell apart, whatever their materials and textures.
    [[nodiscard]] std::uint64_t outlineDigest() const;
    /// Of everything in the file.
    [[nodiscard]] std::uint64_t digest() const;
    [[nodiscard]] const Contents& contents() const;
    [[nodiscard]] const Provenance& provenance() const;
    /// All the pixels: texture by texture, from the smallest level to the largest, from the top down.
    [[nodiscard]] std::span<const Band> bands() const;

    /// The result points into `buffer`.
    [[nodiscard]] Result<Geometry> readPart(std::size_t part, Buffer& buffer) const;
    [[nodiscard]] Result<std::span<const std::byte>> readBand(std::size_t band, Buffer& buffer) const;
    /// One of `contents().cloud.runCount()`. The most prominent splats are in the first.
    [[nodiscard]] Result<SplatRun> readSplats(std::size_t run, Buffer& buffer) const;
    /// All its bands at once, laid out as `TextureInfo` says.
    [[nodiscard]] Result<std::vector<std::byte>> readTexture(std::size_t texture) const;
    [[nodiscard]] Result<Clip> readClip(std::size_t clip) const;
    /// Reads and checks every piece.
    [[nodiscard]] Status verify() const;
    /// The whole file, as it is.
    [[nodiscard]] Result<std::string> readBytes() const;

private:
    struct Data;

    explicit Model(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_; ///< Copies share it.
};

} // namespace rondo::assets
