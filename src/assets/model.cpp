#include "records.hpp"
#include "soundness.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

namespace rondo::assets {
namespace {

template <class T>
Status readChunk(const Container& container, Tag tag, std::size_t item, T& record) {
    Model::Buffer buffer;
    Result<std::span<const std::byte>> bytes = container.read(tag, item, buffer);
    RONDO_TRY(bytes);
    if (readRecord(record, *bytes) && bytes->empty()) return {};
    return container.damaged(format("chunk {} {} is malformed", std::string_view(tag), item));
}

template <class T>
std::span<const T> take(std::span<const std::byte>& bytes, std::size_t count) {
    const std::span items(reinterpret_cast<const T*>(bytes.data()), count);
    bytes = bytes.subspan(items.size_bytes());
    return items;
}

} // namespace

std::uint64_t PartInfo::bytes() const {
    const std::uint64_t perVertex =
        sizeof(Vertex) + (jointCount > 0 ? sizeof(Influences) : 0) + std::uint64_t{targetCount} * sizeof(MorphDelta);
    return vertexCount * perVertex + std::uint64_t{indexCount} * 4 + std::uint64_t{detailCount} * sizeof(Detail);
}

void cutIntoBands(const TextureInfo& info, std::uint32_t texture, std::vector<Band>& bands) {
    for (int level = info.levels() - 1; level >= 0; level--) {
        const int height = info.sizeOf(level).height, rows = static_cast<int>(kPieceBytes / info.bytesPerRow(level));
        for (int row = 0; row < height; row += rows)
            bands.push_back({texture, level, row, std::min(rows, height - row)});
    }
}

struct Model::Data {
    Container container;
    Outline outline;
    Contents contents;
    Provenance provenance;
    std::vector<Band> bands;

    static Result<Model> load(Container container) {
        auto data = std::make_shared<Data>(std::move(container));
        RONDO_TRY(readChunk(data->container, kOutlineTag, 0, data->outline));
        RONDO_TRY(readChunk(data->container, kContentsTag, 0, data->contents));
        RONDO_TRY(readChunk(data->container, kProvenanceTag, 0, data->provenance));
        for (Error& warning : data->provenance.warnings) warning.severity = Severity::Warning;
        if (const char* fault = findFault(data->outline, data->contents)) return data->container.damaged(fault);
        if (!data->findPieces()) return data->container.damaged("a chunk is missing, or has the wrong size");
        return Model(std::move(data));
    }

    /// Whoever makes room for a part or a texture by the catalogue can count on the file's being that large.
    bool findPieces() {
        const auto holds = [&](Tag tag, std::size_t item, std::uint64_t size) {
            const Chunk* chunk = container.find(tag, item);
            return chunk && chunk->size == size;
        };
        for (std::size_t part = 0; part < contents.parts.size(); part++)
            if (!holds(kPartTag, part, contents.parts[part].bytes())) return false;
        const CloudInfo& cloud = contents.cloud;
        for (std::size_t run = 0; run < cloud.runCount(); run++)
            if (!holds(kSplatTag, run, splatsIn(cloud, run) * (sizeof(Splat) + cloud.harmonicBytes()))) return false;
        for (std::uint32_t texture = 0; texture < contents.textures.size(); texture++) {
            const TextureInfo& info = contents.textures[texture];
            std::size_t band = bands.size();
            for (cutIntoBands(info, texture, bands); band < bands.size(); band++)
                if (!holds(kBandTag, band, bands[band].rowCount * info.bytesPerRow(bands[band].level))) return false;
        }
        return true;
    }
};

Result<Model> Model::open(const std::string& path, std::string name) {
    if (name.empty()) name = path;
    return Container::open(path, std::move(name)).and_then(Data::load);
}

Result<Model> Model::fromBytes(std::string bytes, std::string name) {
    return Container::fromBytes(std::move(bytes), std::move(name)).and_then(Data::load);
}

const Outline& Model::outline() const {
    return data_->outline;
}

std::uint64_t Model::outlineDigest() const {
    return data_->container.find(kOutlineTag)->checksum;
}

Result<std::string> Model::readBytes() const {
    return data_->container.readAll();
}

std::uint64_t Model::digest() const {
    return data_->container.digest();
}

const Contents& Model::contents() const {
    return data_->contents;
}

const Provenance& Model::provenance() const {
    return data_->provenance;
}

std::span<const Band> Model::bands() const {
    return data_->bands;
}

Result<Geometry> Model::readPart(std::size_t part, Buffer& buffer) const {
    RONDO_CHECK(part < contents().parts.size());
    const PartInfo& info = contents().parts[part];
    Result<std::span<const std::byte>> bytes = data_->container.read(kPartTag, part, buffer);
    RONDO_TRY(bytes);
    Geometry geometry{.centre = info.centre, .radius = info.radius, .morphReach = info.morphReach};
    geometry.vertices = take<Vertex>(*bytes, info.vertexCount);
    geometry.morphs = take<MorphDelta>(*bytes, std::size_t{info.vertexCount} * info.targetCount);
    geometry.influences = take<Influences>(*bytes, info.jointCount > 0 ? info.vertexCount : 0);
    geometry.indices = take<std::uint32_t>(*bytes, info.indexCount);
    geometry.details = take<Detail>(*bytes, info.detailCount);
    if (const char* fault = findFault(geometry, info)) return data_->container.damaged(fault);
    return geometry;
}

Result<std::span<const std::byte>> Model::readBand(std::size_t band, Buffer& buffer) const {
    RONDO_CHECK(band < bands().size());
    return data_->container.read(kBandTag, band, buffer);
}

Result<SplatRun> Model::readSplats(std::size_t run, Buffer& buffer) const {
    const CloudInfo& cloud = contents().cloud;
    RONDO_CHECK(run < cloud.runCount());
    Result<std::span<const std::byte>> bytes = data_->container.read(kSplatTag, run, buffer);
    RONDO_TRY(bytes);
    const std::span splats = take<Splat>(*bytes, splatsIn(cloud, run));
    if (const char* fault = findFault(splats)) return data_->container.damaged(fault);
    return SplatRun{splats, take<std::int8_t>(*bytes, splats.size() * cloud.harmonicBytes())};
}

Result<std::vector<std::byte>> Model::readTexture(std::size_t texture) const {
    RONDO_CHECK(texture < contents().textures.size());
    const TextureInfo& info = contents().textures[texture];
    std::vector<std::byte> pixels(info.offsetOf(info.levels()));
    Buffer buffer;
    for (const Band& band : std::ranges::equal_range(bands(), texture, {}, &Band::texture)) {
        Result<std::span<const std::byte>> rows = readBand(&band - bands().data(), buffer);
        RONDO_TRY(rows);
        std::ranges::copy(*rows, &pixels[info.offsetOf(band.level) + band.firstRow * info.bytesPerRow(band.level)]);
    }
    return pixels;
}

Result<Clip> Model::readClip(std::size_t clip) const {
    RONDO_CHECK(clip < outline().clips.size());
    Clip keys;
    RONDO_TRY(readChunk(data_->container, kClipTag, clip, keys));
    if (const char* fault = findFault(keys, outline())) return data_->container.damaged(fault);
    return keys;
}

Status Model::verify() const {
    Buffer buffer;
    for (std::size_t part = 0; part < contents().parts.size(); part++) RONDO_TRY(readPart(part, buffer));
    for (std::size_t band = 0; band < bands().size(); band++) RONDO_TRY(readBand(band, buffer));
    for (std::size_t run = 0; run < contents().cloud.runCount(); run++) RONDO_TRY(readSplats(run, buffer));
    for (std::size_t clip = 0; clip < outline().clips.size(); clip++) RONDO_TRY(readClip(clip));
    return {};
}

} // namespace rondo::assets
