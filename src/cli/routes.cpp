#include "routes.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <ranges>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

struct Part {
    std::string_view ending;
    std::string Route::* path;
};

constexpr std::array kParts{Part{".assertions.json", &Route::assertions}, Part{".inputs.json", &Route::inputs},
                            Part{".replay", &Route::replay}, Part{".saves.json", &Route::saves}};

const Part* partNamed(std::string_view file) {
    const auto found = std::ranges::find_if(kParts, [&](const Part& part) { return file.ends_with(part.ending); });
    return found == kParts.end() ? nullptr : &*found;
}

bool isThere(const fs::path& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

/// The folder of the game whose tests these are, if they are any game's.
std::optional<std::string> gameOfTests(const fs::path& folder) {
    std::error_code error;
    for (fs::path inner = fs::canonical(folder, error); inner.has_relative_path(); inner = inner.parent_path()) {
        if (inner.filename() == "tests" && isThere(inner.parent_path() / "game.json"))
            return fs::proximate(inner.parent_path(), error).generic_string();
        if (isThere(inner / "game.json")) break;
    }
    return std::nullopt;
}

/// Folders are given by their paths from the root.
class Search {
public:
    explicit Search(fs::path root) : root_(std::move(root)) {}

    /// A game, or a folder that may have games at any depth.
    Status visit(const fs::path& folder) {
        if (isThere(root_ / folder / "game.json")) return visitGame(folder, shown(folder));
        const bool hasModule = isThere(root_ / folder / "main.mjs");
        RONDO_TRY(hasModule ? visitGame(folder, shown(folder / "main.mjs")) : takeRoutes(folder, {}));
        return forEachFolder(folder, [&](const fs::path& inner) {
            return hasModule && inner.filename() == "tests" ? Status() : visit(inner);
        });
    }

    Status visitGame(const fs::path& folder, const std::string& game) {
        RONDO_TRY(takeRoutes(folder, game));
        std::error_code error;
        return fs::is_directory(root_ / folder / "tests", error) ? visitTests(folder / "tests", game) : Status();
    }

    /// A test may bring a small game of its own.
    Status visitTests(const fs::path& folder, const std::string& game) {
        if (isThere(root_ / folder / "game.json")) return visit(folder);
        RONDO_TRY(takeRoutes(folder, game));
        return forEachFolder(folder, [&](const fs::path& inner) { return visitTests(inner, game); });
    }

    std::vector<Route> take() { return std::move(routes_); }

private:
    Status takeRoutes(const fs::path& folder, const std::string& game) {
        const Result<std::vector<std::string>> names = list(folder);
        if (!names) return std::unexpected(names.error());
        std::map<std::string, Route> byName;
        for (const std::string& file : *names) {
            const Part* part = partNamed(file);
            if (!part) continue;
            const std::string name = (folder / file.substr(0, file.size() - part->ending.size())).generic_string();
            byName.try_emplace(name, name, game).first->second.*part->path = shown(folder / file);
        }
        // A replay alone is a bug report or the like, and no route.
        for (auto& [name, route] : byName)
            if (!route.assertions.empty() || !route.inputs.empty() || !route.saves.empty())
                routes_.push_back(std::move(route));
        return {};
    }

    /// Links are not followed, so a search always ends.
    Status forEachFolder(const fs::path& folder, const std::function<Status(const fs::path&)>& enter) const {
        const Result<std::vector<std::string>> names = list(folder);
        if (!names) return std::unexpected(names.error());
        std::error_code error;
        for (const std::string& name : *names)
            if (name != "node_modules" && fs::is_directory(fs::symlink_status(root_ / folder / name, error)))
                RONDO_TRY(enter(folder / name));
        return {};
    }

    /// Sorted by their bytes, and without the hidden ones.
    [[nodiscard]] Result<std::vector<std::string>> list(const fs::path& folder) const {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator entry(root_ / folder, error), end; !error && entry != end; entry.increment(error))
            if (std::string name = entry->path().filename().string(); !name.starts_with('.'))
                names.push_back(std::move(name));
        if (error) return fail("file.unreadable", format("cannot read {}: {}", quote(shown(folder)), error.message()));
        std::ranges::sort(names);
        return names;
    }

    [[nodiscard]] std::string shown(const fs::path& path) const {
        const std::string whole = (path.empty() ? root_ : root_ == "." ? path : root_ / path).generic_string();
        return whole.starts_with('-') ? "./" + whole : whole; // or a command would take it for a flag
    }

    fs::path root_;
    std::vector<Route> routes_;
};

/// Whether `pattern` is one or more whole parts of `name`, where a `*` stands for any text.
bool selects(const std::string& pattern, const std::string& name) {
    const std::string wanted = "/" + pattern + (pattern.ends_with('/') ? "" : "/"), text = "/" + name + "/";
    std::size_t matched = 0;
    for (std::size_t begin = 0; begin < wanted.size();) {
        const std::string piece = wanted.substr(begin, wanted.find('*', begin) - begin);
        const std::size_t found = text.find(piece, matched);
        if (found == std::string::npos) return false;
        matched = found + piece.size();
        begin += piece.size() + 1;
    }
    return true;
}

} // namespace

Status Route::check() const {
    const std::string& file = !assertions.empty() ? assertions : !inputs.empty() ? inputs : saves;
    if (game.empty()) {
        return fail("test.no-game", "this route belongs to no game", {file},
                    "routes lie beside a game.json, or in its tests folder");
    }
    if (!inputs.empty() && !replay.empty())
        return fail("test.two-inputs", "this route has both an input file and a replay", {replay}, "keep one of them");
    if (!assertions.empty()) return {};
    const std::string wanted = fs::path(name).filename().string() + ".assertions.json";
    return fail("test.orphan", format("there is no {} beside this file", quote(wanted)), {file},
                R"(one that holds {"ticks": []} checks only that the route plays without an error)");
}

Result<std::vector<Route>> findRoutes(const std::string& path) {
    std::error_code error;
    if (!fs::exists(path, error)) return fail("file.missing", format("there is no game or folder at {}", quote(path)));
    const bool isFolder = fs::is_directory(path, error);
    if (!isFolder && partNamed(path)) {
        return fail("game.not-a-game", format("{} is part of a route, not a game", quote(path)), {},
                    "give the game, then the route's name: rondo test GAME ROUTE");
    }
    const fs::path folder = isFolder ? fs::path(path) : fs::path(path).parent_path();
    Search search(folder.empty() ? "." : folder);
    if (!isFolder)
        RONDO_TRY(search.visitGame({}, path));
    else if (const std::optional<std::string> game = gameOfTests(folder))
        RONDO_TRY(search.visitTests({}, *game));
    else
        RONDO_TRY(search.visit({}));
    if (std::vector<Route> routes = search.take(); !routes.empty()) return routes;
    return fail("test.no-routes", format("{} has no routes", quote(path)), {},
                "a route is NAME.assertions.json, with any NAME.inputs.json, in a game's folder or its tests folder");
}

Result<std::vector<Route>> selectRoutes(std::vector<Route> routes, std::span<const std::string> patterns) {
    for (const std::string& pattern : patterns) {
        if (std::ranges::any_of(routes, [&](const Route& route) { return selects(pattern, route.name); })) continue;
        std::vector<std::string_view> known;
        for (const std::string_view name : routes | std::views::transform(&Route::name))
            known.push_back(pattern.contains('/') ? name : name.substr(name.rfind('/') + 1));
        return fail("test.unknown-route", format("there is no route {}", quote(pattern)), {},
                    suggestWord(pattern, known));
    }
    std::erase_if(routes, [&](const Route& route) {
        const auto names = [&](const std::string& pattern) { return selects(pattern, route.name); };
        return !patterns.empty() && std::ranges::none_of(patterns, names);
    });
    return routes;
}

} // namespace rondo::cli
