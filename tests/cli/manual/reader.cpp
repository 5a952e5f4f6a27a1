#include "reader.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace rondo::cli::manual {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kStandIns{{
    {".glb", "templates/3d/art/gem.glb"},
    {".ogg", "templates/2d/sounds/pickup.ogg"},
    {".png", "templates/2d/art/tiles.png"},
}};

/// With no display `run` draws a picture, and a small one is quicker.
constexpr std::string_view kPrelude = R"(exec 2>&1
    rondo() {
        case $1 in run | capture) set -- "$@" --width 32 --height 18 --quality low ;; esac
        "$RONDO" "$@"
    }
)";

/// An ellipsis in `shown` stands for any text.
bool matches(std::string_view shown, std::string_view line) {
    const std::vector<std::string> parts = split(shown, "…");
    if (parts.size() == 1) return line == shown;
    if (!line.starts_with(parts.front()) || !line.ends_with(parts.back())) return false;
    return std::ranges::all_of(parts, [&](const std::string& part) {
        const std::size_t at = line.find(part);
        if (at != std::string_view::npos) line.remove_prefix(at + part.size());
        return at != std::string_view::npos;
    });
}

} // namespace

AssertionResult Reader::follow(const Sample& sample) {
    if (sample.language == "sh") return run(sample.text);
    if (sample.language == "console") return typeCommands(sample);
    if (sample.language == "diff") return applyDiff(sample);
    folder_.write(sample.name, sample.text);
    return AssertionSuccess();
}

void Reader::supplyAssets(const std::string& text) {
    for (const char* quote : {"\"", "'"}) {
        for (const std::string& path : split(text, quote)) {
            if (path != leadingWord(path, "-./") || std::filesystem::exists(folder_.path() + "/" + path)) continue;
            for (const auto& [ending, standIn] : kStandIns)
                if (path.ends_with(ending)) folder_.write(path, test::readFile(test::sourcePath(standIn)));
        }
    }
}

AssertionResult Reader::applyDiff(const Sample& diff) {
    std::string file = "\n" + test::readFile(folder_.path() + "/" + diff.name);
    for (const std::string& hunk : split(diff.text, "@@\n")) {
        std::string before = "\n", after = "\n";
        for (const std::string& line : split(hunk.substr(0, hunk.size() - 1), "\n")) {
            const std::string rest = line.substr(line.empty() ? 0 : 1) + "\n";
            if (!line.starts_with('+')) before += rest;
            if (!line.starts_with('-')) after += rest;
        }
        const std::size_t at = file.find(before);
        if (at == std::string::npos || at != file.rfind(before))
            return AssertionFailure() << diff.name << " should have this once:" << before;
        file.replace(at, before.size(), after);
    }
    folder_.write(diff.name, file.substr(1));
    return AssertionSuccess();
}

AssertionResult Reader::typeCommands(const Sample& session) {
    const std::vector<std::string> turns = split("\n" + session.text, "\n$ ");
    if (!turns.front().empty()) return AssertionFailure() << "a session begins with '$ '";
    for (std::size_t turn = 1; turn < turns.size(); turn++) {
        const std::vector<std::string> lines = split(turns[turn], "\n");
        const bool fails = session.name == "fails" && turn + 1 == turns.size();
        AssertionResult result = run(lines.front(), fails ? 1 : 0, {lines.begin() + 1, lines.end()});
        if (!result) return result;
    }
    return AssertionSuccess();
}

AssertionResult Reader::run(const std::string& script, int status, const std::vector<std::string>& shown) const {
    const test::ProcessResult result = test::runProcess(
        {"sh", "-ec", std::string(kPrelude) + script},
        {folder_.path(),
         {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CACHE_HOME=" + cache_, "XDG_DATA_HOME=" + folder_.path() + "/.data",
          "RONDO=" + test::programPath("rondo"), "SOURCE=" + test::sourcePath("")}});
    const auto fail = [&](const std::string& why) {
        return AssertionFailure() << "$ " << script << "\n" << result.out << why;
    };
    if (result.status != status) return fail("Its exit status was " + std::to_string(result.status));
    if (result.out.contains("warning:")) return fail("It gave a warning");
    const std::vector<std::string> lines = split(result.out, "\n");
    auto next = lines.begin();
    for (const std::string& wanted : shown) {
        if (wanted.empty()) continue;
        next = std::find_if(next, lines.end(), [&](const std::string& line) { return matches(wanted, line); });
        if (next == lines.end()) return fail("It did not print: " + wanted);
        ++next;
    }
    return AssertionSuccess();
}

} // namespace rondo::cli::manual
