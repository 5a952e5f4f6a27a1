#include "recording.hpp"

#include "baking.hpp"
#include "escaping.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>

#include <cstdlib>
#include <filesystem>
#include <utility>

namespace rondo::cli {
namespace {

constexpr const char* kFailureFile = "rondo-failure.replay";

/// In a new folder, so that nobody else can have put a link there. Empty if there can be none.
std::string temporaryFile(const std::string& name) {
    std::error_code error;
    std::string folder = (std::filesystem::temp_directory_path(error) / "rondo-XXXXXX").string();
    return !error && mkdtemp(folder.data()) ? folder + "/" + name : "";
}

} // namespace

bool Recording::writeTo(const std::string& path) {
    path_ = path;
    check(recorder_.writeTo(path));
    return !path_.empty();
}

void Recording::noteStart(const Status& outcome) {
    check(recorder_.noteStart(outcome));
    if (!outcome) keepFailure();
}

void Recording::noteStep(const InputFrame& input, const Status& outcome) {
    check(recorder_.noteStep(input, outcome));
    if (!outcome) keepFailure();
}

void Recording::noteReload() {
    if (holdsFailure_ && !path_.empty()) {
        const std::string recorded = std::exchange(path_, {});
        keepFailure();
        (void)writeTo(recorded);
    }
    check(recorder_.noteReload());
}

void Recording::check(const Status& status) {
    if (status) return;
    path_.clear();
    reporter_.report(status.error(), SourceFiles());
}

std::string Recording::keepCopy(const std::string& name) {
    if (path_.empty() && recorder_.writeTo(name)) path_ = name;
    if (path_.empty()) std::ignore = writeTo(temporaryFile(name));
    return path_;
}

void Recording::keepFailure() {
    const bool isCopy = path_.empty();
    holdsFailure_ = !isCopy;
    if (keepCopy(kFailureFile).empty()) return;
    const std::string folder = folderOf(simulation_.game().files().displayPath(simulation_.game().entry().path()));
    const bool needsFolder = !simulation_.shelf().digests().empty() && folder != folderOf(path_);
    fmt::print(stderr, "rondo: to see this again: rondo replay {}{}\n", shellWord(path_),
               needsFolder ? " --assets " + shellWord(folder) : "");
    if (!isCopy) return;
    // It is to show the failure still, once an edit has let the game play on.
    check(recorder_.stopWriting());
    path_.clear();
}

} // namespace rondo::cli
