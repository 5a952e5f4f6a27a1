#include "installation.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {

namespace fs = std::filesystem;

fs::path ownProgram() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

Result<fs::path> installedFolder(std::string_view path) {
    fs::path folder = ownProgram().parent_path().parent_path() / path;
    if (std::error_code error; fs::is_directory(folder, error)) return folder;
    return fail("install.incomplete", "this folder, which comes with Rondo, is missing", {folder.string()},
                "install Rondo with './dev install PREFIX', and link to the program rather than copy it");
}

} // namespace rondo::cli
