#include "packing.hpp"

#include "baking.hpp"
#include "copying.hpp"
#include "escaping.hpp"

#include <rondo/assets/compression.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>
#include <set>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;
using Kind = Survey::Kind;

/// How many files are baked ahead. Each holds a file open until it has been written.
constexpr std::size_t kLookAhead = 4;

class FolderCrate final : public Crate {
public:
    explicit FolderCrate(fs::path into) : into_(std::move(into)) {}

    Status copy(const fs::path& folder, const std::string& path) override {
        return copyFile(fs::absolute(folder / path), into_ / path);
    }
    Status write(const std::string& path, std::string bytes) override {
        return writeFile(into_ / path, assets::compressBaked(std::move(bytes)));
    }
    bool doWithout(const std::string&, const Error&) override { return false; }

private:
    fs::path into_;
};

std::string bakedName(const std::string& path) {
    return path + std::string(assets::Model::kExtension);
}

class Packer {
public:
    Packer(const Survey& survey, const assets::Importer& importer, Crate& crate)
        : survey_(survey), library_({.root = survey.folder.string(), .importer = importer}), crate_(crate) {}

    Result<Packed> run() && {
        for (const Kind kind : {Kind::Plain, Kind::Model, Kind::Picture, Kind::Unknown}) {
            std::vector<std::string> paths;
            for (const Survey::File& file : survey_.files)
                if (file.kind == kind && !isOnlyPartOfModel(file)) paths.push_back(file.path);
            for (std::size_t index = 0; index < paths.size(); index++) {
                if (kind != Kind::Plain)
                    for (const std::string& next : std::span(paths).subspan(index) | std::views::take(kLookAhead))
                        (void)library_.load(next);
                progress_.show(format("packing {}", visibleLine(paths[index])),
                               static_cast<double>(done_++) / static_cast<double>(survey_.files.size()));
                RONDO_TRY(kind == Kind::Plain ? copy(paths[index]) : bake(paths[index], kind));
            }
        }
        for (const std::string& path : survey_.leftOut)
            if (!isPartOfModel(path)) packed_.leftOut.push_back(path);
        return std::move(packed_);
    }

private:
    [[nodiscard]] assets::Source sourceOf(const std::string& path) const { return {survey_.folder.string(), path}; }

    [[nodiscard]] bool isPartOfModel(const std::string& path) const {
        const assets::Source source = sourceOf(path);
        return parts_.contains(source.locate(source.fileName()).value_or(""));
    }

    /// A baked model has its textures in it, and they are most of a game's size.
    [[nodiscard]] bool isOnlyPartOfModel(const Survey::File& file) const {
        if (file.kind == Kind::Plain || file.kind == Kind::Model || !isPartOfModel(file.path)) return false;
        const std::string stem = fs::path(file.path).stem().string();
        // With its quotes, it may be the piece from which a script makes the path.
        return !survey_.mentions(fs::path(file.path).filename()) && !survey_.mentions('"' + stem + '"') &&
               !survey_.mentions('\'' + stem + '\'');
    }

    Status copy(const std::string& path) {
        packed_.copied++;
        return crate_.copy(survey_.folder, path);
    }

    Status bake(const std::string& path, Kind kind) {
        assets::Progress done = library_.load(path).wait();
        library_.forget(path);
        if (!done.model) return kind == Kind::Unknown ? copy(path) : leaveOut(path, *std::move(done.error));
        for (const assets::Provenance::Input& input : done.model->provenance().inputs)
            if (Result<std::string> part = sourceOf(path).locate(input.path)) parts_.insert(*std::move(part));
        packed_.warnings.append_range(done.warnings);

        Result<std::string> bytes = done.model->readBytes();
        RONDO_TRY(bytes);
        packed_.baked++;
        return crate_.write(bakedName(path), *std::move(bytes));
    }

    Status leaveOut(const std::string& path, Error error) {
        if (survey_.mentions(fs::path(path).filename()))
            return crate_.doWithout(bakedName(path), error) ? Status() : std::unexpected(std::move(error));
        error.message += "; it is left out";
        error.severity = Severity::Warning;
        packed_.warnings.push_back(std::move(error));
        return {};
    }

    const Survey& survey_;
    assets::Library library_;
    Crate& crate_;
    Packed packed_;
    std::set<std::string> parts_; ///< The real paths of the textures and buffers that models have read.
    ProgressLine progress_;
    std::size_t done_ = 0;
};

} // namespace

Result<Packed> packGame(const Survey& survey, const assets::Importer& importer, const fs::path& into) {
    FolderCrate crate(into);
    return packGame(survey, importer, crate);
}

Result<Packed> packGame(const Survey& survey, const assets::Importer& importer, Crate& crate) {
    return Packer(survey, importer, crate).run();
}

Result<std::string> readFileIn(const fs::path& folder, const std::string& path) {
    const assets::Source source{folder.string(), path};
    return source.read(source.fileName());
}

} // namespace rondo::cli
