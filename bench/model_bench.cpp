// Times a model of a million triangles: assimp reading its source, Rondo baking it, and the baked file being opened
// and read. It prints one line of JSON, with times in milliseconds.
// Usage: model_bench obj|glb
#include "must.hpp"
#include "timing.hpp"

#include <rondo/assets/model.hpp>
#include <rondo/core/files.hpp>
#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>
#include <rondo/importers/importers.hpp>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <filesystem>
#include <unistd.h>

namespace {

using namespace rondo;

constexpr std::uint32_t kColumns = 1000, kRows = 500, kVertices = (kColumns + 1) * (kRows + 1);

/// Rolling ground.
struct Ground {
    std::vector<std::array<float, 8>> vertices; ///< Position, normal and coordinates.
    std::vector<std::uint32_t> indices;

    Ground() {
        for (std::uint32_t index = 0; index < kVertices; index++) {
            const std::uint32_t column = index % (kColumns + 1), row = index / (kColumns + 1);
            const libm::SinCos x = libm::sinCos(column / 20.0), z = libm::sinCos(row / 30.0);
            const Vec3 up = normalized(Vec3{-x.cos * z.sin / 2, 1, -x.sin * z.cos / 3});
            std::ranges::copy(std::array{column / 10.0, x.sin * z.sin, row / 10.0, up.x, up.y, up.z,
                                         1.0 * column / kColumns, 1.0 * row / kRows},
                              vertices.emplace_back().begin());
            if (column == kColumns || row == kRows) continue;
            for (const std::uint32_t step : {0U, kColumns + 1, 1U, 1U, kColumns + 1, kColumns + 2})
                indices.push_back(index + step);
        }
    }

    [[nodiscard]] std::string obj() const {
        std::string text;
        for (const auto& [x, y, z, nx, ny, nz, u, v] : vertices)
            text += format("v {:.5f} {:.5f} {:.5f}\nvn {:.4f} {:.4f} {:.4f}\nvt {:.4f} {:.4f}\n", x, y, z, nx, ny, nz,
                           u, v);
        for (std::size_t i = 0; i < indices.size(); i += 3)
            text += format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", indices[i] + 1, indices[i + 1] + 1,
                           indices[i + 2] + 1);
        return text;
    }

    [[nodiscard]] std::string glb() const {
        const std::string first = bytesOf(vertices), second = bytesOf(indices);
        std::string json = format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}],
            "nodes": [{{"mesh": 0}}], "buffers": [{{"byteLength": {4}}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}}, "indices": 3}}]}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {2}, "byteStride": 32}},
                            {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {0}, "type": "VEC3"}},
                          {{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": {0}, "type": "VEC3"}},
                          {{"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": {0}, "type": "VEC2"}},
                          {{"bufferView": 1, "componentType": 5125, "count": {1}, "type": "SCALAR"}}]}})",
                                  kVertices, indices.size(), first.size(), second.size(), first.size() + second.size());
        json.append(-json.size() % 4, ' ');
        const auto word = [](std::size_t value) { return bytesOf(std::vector{static_cast<std::uint32_t>(value)}); };
        const std::string chunks = word(json.size()) + "JSON" + json + word(first.size() + second.size()) +
                                   std::string("BIN", 4) + first + second;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    template <class T>
    static std::string bytesOf(const std::vector<T>& items) {
        return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
    }
};

double typical(int samples, auto work) {
    return medianOf(samples, [&] { return timeIn<std::milli>(work); });
}

void write(const std::string& path, std::string_view bytes) {
    if (const std::error_code error = replaceFile(path, bytes)) stop({"bench.write", error.message(), {path}});
}

} // namespace

int main(int argc, char** argv) {
    const std::string kind = argc == 2 ? argv[1] : "";
    if (kind != "obj" && kind != "glb") stop({.code = "bench.usage", .message = "usage: model_bench obj|glb"});
    const assets::Source source{std::filesystem::temp_directory_path(), format("rondo-bench-{}.{}", getpid(), kind)};
    const std::string sourcePath = source.root + "/" + source.path, bakedPath = sourcePath + ".baked";
    write(sourcePath, kind == "obj" ? Ground().obj() : Ground().glb());

    std::string bytes;
    const double bake = timeIn<std::milli>([&] { bytes = must(importers::bake(source)); });
    write(bakedPath, bytes);

    // The least that a program must do to draw the source: no levels of detail, collision shapes or ordering.
    std::size_t theirTriangles = 0, ourTriangles = 0;
    const double assimp = typical(3, [&] {
        Assimp::Importer importer;
        const aiScene* scene = importer.ReadFile(sourcePath, aiProcess_Triangulate);
        theirTriangles = scene ? scene->mMeshes[0]->mNumFaces : 0;
    });

    const double open = typical(9, [&] { must(assets::Model::open(bakedPath)); });
    assets::Model::Buffer buffer;
    const double ready = typical(9, [&] {
        const assets::Model model = must(assets::Model::open(bakedPath));
        ourTriangles = 0;
        for (std::size_t part = 0; part < model.contents().parts.size(); part++)
            ourTriangles += must(model.readPart(part, buffer)).details[0].indexCount / 3;
    });
    const assets::Model model = must(assets::Model::open(bakedPath));
    double slowestPart = 0;
    for (std::size_t part = 0; part < model.contents().parts.size(); part++)
        slowestPart = std::max(slowestPart, typical(5, [&] { must(model.readPart(part, buffer)); }));

    std::filesystem::remove(sourcePath);
    std::filesystem::remove(bakedPath);
    std::puts(format(R"({{"median": {}, "open": {}, "slowestPart": {}, "bake": {}, "assimp": {}, "triangles": {}, )"
                     R"("assimpTriangles": {}, "parts": {}, "bytes": {}}})",
                     ready, open, slowestPart, bake, assimp, ourTriangles, theirTriangles,
                     model.contents().parts.size(), bytes.size())
                  .c_str());
}
