#include "copying.hpp"
#include "escaping.hpp"
#include "installation.hpp"
#include "playback.hpp"

#include <rondo/core/text.hpp>

#include <array>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

/// A game may start in a repository that has just been made for it.
constexpr std::string_view kRepository = ".git";

Status fill(const fs::path& folder, const std::string& templateName) {
    const std::array<std::pair<std::string, fs::path>, 4> parts{{{"templates/" + templateName, folder},
                                                                 {"templates/common", folder},
                                                                 {"types", folder / "types"},
                                                                 {"schema", folder / "schema"}}};
    for (const auto& [part, place] : parts) {
        Result<fs::path> original = installedFolder("share/rondo/" + part);
        RONDO_TRY(original);
        RONDO_TRY(copyFolder(*original, place));
    }
    return {};
}

Status start(const fs::path& folder, const std::string& templateName) {
    Result<bool> vacant = isVacant(folder, kRepository);
    RONDO_TRY(vacant);
    if (!*vacant) {
        return fail("new.not-empty", "this folder has files in it already", {folder.string()},
                    "name a new folder, or an empty one");
    }
    Status filled = fill(folder, templateName);
    if (filled) return filled;
    // Half a game would be in the way of the next try.
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (entry->path().filename() != kRepository) fs::remove_all(entry->path(), ignored);
    return filled;
}

} // namespace

ExitStatus newGame(const Arguments& arguments) {
    if (const Status status = start(arguments.folder, arguments.templateName); !status)
        return refuse(status.error(), arguments);
    const std::string word = shellWord(arguments.folder.starts_with('-') ? "./" + arguments.folder : arguments.folder);
    fmt::print(stderr,
               "rondo: started a {0} game in {1}; its README.md says what is where\n"
               "  to play it, and see your edits at once:  rondo run {2}\n"
               "  to test it:                              rondo test {2}\n",
               arguments.templateName == "2d" ? "2D" : "3D", visibleLine(arguments.folder), word);
    return ExitStatus::Success;
}

} // namespace rondo::cli
