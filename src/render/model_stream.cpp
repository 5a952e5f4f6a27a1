#include "model_stream.hpp"

#include "gpu_tools.hpp"
#include "linear.hpp"

#include <utility>

namespace rondo::render {
namespace {

/// A texture's levels of up to this many pixels a side arrive first, so that no part is ever drawn bare.
constexpr int kPreviewSide = 64;
/// However small a piece is, it is expected to take as long as this many bytes.
constexpr std::size_t kLeastBytes = 64 << 10;

int previewLevel(const assets::TextureInfo& info) {
    return std::max(info.levels() - static_cast<int>(std::bit_width<unsigned>(kPreviewSide)), 0);
}

Material withoutMaps(const assets::Material& baked) {
    using enum assets::AlphaMode;
    return {.color = toSrgb(rgb(baked.color), baked.color[3]),
            .metalness = baked.metalness,
            .roughness = baked.roughness,
            .emissive = toSrgb(baked.emissive),
            .emissiveIntensity = baked.emissiveStrength,
            .uvScale = baked.uvScale,
            .uvOffset = baked.uvOffset,
            .normalScale = baked.normalScale,
            .occlusionStrength = baked.occlusionStrength,
            .occlusionUsesSecondUv = baked.occlusionUsesSecondUv,
            .alpha = baked.alphaMode == Mask    ? Alpha::Cutout
                     : baked.alphaMode == Blend ? Alpha::Blend
                                                : Alpha::Ignore,
            .cutoff = baked.alphaCutoff,
            .doubleSided = baked.doubleSided,
            .unlit = baked.unlit};
}

} // namespace

bool Budget::admits(Duration expected) {
    return !std::exchange(used_, true) || spent() + expected <= limit_;
}

ModelStream::ModelStream(Renderer& renderer, assets::Model model, bool linear)
    : renderer_(&renderer), model_(std::move(model)), linear_(linear) {
    const assets::Contents& contents = model_.contents();
    arrived_.parts.resize(contents.parts.size());
    arrived_.textures.resize(contents.textures.size());
    arrived_.clips.resize(model_.outline().clips.size());
    for (const assets::Material& material : contents.materials) arrived_.materials.push_back(withoutMaps(material));
    plan();
}

bool ModelStream::recasts(std::uint32_t texture) const {
    return linear_ && model_.contents().textures[texture].format == assets::PixelFormat::Srgb8;
}

assets::TextureInfo ModelStream::infoOf(std::uint32_t texture) const {
    assets::TextureInfo info = model_.contents().textures[texture];
    if (recasts(texture)) info.format = assets::PixelFormat::Linear8;
    return info;
}

void ModelStream::plan() {
    using enum Piece::Kind;
    const auto add = [this](Piece::Kind kind, std::size_t index, std::size_t bytes) {
        pieces_.push_back({kind, index, std::max(bytes, kLeastBytes)});
        bytesInAll_ += pieces_.back().bytes;
    };
    const assets::Contents& contents = model_.contents();
    const std::span<const assets::Band> bands = model_.bands();

    for (std::size_t clip = 0; clip < arrived_.clips.size(); clip++) add(Clip, clip, assets::kPieceBytes / 4);
    for (std::size_t band = 0; band < bands.size(); band++)
        if (band == 0 || bands[band].texture != bands[band - 1].texture) add(Preview, band, 0);
    for (std::size_t part = 0; part < contents.parts.size(); part++) add(Part, part, contents.parts[part].bytes());
    for (std::size_t run = 0; run < contents.cloud.runCount(); run++)
        add(Splats, run, assets::CloudInfo::kRunLength * (sizeof(assets::Splat) + contents.cloud.harmonicBytes()));
    for (std::size_t band = 0; band < bands.size(); band++) {
        const assets::TextureInfo& info = contents.textures[bands[band].texture];
        if (recasts(bands[band].texture) ? bands[band].level == 0 : previewLevel(info) > 0)
            add(Band, band, bands[band].rowCount * info.bytesPerRow(bands[band].level));
    }
}

Status ModelStream::advance(Budget& budget) {
    for (; !complete(); next_++) {
        const Piece& piece = pieces_[next_];
        const double size = static_cast<double>(piece.bytes) / assets::kPieceBytes;
        if (!budget.admits(perFullPiece_ * size)) return {};
        const Budget::Duration start = budget.spent();
        RONDO_TRY(bring(piece));
        bytesDone_ += piece.bytes;
        // A small piece says little about the next large one.
        perFullPiece_ += ((budget.spent() - start) / size - perFullPiece_) * std::min(size, 0.5);
    }
    buffer_ = assets::Model::Buffer();
    return {};
}

double ModelStream::fraction() const {
    return complete() ? 1 : static_cast<double>(bytesDone_) / static_cast<double>(bytesInAll_);
}

std::string_view ModelStream::stage() const {
    constexpr std::string_view kStages[] = {"clips", "textures", "parts", "splats", "textures"};
    return complete() ? "" : kStages[std::to_underlying(pieces_[next_].kind)];
}

Status ModelStream::bring(const Piece& piece) {
    switch (piece.kind) {
    case Piece::Kind::Clip:
        return model_.readClip(piece.index).transform([&](assets::Clip clip) {
            arrived_.clips[piece.index] = std::move(clip);
        });
    case Piece::Kind::Preview: return bringPreview(piece.index);
    case Piece::Kind::Splats: return bringSplats(piece.index);
    case Piece::Kind::Band: return bringBand(piece.index);
    case Piece::Kind::Part: break;
    }
    const Result<assets::Geometry> geometry = model_.readPart(piece.index, buffer_);
    RONDO_TRY(geometry);
    return keep(arrived_.parts[piece.index], renderer_->createMesh(*geometry));
}

Status ModelStream::bringPreview(std::size_t firstBand) {
    const std::span<const assets::Band> bands = model_.bands();
    const std::uint32_t texture = bands[firstBand].texture;
    assets::TextureInfo info = infoOf(texture);
    const int largest = previewLevel(info);
    info.size = info.sizeOf(largest);
    Result<Texture> preview = renderer_->createBlankTexture(info);
    RONDO_TRY(preview);
    for (std::size_t index = firstBand; index < bands.size(); index++) {
        const assets::Band& band = bands[index];
        if (band.texture != texture || band.level < largest) break;
        const Result<std::span<const std::byte>> rows = model_.readBand(index, buffer_);
        RONDO_TRY(rows);
        renderer_->writeRows(*preview, band.level - largest, band.firstRow, *rows);
    }
    publish(texture, std::move(*preview));
    return {};
}

Status ModelStream::bringSplats(std::size_t run) {
    const Result<assets::SplatRun> splats = model_.readSplats(run, buffer_);
    RONDO_TRY(splats);
    if (!arrived_.cloud) RONDO_TRY(keep(arrived_.cloud, renderer_->createBlankCloud(model_.contents().cloud)));
    renderer_->append(arrived_.cloud, *splats);
    return {};
}

Status ModelStream::bringBand(std::size_t index) {
    const assets::Band& band = model_.bands()[index];
    const assets::TextureInfo info = infoOf(band.texture);
    const Result<std::span<const std::byte>> rows = model_.readBand(index, buffer_);
    RONDO_TRY(rows);
    if (!filling_) RONDO_TRY(keep(filling_, renderer_->createBlankTexture(info)));
    renderer_->writeRows(filling_, band.level, band.firstRow, *rows);
    if (recasts(band.texture)) {
        if (!mipmaps_) mipmaps_.emplace(info);
        mipmaps_->add(*rows, *renderer_, filling_);
    }
    if (band.level == 0 && band.firstRow + band.rowCount == info.size.height) {
        publish(band.texture, std::exchange(filling_, nullptr));
        mipmaps_.reset();
    }
    return {};
}

void ModelStream::publish(std::uint32_t index, Texture texture) {
    for (std::size_t which = 0; which < arrived_.materials.size(); which++) {
        const assets::Material& baked = model_.contents().materials[which];
        Material& material = arrived_.materials[which];
        if (baked.albedoMap == index) material.albedoMap = texture;
        if (baked.normalMap == index) material.normalMap = texture;
        if (baked.ormMap == index) material.ormMap = texture;
        if (baked.emissiveMap == index) material.emissiveMap = texture;
    }
    arrived_.textures[index] = std::move(texture);
}

} // namespace rondo::render
