#include "web_player.hpp"

#include "copying.hpp"
#include "installation.hpp"
#include "manifest.hpp"
#include "packing.hpp"
#include "physics_use.hpp"

#include <cstdlib>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPage = "index.html", kSolver = "engine/physics.wasm", kLiveModule = "engine/live.js";

} // namespace

Result<fs::path> findWebPlayer() {
    const char* named = std::getenv("RONDO_WEB_PLAYER");
    const bool isNamed = named && *named;
    fs::path folder = isNamed ? fs::path(named) : installedFolder("lib/rondo/runtimes/web").value_or(fs::path());
    if (std::error_code error; !folder.empty() && fs::is_regular_file(folder / kPage, error)) return folder;
    if (isNamed) {
        return fail("export.no-target", "RONDO_WEB_PLAYER names this folder, which has no web player in it", {named},
                    "unset it, or run './dev web' and name build/release/lib/rondo/runtimes/web");
    }
    return fail("export.no-target", "this build of Rondo has no web player", {},
                "run './dev web' in Rondo's folder to build it, and then './dev install' again if you had installed");
}

Result<std::string> addWebPlayer(const fs::path& runtime, const sim::Game& game, const Survey& survey,
                                 const fs::path& folder) {
    const bool needsSolver = guessPhysicsUse(survey) != PhysicsUse::None;
    for (const std::string& path : filesUnder(runtime))
        if (path != kLiveModule && (path != kSolver || needsSolver)) RONDO_TRY(copyFile(runtime / path, folder / path));

    Manifest manifest = Manifest::of(game, survey);
    for (const std::string& path : filesUnder(folder / Manifest::kFolder)) {
        const Result<std::string> bytes = readFileIn(folder / Manifest::kFolder, path);
        RONDO_TRY(bytes);
        manifest.add(path, *bytes);
    }
    RONDO_TRY(writeFile(folder / Manifest::kName, manifest.text()));
    return std::string(kPage);
}

} // namespace rondo::cli
