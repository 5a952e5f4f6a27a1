#include "survey.hpp"

#include "baking.hpp"
#include "record.hpp"

#include <rondo/core/ascii.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;
using Kind = Survey::Kind;
using Names = std::initializer_list<std::string_view>;

constexpr Names kTexts{".json", ".mjs", ".js", ".drs"};
constexpr Names kPlain{".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".ttf", ".otf", ".ttc", ".baked"};
constexpr Names kModels{".glb", ".gltf", ".obj", ".stl", ".fbx", ".dae", ".3ds", ".3mf", ".ply", ".splat"};
constexpr Names kPictures{".png", ".jpg", ".jpeg", ".webp", ".tga", ".hdr"};
/// How the names of the game's own licences start.
constexpr Names kCredits{"license", "licence", "copying", "notice", "credits", "authors", "ofl"};

constexpr Names kMakersFolders{"tests", "node_modules"};
/// How the names end of what serves only for making the game.
constexpr Names kMakersFiles{".replay",        ".inputs.json",  ".assertions.json", ".saves.json",
                             ".schema.json",   "jsconfig.json", "tsconfig.json",    "package-lock.json",
                             "package.json",   ".d.ts",         "readme.md",        "~",
                             "rondo-frame.png"};

std::string lowerName(const fs::path& path) {
    return lowerCase(path.filename().string());
}

bool endsWithOneOf(const fs::path& path, Names endings) {
    const std::string name = lowerName(path);
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

std::optional<Kind> kindByName(const fs::path& path) {
    if (endsWithOneOf(path, kTexts) || endsWithOneOf(path, kPlain)) return Kind::Plain;
    if (endsWithOneOf(path, kModels)) return Kind::Model;
    if (endsWithOneOf(path, kPictures)) return Kind::Picture;
    const std::string name = lowerName(path);
    if (std::ranges::any_of(kCredits, [&](std::string_view start) { return name.starts_with(start); }))
        return Kind::Plain;
    return std::nullopt;
}

class Surveyor {
public:
    explicit Surveyor(const sim::Simulation& simulation)
        : game_(simulation.game()), shelf_(simulation.shelf()), ownsFolder_(game_.entry().path() == "game.json") {
        survey_.folder = folderOf(game_.files().displayPath(game_.entry().path()));
    }

    Result<Survey> run() && {
        for (const SourceFile* file : game_.files().held()) addText(*file);
        RONDO_TRY(walk({}));
        addWhatWasSought();

        SourceFiles texts(survey_.folder.string());
        for (const std::string& path : found_) {
            if (!endsWithOneOf(path, kTexts) || chosen_.contains(path)) continue;
            if (const Result<const SourceFile*> file = texts.read(path)) addText(**file);
        }
        for (const std::string& path : found_) {
            if (const std::optional<Kind> kind = kindByName(path))
                chosen_.emplace(path, *kind);
            else if (survey_.mentions(fs::path(path).filename()))
                chosen_.emplace(path, Kind::Unknown);
            else if (!chosen_.contains(path))
                survey_.leftOut.push_back(path);
        }
        for (const auto& [path, kind] : chosen_) survey_.files.emplace_back(path, kind);
        std::ranges::stable_sort(survey_.files, {}, &Survey::File::kind);
        return std::move(survey_);
    }

private:
    void addText(const SourceFile& file) {
        // Some are the engine's, or made up by it.
        if (std::error_code error; fs::is_regular_file(survey_.folder / file.path(), error))
            chosen_.emplace(file.path(), Kind::Plain);
        survey_.text += file.text();
    }

    /// What the game has asked for goes with it, even from a folder that is otherwise left out.
    void addWhatWasSought() {
        for (const std::string& file : shelf_.sought()) {
            const fs::path path = fs::absolute(file).lexically_normal().lexically_relative(
                fs::absolute(survey_.folder).lexically_normal());
            std::error_code error;
            if (*path.begin() != ".." && fs::is_regular_file(file, error)) found_.insert(path.string());
        }
    }

    /// A lone module may lie among anything at all, such as a person's photographs.
    [[nodiscard]] bool belongs(const fs::path& path, bool isFolder) const {
        if (path.filename().native().starts_with('.')) return false;
        if (isFolder ? std::ranges::contains(kMakersFolders, path.filename().native())
                     : endsWithOneOf(path, kMakersFiles))
            return false;
        if (std::error_code error; isFolder && fs::exists(survey_.folder / path / ExportRecord::kName, error))
            return false;
        return ownsFolder_ || path.has_parent_path() || survey_.mentions(isFolder ? path / "" : path);
    }

    /// A game cannot read through a link that leaves its folder, and one that leads back up would never end.
    [[nodiscard]] bool mayFollow(const fs::path& link) const {
        std::error_code error;
        const fs::path target = fs::canonical(link, error);
        return !error && *target.lexically_relative(above_.front()).begin() != ".." &&
               !std::ranges::contains(above_, target);
    }

    Status walk(const fs::path& within) {
        std::error_code error, ignored;
        const fs::path folder = survey_.folder / within;
        survey_.folders.push_back(within.string());
        above_.push_back(fs::canonical(folder, ignored));
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            if (++looked_ > Survey::kMostFiles) {
                return fail("export.too-many-files", format("the game's folder has over {} files", Survey::kMostFiles),
                            {}, "give the game a folder of its own");
            }
            const fs::path path = within / entry->path().filename();
            const bool isFolder = entry->is_directory(ignored);
            if (!belongs(path, isFolder) || (entry->is_symlink(ignored) && !mayFollow(entry->path()))) continue;
            if (!isNameable(path))
                survey_.leftOut.push_back(path.string());
            else if (isFolder)
                RONDO_TRY(walk(path));
            else if (entry->is_regular_file(ignored))
                found_.insert(path.string());
        }
        above_.pop_back();
        if (error) return fail("file.unreadable", format("cannot read this folder: {}", error.message()), {within});
        return {};
    }

    /// Whether a game could write this path: it is UTF-8, and has no backslash.
    static bool isNameable(const fs::path& path) {
        return SourceFile::decode({}, path.native()) && resolvePath({}, path.native()).value_or("") == path.native();
    }

    const sim::Game& game_;
    assets::Shelf& shelf_;
    bool ownsFolder_;
    Survey survey_;
    std::set<std::string> found_;
    std::map<std::string, Kind> chosen_;
    std::vector<fs::path> above_; ///< The real paths of the folders that are being walked.
    std::size_t looked_ = 0;
};

} // namespace

Result<Survey> surveyGame(const sim::Simulation& simulation) {
    return Surveyor(simulation).run();
}

} // namespace rondo::cli
