// Times a model of a million triangles: assimp reading its source, Rondo baking it, and the baked file being opened
// and read. It prints one line of JSON, with times in milliseconds.
// Usage: model_bench obj|glb
#include "ground.hpp"
#include "must.hpp"
#include "timing.hpp"

#include <rondo/assets/model.hpp>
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

double typical(int samples, auto work) {
    return medianOf(samples, [&] { return timeIn<std::milli>(work); });
}

} // namespace

int main(int argc, char** argv) {
    const std::string kind = argc == 2 ? argv[1] : "";
    if (kind != "obj" && kind != "glb") stop({.code = "bench.usage", .message = "usage: model_bench obj|glb"});
    const assets::Source source{std::filesystem::temp_directory_path(), format("rondo-bench-{}.{}", getpid(), kind)};
    const std::string sourcePath = source.root + "/" + source.path, bakedPath = sourcePath + ".baked";
    mustWrite(sourcePath, kind == "obj" ? Ground().obj() : Ground().glb());

    std::string bytes;
    const double bake = timeIn<std::milli>([&] { bytes = must(importers::bake(source)); });
    mustWrite(bakedPath, bytes);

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
