#include "targets.hpp"

#include "copying.hpp"
#include "installation.hpp"

#include <rondo/core/text.hpp>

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

Result<std::string> addLinuxPlayer(const fs::path& runtime, const std::string& title, const fs::path& folder) {
    std::string program = programNameOf(title);
    RONDO_TRY(copyFile(runtime / "player", folder / program));
    for (const char* part : {"lib", "licenses"}) RONDO_TRY(copyFolder(runtime / part, folder / part));
    RONDO_TRY(writeFile(folder / "README.txt", noteForPlayers(title, program)));
    return program;
}

} // namespace

Result<Target> Target::named(std::string_view name) {
    if (name != "linux") {
        return fail("export.no-target",
                    format("this build of Rondo has no {0} player, so it cannot export for {0}", name), {},
                    "use --target linux");
    }
    return installedFolder("lib/rondo/runtimes/linux").transform([](fs::path folder) {
        return Target{std::move(folder), addLinuxPlayer};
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
