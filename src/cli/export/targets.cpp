#include "targets.hpp"

#include "copying.hpp"
#include "escaping.hpp"
#include "installation.hpp"
#include "manifest.hpp"
#include "web_player.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/game.hpp>

#include <cctype>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

/// "Star Catcher!" becomes "star-catcher", which needs no quotes in a shell.
std::string programNameOf(std::string_view title) {
    constexpr std::size_t kLongest = 64;
    std::string name;
    for (const unsigned char letter : title) {
        if (letter >= 0x80 || std::isalnum(letter))
            name += static_cast<char>(std::tolower(letter));
        else if (letter != '\'' && !name.empty() && !name.ends_with('-'))
            name += '-';
    }
    if (name.ends_with('-')) name.pop_back();
    const bool isTaken = name == "game" || name == "lib" || name == "licenses";
    return name.empty() || name.size() > kLongest || isTaken ? "play" : name;
}

std::string noteForPlayers(const std::string& title, const std::string& program) {
    return format("{0}\n\n"
                  "To play, run ./{1}\n"
                  "Keep this folder together; it can be anywhere. './{1} --help' lists what else the program does.\n\n"
                  "It needs Linux on an x86-64 processor with AVX2, glibc 2.34 or later, X11 or Wayland, and a\n"
                  "Vulkan or OpenGL driver. Sound goes through PulseAudio, PipeWire or ALSA, if there is one.\n"
                  "If no window opens, run it in a terminal, where it says why.\n\n"
                  "Made with Rondo. licenses/README.txt lists the software in this folder.\n",
                  title, program);
}

/// A game with no name is called after its folder, and so are its saves, so that folder has to keep its name.
fs::path placeOnLinux(const sim::Game& game) {
    const bool isNamedByFolder = game.entry().path() == "game.json" && !game.document().find("name");
    return isNamedByFolder && game.title() != "game" ? fs::path("game") / game.title() : "game";
}

Result<std::string> addLinuxPlayer(const fs::path& runtime, const sim::Game& game, const Survey&,
                                   const fs::path& folder) {
    const std::string title = game.title();
    std::string program = programNameOf(title);
    RONDO_TRY(copyFile(runtime / "player", folder / program));
    for (const char* part : {"lib", "licenses"}) RONDO_TRY(copyFolder(runtime / part, folder / part));
    RONDO_TRY(writeFile(folder / "README.txt", noteForPlayers(title, program)));
    return program;
}

std::string howToPlayOnLinux(const fs::path& program) {
    return format("  to play it: {}\n", shellWord((program.has_parent_path() ? program : "." / program).string()));
}

fs::path placeOnWeb(const sim::Game&) {
    return Manifest::kFolder;
}

std::string howToPlayOnWeb(const fs::path& page) {
    return format("  to share it: put the folder on any web server that has https\n"
                  "  to try it: python3 -m http.server --bind 127.0.0.1 --directory {}\n"
                  "  and open http://127.0.0.1:8000/\n",
                  shellWord(page.has_parent_path() ? page.parent_path().string() : "."));
}

} // namespace

Result<Target> Target::named(std::string_view name) {
    if (name == "web") {
        return findWebPlayer().transform(
            [](fs::path folder) { return Target{std::move(folder), placeOnWeb, addWebPlayer, howToPlayOnWeb}; });
    }
    return installedFolder("lib/rondo/runtimes/linux").transform([](fs::path folder) {
        return Target{std::move(folder), placeOnLinux, addLinuxPlayer, howToPlayOnLinux};
    });
}

std::vector<Error> Target::warnings() const {
    std::vector<Error> all;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(runtime / "licenses", error), end; !error && entry != end;
         entry.increment(error)) {
        if (!entry->is_directory(ignored) || !fs::is_empty(entry->path(), ignored)) continue;
        all.push_back({.code = "export.no-license",
                       .message = format("the text of the licence of {} was not found when Rondo was built",
                                         quote(entry->path().filename().string())),
                       .hint = "add it to the export's licenses folder; README.txt there says which it is",
                       .severity = Severity::Warning});
    }
    return all;
}

} // namespace rondo::cli
