#include <rondo/core/files.hpp>
#include <rondo/core/text.hpp>
#include <rondo/render/image.hpp>

#include <png.h>

namespace rondo::render {
namespace {

Result<std::string> encode(const Image& image) {
    if (image.width <= 0 || image.height <= 0 || image.pixels.size() != std::size_t{4} * image.width * image.height)
        return fail("image.size", format("{} bytes are not an image of {} x {} pixels", image.pixels.size(),
                                         image.width, image.height));
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr))
        return fail("image.encode", format("the image cannot be made a PNG: {}", +png.message));
    bytes.resize(size);
    return bytes;
}

} // namespace

Status writePng(const Image& image, const std::string& path) {
    if (path.empty()) return fail("image.write", "the picture's file has no name");
    Result<std::string> bytes = encode(image);
    RONDO_TRY(bytes);
    const std::error_code failure = replaceFile(path, *bytes);
    if (!failure) return {};
    return fail("image.write", format("cannot write '{}': {}", path, failure.message()), {},
                failure == std::errc::no_such_file_or_directory ? "create its folder first"
                : failure == std::errc::is_a_directory          ? "name a file in that folder"
                                                                : "");
}

} // namespace rondo::render
