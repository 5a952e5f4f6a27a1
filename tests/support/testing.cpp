#include "support/testing.hpp"

#include <rondo/core/assert.hpp>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace rondo::test {

namespace fs = std::filesystem;

std::string readFile(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

TempFolder::TempFolder() : path_(fs::temp_directory_path() / "rondo-test-XXXXXX") {
    RONDO_CHECK(mkdtemp(path_.data()));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) {
    const fs::path file = fs::path(path_) / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

ProcessResult runProcess(std::vector<std::string> command, ProcessOptions options) {
    TempFolder folder;
    const std::string out = folder.write("out", ""), err = folder.write("err", "");
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const pid_t child = fork();
    if (child == 0) {
        dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
        dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
        for (std::string& setting : options.environment) {
            if (setting.contains('='))
                putenv(setting.data());
            else
                unsetenv(setting.c_str());
        }
        if (options.directory.empty() || chdir(options.directory.c_str()) == 0) execvp(arguments[0], arguments.data());
        _exit(127);
    }
    int status = 0;
    RONDO_CHECK(waitpid(child, &status, 0) == child);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readFile(out), readFile(err)};
}

} // namespace rondo::test
