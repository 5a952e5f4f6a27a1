#include <string>

namespace rondo::test {

std::string sourcePath(std::string_view path) {
    return std::string(RONDO_SOURCE_DIR "/").append(path);
}

std::string programPath(std::string_view name) {
    return std::string(RONDO_BINARY_DIR "/bin/").append(name);
}

} // namespace rondo::test
