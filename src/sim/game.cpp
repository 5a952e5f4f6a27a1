#include "entity_checks.hpp"
#include "json_access.hpp"
#include "scene_bases.hpp"
#include "schema.hpp"
#include "screen_reader.hpp"
#include "tile_rows.hpp"

#include <rondo/assets/model.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/game.hpp>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace rondo::sim {
namespace {

namespace fs = std::filesystem;

bool hasExtension(std::string_view path, std::string_view lowerCase) {
    const auto same = [](char a, char b) { return (a | 0x20) == b; };
    return path.size() >= lowerCase.size() &&
           std::ranges::equal(path.substr(path.size() - lowerCase.size()), lowerCase, same);
}

bool namesModule(std::string_view path) {
    return hasExtension(path, ".mjs") || hasExtension(path, ".js");
}

/// Makes the `clips` of an `animator3d` an object. In a list, or as the only one, a clip goes by its own name.
void spellOutClips(Json& animator) {
    if (!animator.find("clips")) {
        Json only{.kind = Json::Kind::Array, .offset = animator.offset};
        if (const Json* first = animator.find("initialClip")) only.items.push_back(*first);
        animator.members.push_back({"clips", animator.offset, 1, std::move(only)});
    }
    Json& clips = *memberOf(animator, "clips");
    clips.kind = Json::Kind::Object;
    for (const Json& name : std::exchange(clips.items, {}))
        if (!clips.find(name.text)) clips.members.push_back({name.text, name.offset, name.size, name});
}

void spellOutClipsOfAll(Json& document) {
    const auto spellOut = [](Json& owner) {
        if (Json* entities = memberOf(owner, "entities"))
            for (Json& entity : entities->items)
                if (Json* animator = memberOf(entity, "animator3d")) spellOutClips(*animator);
    };
    for (Json& scene : memberOf(document, "scenes")->items) spellOut(scene);
    if (Json* prefabs = memberOf(document, "prefabs"))
        for (JsonMember& prefab : prefabs->members) spellOut(prefab.value);
}

} // namespace

Game::Game(const std::string& path, Diagnostics& diagnostics) {
    std::error_code error;
    const bool isFolder = fs::is_directory(path, error);
    if (!isFolder && !namesModule(path) && !hasExtension(path, ".json")) {
        diagnostics.error(fs::exists(path, error) ? "game.not-a-game" : "file.missing",
                          format("there is no game at {}", quote(path)), {},
                          "a game is a folder with a game.json, a game.json, or one .mjs file");
        return;
    }
    // What a linked module imports lies beside the module, not beside the link.
    const bool isLinkedModule = namesModule(path) && fs::is_symlink(path, error) && fs::exists(path, error);
    const fs::path file = isLinkedModule ? fs::canonical(path, error) : fs::path(path);
    files_ = SourceFiles(isFolder ? path : file.parent_path().string());
    entry_ = isFolder ? "game.json" : file.filename().string();
    read(diagnostics);
}

Game::Game(SourceFiles files, std::string entry, Diagnostics& diagnostics)
    : files_(std::move(files)), entry_(std::move(entry)) {
    read(diagnostics);
}

Game::Game(SourceFiles files, const Game& previous, Diagnostics& diagnostics)
    : files_(std::move(files)), entry_(previous.entry_) {
    read(diagnostics, &previous);
}

bool Game::isLoneModule() const {
    return namesModule(entry_);
}

void Game::read(Diagnostics& diagnostics, const Game* previous) {
    Result<const SourceFile*> file = files_.read(entry_);
    if (!file) {
        if (file.error().where.file.empty()) file.error().where.file = entry_;
        return diagnostics.add(file.error());
    }
    entry_ = (*file)->path();
    if (previous && (isLoneModule() || (*file)->text() == previous->entry().text())) {
        document_ = previous->document_;
        wrapperName_ = previous->wrapperName_;
        entryScene_ = previous->entryScene_;
        readInputNames();
        valid_ = true;
        return;
    }
    Result<Json> document = isLoneModule() ? parseJson(R"({"scenes": [{"id": "main"}]})") : parseJson(**file);
    if (!document) return diagnostics.add(document.error());
    adopt(std::move(*document));

    // A newer file may be wrong by this schema in many ways, and only this one helps.
    if (const Json& version = child(*document_, "format"); version.number > kFormat) {
        return diagnostics.error(
            "game.newer-format",
            format("this game is in format {}, and this Rondo reads format {}", version.text, kFormat), locate(version),
            "use a newer Rondo");
    }
    const std::size_t errorsBefore = diagnostics.errorCount();
    if (!validate(*document_, "game.schema.json", "the game", entry(), diagnostics)) return;
    Json& own = *std::const_pointer_cast<Json>(document_); // No other version shares it yet.
    spellOutBases(own, entry(), diagnostics);
    if (diagnostics.errorCount() > errorsBefore) return;
    spellOutClipsOfAll(own);
    placeFromRows(own, entry(), diagnostics);
    checkScenes(diagnostics);
    if (!previous) checkAssets(diagnostics);
    checkEntities(*this, diagnostics);
    readInputNames();
    if (diagnostics.errorCount() == errorsBefore) checkWidgetTrees(*this, diagnostics);
    valid_ = diagnostics.errorCount() == errorsBefore;
}

void Game::adopt(Json document) {
    const auto inner = std::ranges::find(document.members, "document", &JsonMember::key);
    const bool isWrapped = inner != document.members.end() && !document.find("scenes");
    if (isWrapped) wrapperName_ = child(document, "name").text;
    document_ = std::make_shared<Json>(std::move(isWrapped ? inner->value : document));
}

void Game::readInputNames() {
    const auto names = [this](std::string_view key) -> Names {
        const Json* list = document_->find(key);
        if (!list) return std::nullopt;
        std::vector<std::string> found(list->items.size());
        std::ranges::transform(list->items, found.begin(), &Json::text);
        return found;
    };
    inputActions_ = names("inputActions");
    inputAxes_ = names("inputAxes");
    if (!inputAxes_ && inputActions_ && isFromNodeTool() && !is2d())
        inputAxes_ = std::vector<std::string>{"moveX", "moveZ"};
}

std::optional<std::size_t> Game::findScene(std::string_view id) const {
    const auto found =
        std::ranges::find(scenes(), id, [](const Json& scene) -> auto& { return child(scene, "id").text; });
    return found == scenes().end() ? std::nullopt : std::optional<std::size_t>(found - scenes().begin());
}

void Game::checkScenes(Diagnostics& diagnostics) {
    std::vector<std::string_view> ids;
    for (const Json& scene : scenes()) {
        const Json& id = child(scene, "id");
        if (std::ranges::contains(ids, id.text))
            diagnostics.error("game.duplicate-id", format("two scenes have the id {}", quote(id.text)), locate(id));
        ids.emplace_back(id.text);
    }
    const Json* wanted = document_->find("entrySceneId");
    if (!wanted) return;
    entryScene_ = std::ranges::find(ids, wanted->text) - ids.begin();
    if (entryScene_ == ids.size()) {
        diagnostics.error("game.unknown-scene", format("there is no scene {}", quote(wanted->text)), locate(*wanted),
                          suggestWord(wanted->text, ids));
    }
}

void Game::checkAssets(Diagnostics& diagnostics) const {
    const bool onDisk = files_.hasFolder();
    const auto isOnDisk = [&](const std::string& path) {
        std::error_code error;
        const std::string file = files_.displayPath(path); // An exported game has only the baked one.
        return fs::is_regular_file(file, error) ||
               fs::is_regular_file(file + std::string(assets::Model::kExtension), error);
    };
    for (const JsonMember& asset : child(*document_, "assets").members) {
        if (asset.value.kind != Json::Kind::String) continue;
        Result<std::string> path = resolvePath({}, asset.value.text);
        std::error_code error;
        // A symbolic link can lead out of the folder even though the path stays inside it.
        if (path && onDisk && fs::exists(files_.displayPath(*path), error))
            path = resolvePath({}, fs::relative(files_.displayPath(*path), files_.displayPath("."), error).string());
        if (!path) {
            diagnostics.error(path.error().code, path.error().message, locate(asset.value), path.error().hint);
        } else if (!files_.find(*path) && !(onDisk && isOnDisk(*path))) {
            diagnostics.error("file.missing", format("cannot find the file {}", quote(*path)), locate(asset.value));
        }
    }
}

std::string Game::title() const {
    if (const Json* name = document_->find("name")) return name->text;
    if (!wrapperName_.empty()) return wrapperName_;
    std::error_code error;
    const fs::path path = fs::absolute(files_.displayPath(entry_), error).lexically_normal();
    return (entry_ == "game.json" ? path.parent_path().filename() : path.stem()).string();
}

std::size_t Game::players() const {
    return numberAt<std::size_t>(*document_, "players").value_or(1);
}

bool Game::is2d() const {
    const double version = child(*document_, "schemaVersion").number;
    return child(*document_, "dimension").text == "2d" || version == 1 || version == 2 || version == 4;
}

} // namespace rondo::sim
