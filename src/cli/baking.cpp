#include "baking.hpp"

#include "escaping.hpp"

#include <rondo/assets/library.hpp>
#include <rondo/core/text.hpp>

#include <filesystem>
#include <unistd.h>

namespace rondo::cli {

ProgressLine::ProgressLine() : isTerminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
    if (isTerminal_ && !shown_.empty()) std::fputs("\r\33[K", stderr);
}

void ProgressLine::show(std::string_view stage, double fraction) {
    if (std::chrono::steady_clock::now() - start_ < std::chrono::milliseconds(250)) return;
    const std::string line = format("rondo: {:3.0f}% {}", fraction * 100, stage);
    if (isTerminal_ ? line == shown_ : shown_.ends_with(stage)) return;
    shown_ = line;
    std::fputs((isTerminal_ ? "\r" + line + "\33[K" : line + "\n").c_str(), stderr);
}

sim::AssetOptions assetOptions(const Arguments& arguments, std::string folder) {
    sim::AssetOptions options{.importer = arguments.importer, .folder = std::move(folder)};
    if (isatty(STDERR_FILENO) == 0) return options;
    options.onWait = [line = std::shared_ptr<ProgressLine>()](std::string_view path,
                                                              const assets::Progress& progress) mutable {
        if (progress.finished()) return line.reset();
        if (!line) line = std::make_shared<ProgressLine>();
        line->show(format("baking {}: {}", visibleLine(path), progress.stage), progress.fraction);
    };
    return options;
}

void reportAssetEdit(const assets::Shelf::Edit& edit, Reporter& reporter) {
    using enum assets::Shelf::Edit::Outcome;
    for (Error problem : edit.problems) {
        problem.severity = Severity::Warning;
        reporter.report(problem);
    }
    std::fflush(stdout);
    fmt::print(stderr, "rondo: {} {}{}\n", edit.outcome == Shown ? "reloaded" : "did not reload",
               visibleLine(edit.path),
               edit.outcome == Shown    ? ""
               : edit.outcome == Broken ? "; the old one stays"
                                        : ", as the game has read what changed in it; reset the game to use it");
}

std::string folderOf(const std::string& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) return path;
    const std::filesystem::path file(path);
    return file.has_parent_path() ? file.parent_path().string() : ".";
}

} // namespace rondo::cli
