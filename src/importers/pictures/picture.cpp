#include "picture.hpp"

#include "import.hpp"

#include <rondo/core/text.hpp>

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>

namespace rondo::importers {
namespace {

const std::uint8_t* unsignedBytes(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::uint8_t* pixelsOf(Decoding& decoding) {
    return reinterpret_cast<std::uint8_t*>(decoding.picture.pixels.data());
}

/// libpng's simpler interface would apply the file's gamma, and so bend a normal map.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, const char*) {})),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, this, onRead);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Status decode(Decoding& decoding) {
        constexpr int kMostPixelsPerByte = 1032 * 8; // deflate's best, at one bit a pixel
        if (!info_) return outOfMemory();
        if (!readHeader()) return malformed(error_);
        const std::size_t width = png_get_image_width(png_, info_), height = png_get_image_height(png_, info_);
        RONDO_TRY(decoding.allocate(width, height, kMostPixelsPerByte));
        std::vector<std::uint8_t*> rows(height);
        for (std::size_t row = 0; row < height; row++) rows[row] = pixelsOf(decoding) + row * width * 4;
        if (!readRows(rows.data())) return malformed(error_);
        return {};
    }

private:
    // An error jumps back to these two, which therefore own nothing.
    bool readHeader() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_read_info(png_, info_);
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
        return true;
    }
    bool readRows(std::uint8_t** rows) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_read_image(png_, rows);
        return true;
    }

    static void onRead(png_structp png, png_bytep to, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (rest.size() < count) png_error(png, "it has been cut short");
        std::memcpy(to, rest.data(), count);
        rest.remove_prefix(count);
    }
    static void onError(png_structp png, const char* message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    std::string_view rest_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

Status decodePng(Decoding& decoding) {
    return PngReader(decoding.bytes).decode(decoding);
}

Status decodeJpeg(Decoding& decoding) {
    constexpr int kMostPixelsPerByte = 1024, kMostScans = 500;
    const std::unique_ptr<void, void (*)(void*)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    void* jpeg = owner.get();
    if (!jpeg) return outOfMemory();
    const auto check = [&](int status) -> Status {
        const std::string problem = status == 0 ? "" : tj3GetErrorStr(jpeg);
        // Cameras leave stray bytes that do no harm, but the library also calls missing data a mere warning.
        const bool lostData = problem.contains("remature") || problem.contains("Huffman");
        if (status == 0 || (tj3GetErrorCode(jpeg) == TJERR_WARNING && !lostData)) return {};
        return malformed(problem);
    };
    tj3Set(jpeg, TJPARAM_SCANLIMIT, kMostScans);
    const std::uint8_t* bytes = unsignedBytes(decoding.bytes);
    RONDO_TRY(check(tj3DecompressHeader(jpeg, bytes, decoding.bytes.size())));
    RONDO_TRY(decoding.allocate(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT), kMostPixelsPerByte));
    return check(tj3Decompress8(jpeg, bytes, decoding.bytes.size(), pixelsOf(decoding), 0, TJPF_RGBA));
}

Status decodeWebp(Decoding& decoding) {
    constexpr int kMostPixelsPerByte = 1 << 19; // a plain colour takes some thirty bytes at any size
    const std::uint8_t* bytes = unsignedBytes(decoding.bytes);
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes, decoding.bytes.size(), &features) != VP8_STATUS_OK)
        return malformed("its header makes no sense");
    if (features.has_animation) return fail("import.unsupported", "it is an animation");
    RONDO_TRY(decoding.allocate(features.width, features.height, kMostPixelsPerByte));
    if (WebPDecodeRGBAInto(bytes, decoding.bytes.size(), pixelsOf(decoding), decoding.picture.pixels.size(),
                           features.width * 4))
        return {};
    return malformed("it is damaged, or has been cut short");
}

using Decoder = Status (*)(Decoding&);

Decoder findDecoder(std::string_view name, std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return decodePng;
    if (bytes.starts_with("\xff\xd8\xff")) return decodeJpeg;
    if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP") return decodeWebp;
    if (bytes.starts_with("#?RADIANCE") || bytes.starts_with("#?RGBE")) return decodeRadiance;

    const std::string extension = Source{.path = std::string(name)}.extension();
    if (extension == ".tga") return decodeTga; // which has no signature
    constexpr std::array kSigned{".png", ".jpg", ".jpeg", ".webp", ".hdr"};
    if (!std::ranges::contains(kSigned, extension)) return nullptr;
    return [](Decoding&) -> Status { return malformed("it does not start as a picture does"); };
}

} // namespace

Status Decoding::allocate(std::int64_t width, std::int64_t height, std::int64_t mostPixelsPerByte) {
    if (width <= 0 || height <= 0) return malformed("it has no pixels");
    if (std::max(width, height) > Picture::kMaxSide || width * height > Picture::kMaxPixels) {
        return fail("import.too-large", format("it is {} by {} pixels; the limit is {} by {}", width, height,
                                               Picture::kMaxSide, Picture::kMaxPixels / Picture::kMaxSide));
    }
    if (width * height > std::ssize(bytes) * mostPixelsPerByte)
        return malformed(format("it claims {} by {} pixels in only {} bytes", width, height, bytes.size()));
    const std::size_t size = width * height * (picture.isHalf ? 8 : 4);
    supervisor.allowFor(size / 16); // pixels cost far less to work on than the same bytes of a model
    picture.size = {static_cast<int>(width), static_cast<int>(height)};
    picture.pixels.resize(size);
    return {};
}

bool isPicture(std::string_view name, std::string_view bytes) {
    return findDecoder(name, bytes) != nullptr;
}

Result<Picture> decodePicture(std::string_view name, std::string_view bytes, Supervisor& supervisor) {
    Decoding decoding{bytes, supervisor};
    const Decoder decode = findDecoder(name, bytes);
    const Status status =
        decode ? decode(decoding) : fail("import.unsupported", "it is not a PNG, JPEG, WebP, TGA or Radiance file");
    if (status) return std::move(decoding.picture);
    return fail(status.error().code, format("cannot read the picture {}: {}", quote(name), status.error().message));
}

} // namespace rondo::importers
