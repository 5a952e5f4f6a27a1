// A small model with one of everything, and a way past a baked file's checksums. The fuzzer uses these too.
#pragma once

#include "../../src/assets/container.hpp"

#include <rondo/assets/draft.hpp>
#include <rondo/assets/pose.hpp>
#include <rondo/core/assert.hpp>
#include <rondo/core/hash.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace rondo::assets {

inline Draft sampleDraft() {
    Draft draft;
    draft.outline = {.nodes = {{.name = "hip", .rest = {.position = {0, 1, 0}}},
                               {.name = "knee", .parent = 0, .rest = {.position = {1, 0, 0}}},
                               {.name = "skin", .mesh = 0, .skin = 0, .weights = {0.25F}}},
                     .bounds = {{0, 0, 0}, {1, 1, 0}},
                     .clips = {{"kick", 2}},
                     .hull = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                     .surface = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}}};
    draft.contents = {.meshes = {{0, 1, {"bulge"}}},
                      .materials = {{.name = "paint", .roughness = 0.5F, .albedoMap = 0}},
                      .textures = {{.size = {4, 2}, .wrapV = Wrap::Mirror}},
                      .skins = {{{0, 1}, {Affine{.origin = {0, -1, 0}}, Affine{.origin = {-1, -1, 0}}}}}};
    draft.parts = {{.vertices = {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}},
                    .indices = {0, 1, 2},
                    .details = {{0, 3, 0}},
                    .influences = {{{0}, {65535}}, {{1}, {65535}}, {{0}, {65535}}},
                    .morphs = {{}, {.position = {0, 0, 2}}, {}}}};
    draft.pixels = {std::vector(32, std::byte{200})};
    addMipmaps(draft.contents.textures[0], draft.pixels[0]);
    draft.clips = {{{{.node = 1, .times = {0, 2}, .values = {1, 0, 0, 3, 0, 0}},
                     {.node = 2, .property = Property::Weights, .times = {0, 2}, .values = {0, 1}}}}};
    draft.provenance = {{{"paint.png", 7}}, {{.code = "import.example", .message = "a warning"}}};
    return draft;
}

/// Makes the checksums agree with whatever the bytes now are.
inline std::string resealed(std::string bytes) {
    Header header;
    if (bytes.size() < sizeof header) return bytes;
    std::memcpy(&header, bytes.data(), sizeof header);
    const std::size_t tableSize = header.chunkCount * sizeof(Chunk);
    if (header.tableOffset > bytes.size() || tableSize > bytes.size() - header.tableOffset) return bytes;
    for (std::size_t at = header.tableOffset; at < header.tableOffset + tableSize; at += sizeof(Chunk)) {
        Chunk chunk;
        std::memcpy(&chunk, &bytes[at], sizeof chunk);
        if (chunk.offset <= bytes.size())
            chunk.checksum = hashText(std::string_view(bytes).substr(chunk.offset, chunk.size));
        std::memcpy(&bytes[at], &chunk, sizeof chunk);
    }
    header.tableChecksum = hashText(std::string_view(bytes).substr(header.tableOffset, tableSize));
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

/// Does with a baked file all that a game would, and trusts every index as a game would.
inline Status useFully(std::string bytes) {
    Result<Model> model = Model::fromBytes(std::move(bytes));
    RONDO_TRY(model);
    const Contents& contents = model->contents();
    Pose pose(model->outline());
    for (std::size_t index = 0; index < model->outline().clips.size(); index++) {
        Result<Clip> clip = model->readClip(index);
        RONDO_TRY(clip);
        const std::array clips{Playing{&*clip, 0.7}, Playing{&*clip, 5}};
        pose.set(std::array{Layer{.clips = clips}, Layer{.clips = clips, .additive = true}});
    }
    Model::Buffer buffer;
    for (const Node& node : model->outline().nodes) {
        if (node.mesh == kNone) continue;
        const Mesh& mesh = contents.meshes.at(node.mesh);
        const std::size_t joints = node.skin == kNone ? SIZE_MAX : pose.joints(contents.skins.at(node.skin)).size();
        for (std::size_t part = mesh.firstPart; part < mesh.firstPart + mesh.partCount; part++) {
            Result<Geometry> geometry = model->readPart(part, buffer);
            RONDO_TRY(geometry);
            RONDO_CHECK(contents.parts.at(part).material < contents.materials.size());
            for (const std::uint32_t index : geometry->indices) RONDO_CHECK(index < geometry->vertices.size());
            for (const Influences& influences : geometry->influences) RONDO_CHECK(influences.joints[0] < joints);
            for (const Detail& detail : geometry->details)
                RONDO_CHECK(std::size_t{detail.firstIndex} + detail.indexCount <= geometry->indices.size());
        }
    }
    for (std::size_t texture = 0; texture < contents.textures.size(); texture++) RONDO_TRY(model->readTexture(texture));
    return model->verify();
}

} // namespace rondo::assets
