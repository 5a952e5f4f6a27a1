#include "records.hpp"

#include <rondo/assets/draft.hpp>
#include <rondo/core/assert.hpp>

namespace rondo::assets {
namespace {

PartInfo catalogue(const Part& part) {
    Geometry geometry{.vertices = part.vertices, .morphs = part.morphs};
    measure(geometry);
    const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    PartInfo info{.material = part.material,
                  .vertexCount = count(part.vertices.size()),
                  .indexCount = count(part.indices.size()),
                  .detailCount = count(part.details.size()),
                  .triangleCount = part.details.empty() ? count(part.indices.size() / 3) : 0,
                  .targetCount = count(part.morphs.size() / std::max<std::size_t>(part.vertices.size(), 1)),
                  .centre = geometry.centre,
                  .radius = geometry.radius,
                  .morphReach = geometry.morphReach};
    for (const Detail& detail : part.details) info.triangleCount = std::max(info.triangleCount, detail.indexCount / 3);
    for (const Influences& influences : part.influences)
        info.jointCount = std::max<std::uint32_t>(info.jointCount, std::ranges::max(influences.joints) + 1);
    return info;
}

template <class T>
std::string recordOf(T& value) {
    std::string bytes;
    writeRecord(value, bytes);
    return bytes;
}

template <class... T>
std::string joined(const std::vector<T>&... arrays) {
    std::string bytes;
    ((bytes += asText(std::as_bytes(std::span(arrays)))), ...);
    return bytes;
}

void addSplats(const Draft& draft, ContainerWriter& writer) {
    const CloudInfo& cloud = draft.contents.cloud;
    RONDO_CHECK(draft.harmonics.size() == cloud.count * cloud.harmonicBytes());
    for (std::size_t run = 0; run < cloud.runCount(); run++) {
        const auto cut = [&](const auto& all, std::size_t each) {
            return asText(std::as_bytes(std::span(all)))
                .substr(run * CloudInfo::kRunLength * each, splatsIn(cloud, run) * each);
        };
        writer.add(kSplatTag, run,
                   std::string(cut(draft.splats, sizeof(Splat))).append(cut(draft.harmonics, cloud.harmonicBytes())));
    }
}

} // namespace

std::string writeModel(Draft draft) {
    RONDO_CHECK(draft.pixels.size() == draft.contents.textures.size());
    draft.contents.parts.clear();
    for (const Part& part : draft.parts) draft.contents.parts.push_back(catalogue(part));
    draft.contents.cloud.count = draft.splats.size();

    ContainerWriter writer;
    writer.add(kOutlineTag, 0, recordOf(draft.outline));
    writer.add(kContentsTag, 0, recordOf(draft.contents));
    writer.add(kProvenanceTag, 0, recordOf(draft.provenance));
    for (std::size_t clip = 0; clip < draft.clips.size(); clip++)
        writer.add(kClipTag, clip, recordOf(draft.clips[clip]));
    for (std::size_t index = 0; index < draft.parts.size(); index++) {
        const Part part = std::move(draft.parts[index]);
        writer.add(kPartTag, index, joined(part.vertices, part.morphs, part.influences, part.indices, part.details));
    }
    addSplats(draft, writer);

    std::vector<Band> bands;
    for (std::uint32_t texture = 0; texture < draft.pixels.size(); texture++) {
        const TextureInfo& info = draft.contents.textures[texture];
        const std::vector<std::byte> pixels = std::move(draft.pixels[texture]);
        RONDO_CHECK(pixels.size() == info.offsetOf(info.levels()));
        std::size_t index = bands.size();
        for (cutIntoBands(info, texture, bands); index < bands.size(); index++) {
            const Band& band = bands[index];
            const std::size_t row = info.bytesPerRow(band.level);
            writer.add(kBandTag, index,
                       asText(pixels).substr(info.offsetOf(band.level) + band.firstRow * row, band.rowCount * row));
        }
    }
    return std::move(writer).finish();
}

} // namespace rondo::assets
