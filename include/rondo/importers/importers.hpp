// Bakes models and pictures from the files that other programs write. See docs/models.md.
//
//     Result<std::string> bytes = importers::bake({.root = "art", .path = "ships/scout.glb"});
//     Result<assets::Model> model = assets::Model::fromBytes(*std::move(bytes));
//
// The work is done in a child process with limits on its memory and time, so no file can crash or hang the caller.
// Errors have codes that start with "import.", "file." or "json.". Warnings are in the model's provenance.
#pragma once

#include <rondo/assets/source.hpp>

namespace rondo::importers {

/// The bytes of a baked file: the same ones for the same source. The listener is called on this thread, many times a
/// second.
[[nodiscard]] Result<std::string> bake(const assets::Source& source, const assets::ProgressListener& listener = {});

/// `bake`, for an `assets::Library`.
[[nodiscard]] assets::Importer importer();

} // namespace rondo::importers
