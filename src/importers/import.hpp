// One import: the files that it may read, and the draft that it builds.
#pragma once

#include "isolation.hpp"

#include <rondo/assets/draft.hpp>

#include <map>

namespace rondo::importers {

using namespace assets; // NOLINT(google-build-using-namespace): this module exists to fill in those types

class Import {
public:
    Import(Source source, Supervisor& supervisor) : source_(std::move(source)), supervisor_(supervisor) {}

    /// A reader fills in the nodes, materials, skins and clips, and adds one part for each mesh and material.
    Draft draft;

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] Supervisor& supervisor() const { return supervisor_; }

    /// The bytes last until `forgetFiles`. Each file, found or not, goes in the draft's provenance.
    [[nodiscard]] Result<std::string_view> read(std::string_view name);
    /// If it is not where it is said to be, which is often its author's disk, this looks beside the model too.
    [[nodiscard]] Result<std::string_view> readNearby(std::string_view name);
    void forgetFiles() { files_.clear(); }

    /// Repeats are dropped.
    void warn(std::string code, std::string message, std::string hint = {});
    /// Makes a mesh of the parts that were added since the last one.
    std::uint32_t closeMesh(std::vector<std::string> targets);
    /// With a name of its own, and starting from its first key if that is before zero.
    void addClip(std::string_view name, Clip clip);

private:
    Source source_;
    Supervisor& supervisor_;
    std::map<std::string, Result<std::string>, std::less<>> files_;
};

[[nodiscard]] std::unexpected<Error> malformed(std::string message, SourceLocation where = {});
[[nodiscard]] std::unexpected<Error> noTriangles();

/// Text that is not UTF-8 is taken for Latin-1.
[[nodiscard]] std::string toUtf8(std::string_view text);

/// Shear is lost.
[[nodiscard]] Transform decompose(const Affine& matrix);

} // namespace rondo::importers
