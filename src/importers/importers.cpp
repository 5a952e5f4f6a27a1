#include "parts.hpp"
#include "pictures/texture_bank.hpp"
#include "readers.hpp"
#include "shapes.hpp"

#include <rondo/core/text.hpp>
#include <rondo/importers/importers.hpp>

#include <assimp/version.h>
#include <meshoptimizer.h>

namespace rondo::importers {
namespace {

/// Raise it with any change to this module that bakes some source differently, or caches will hide the change.
constexpr int kRevision = 2;

Status readPicture(Import& import, std::string_view bytes) {
    Result<Picture> picture = decodePicture(import.source().fileName(), bytes, import.supervisor());
    RONDO_TRY(picture);
    import.supervisor().report("textures", 0.5);
    addTexture(import, {picture->size, picture->isHalf ? PixelFormat::Half : PixelFormat::Srgb8},
               std::move(picture->pixels));
    return {};
}

Status readModel(Import& import, std::string_view bytes) {
    const std::string extension = import.source().extension();
    const bool isGltf = bytes.starts_with("glTF") || extension == ".gltf" || extension == ".glb";
    RONDO_TRY(isGltf ? readGltf(import, bytes) : readWithAssimp(import, bytes));
    import.forgetFiles();

    Draft& draft = import.draft;
    if (draft.parts.empty() && draft.clips.empty()) return noTriangles();
    for (std::size_t index = 0; index < draft.outline.nodes.size(); index++) {
        std::string& name = draft.outline.nodes[index].name;
        if (name.empty()) name = format("node{}", index);
    }
    import.supervisor().report("collision shapes", 0.45);
    RONDO_TRY(addShapes(draft));
    optimiseParts(draft, [&](double done) { import.supervisor().report("optimising", 0.6 + 0.35 * done); });
    return {};
}

} // namespace

Result<std::string> bakeHere(const Source& source, Supervisor& supervisor) {
    Import import(source, supervisor);
    supervisor.report("reading", 0);
    Result<std::string_view> bytes = import.read(source.fileName());
    RONDO_TRY(bytes);
    if (bytes->empty()) return malformed("the file is empty");
    if (bytes->starts_with("version https://git-lfs")) {
        return fail("import.malformed", "this is a Git LFS pointer, and not the file that it stands for", {},
                    "fetch that with 'git lfs pull'");
    }
    const auto read = isSplats(source, *bytes)               ? readSplats
                      : isPicture(source.fileName(), *bytes) ? readPicture
                                                             : readModel;
    RONDO_TRY(read(import, *bytes));

    supervisor.report("writing", 0.95);
    std::string baked = writeModel(std::move(import.draft));
    // Whatever nonsense the readers let through is the source's fault, and is better reported now.
    const Status sound = Model::fromBytes(baked).and_then([](const Model& model) { return model.verify(); });
    if (!sound) return malformed(sound.error().message);
    return baked;
}

Result<std::string> bake(const Source& source, const ProgressListener& listener) {
    Result<std::string> baked = isolate([&](Supervisor& supervisor) { return bakeHere(source, supervisor); }, listener);
    if (!baked) baked.error().where.file = source.path;
    return baked;
}

Importer importer() {
    return {bake, format("{} assimp {}.{}.{} meshoptimizer {}", kRevision, aiGetVersionMajor(), aiGetVersionMinor(),
                         aiGetVersionPatch(), MESHOPTIMIZER_VERSION)};
}

} // namespace rondo::importers
