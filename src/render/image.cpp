#include <rondo/core/text.hpp>
#include <rondo/render/image.hpp>

#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace rondo::render {
namespace {

Result<std::vector<std::uint8_t>> encode(const Image& image) {
    if (image.width <= 0 || image.height <= 0 || image.pixels.size() != std::size_t{4} * image.width * image.height)
        return fail("image.size", format("{} bytes are not an image of {} x {} pixels", image.pixels.size(),
                                         image.width, image.height));
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::uint8_t> bytes(size);
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr))
        return fail("image.encode", format("the image cannot be made a PNG: {}", +png.message));
    bytes.resize(size);
    return bytes;
}

/// Gives 0, or the `errno` of the failure.
int writeFile(const std::string& path, std::span<const std::uint8_t> bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (!file) return errno;
    const int failure = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() ? 0 : errno;
    return std::fclose(file) == 0 || failure != 0 ? failure : errno;
}

int replaceFile(const std::string& path, std::span<const std::uint8_t> bytes) {
    // Renaming would put a file in place of a pipe, a device or a link, where the user means what they lead to.
    struct stat existing{};
    if (stat(path.c_str(), &existing) == 0 && !S_ISREG(existing.st_mode)) return writeFile(path, bytes);
    char resolved[PATH_MAX];
    const std::string target = realpath(path.c_str(), resolved) ? resolved : path;

    const std::string draft = format("{}.rondo-{}.tmp", target.substr(0, target.rfind('/') + 1), getpid());
    int failure = writeFile(draft, bytes);
    if (failure == 0 && std::rename(draft.c_str(), target.c_str()) != 0) failure = errno;
    if (failure != 0) std::remove(draft.c_str());
    return failure;
}

} // namespace

Status writePng(const Image& image, const std::string& path) {
    if (path.empty()) return fail("image.write", "the picture's file has no name");
    Result<std::vector<std::uint8_t>> bytes = encode(image);
    RONDO_TRY(bytes);
    const int failure = replaceFile(path, *bytes);
    if (failure == 0) return {};
    return fail("image.write", format("cannot write '{}': {}", path, std::strerror(failure)), {},
                failure == ENOENT   ? "create its folder first"
                : failure == EISDIR ? "name a file in that folder"
                                    : "");
}

} // namespace rondo::render
