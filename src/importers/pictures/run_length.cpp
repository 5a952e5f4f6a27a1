// The two formats that are simple enough to need no library.
#include "import.hpp"
#include "picture.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace rondo::importers {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

/// Past the end it gives zeros, and remembers.
struct Cursor {
    std::string_view rest;
    bool overran = false;

    std::uint8_t byte() {
        overran = overran || rest.empty();
        if (overran) return 0;
        const auto first = static_cast<std::uint8_t>(rest.front());
        rest.remove_prefix(1);
        return first;
    }
    int twoBytes() {
        const int low = byte();
        return low | byte() << 8;
    }
    void skip(int count) {
        while (count-- > 0) byte();
    }
    std::string_view line() {
        const std::size_t end = rest.find('\n');
        overran = overran || end == std::string_view::npos;
        if (overran) return {};
        const std::string_view text = std::exchange(rest, rest.substr(end + 1)).substr(0, end);
        return text.substr(0, text.find('\r'));
    }
};

std::unexpected<Error> cutShort() {
    return malformed("it has been cut short");
}

Status readRadianceRow(Cursor& cursor, std::span<Pixel> row) {
    const std::array<char, 4> packedMark{2, 2, static_cast<char>(row.size() >> 8), static_cast<char>(row.size())};
    if (row.size() < 8 || !cursor.rest.starts_with(std::string_view(packedMark))) {
        for (Pixel& pixel : row) std::ranges::generate(pixel, [&] { return cursor.byte(); });
        return {};
    }
    cursor.skip(4);
    for (std::size_t channel = 0; channel < 4; channel++) {
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t code = cursor.byte(), count = code > 128 ? code - 128 : code;
            if (cursor.overran) return cutShort();
            if (count == 0 || count > row.size() - x) return malformed("a run of pixels does not fit its row");
            const std::uint8_t repeated = code > 128 ? cursor.byte() : 0;
            for (const std::size_t end = x + count; x < end; x++)
                row[x][channel] = code > 128 ? repeated : cursor.byte();
        }
    }
    return {};
}

int takeSide(std::string_view& text, std::string_view label) {
    int side = 0;
    if (!text.starts_with(label)) return 0;
    const char* end = text.data() + text.size();
    text = {std::from_chars(text.data() + label.size(), end, side).ptr, end};
    return side;
}

} // namespace

Status decodeRadiance(Decoding& decoding) {
    Cursor cursor{decoding.bytes};
    for (std::string_view line = cursor.line(); !line.empty(); line = cursor.line())
        if (line.starts_with("FORMAT=") && !line.contains("rgbe")) return fail("import.unsupported", "it is not RGB");
    std::string_view sides = cursor.line();
    if (cursor.overran) return cutShort();
    const bool upwards = sides.starts_with("+Y");
    const int height = takeSide(sides, upwards ? "+Y " : "-Y "), width = takeSide(sides, " +X ");
    if (width == 0 || height == 0) return malformed("its size is not written as '-Y height +X width'");
    decoding.picture.isHalf = true;
    RONDO_TRY(decoding.allocate(width, height, 16));

    std::vector<Pixel> row(width);
    for (std::size_t y = 0; std::cmp_less(y, height); y++) {
        RONDO_TRY(readRadianceRow(cursor, row));
        if (cursor.overran) return cutShort();
        std::byte* to = &decoding.picture.pixels[(upwards ? height - 1 - y : y) * width * 8];
        for (const auto& [red, green, blue, exponent] : row) {
            const float unit = exponent == 0 ? 0 : std::ldexp(1.F, exponent - 136);
            const std::array halves{toHalf(red * unit), toHalf(green * unit), toHalf(blue * unit), toHalf(1)};
            to = std::ranges::copy(std::as_bytes(std::span(halves)), to).out;
        }
    }
    return {};
}

Status decodeTga(Decoding& decoding) {
    constexpr int kColour = 2, kGrey = 3, kPacked = 8, kFromRight = 0x10, kFromTop = 0x20;
    Cursor cursor{decoding.bytes};
    const int commentSize = cursor.byte(), hasPalette = cursor.byte(), type = cursor.byte();
    cursor.skip(9);
    const int width = cursor.twoBytes(), height = cursor.twoBytes(), bits = cursor.byte(), layout = cursor.byte();
    cursor.skip(commentSize);
    if (cursor.overran) return cutShort();
    const int kind = type & ~kPacked;
    if (hasPalette != 0 || (kind == kGrey ? bits != 8 : kind != kColour || (bits != 24 && bits != 32)))
        return fail("import.unsupported", "it is not 8-bit grey, nor 24-bit or 32-bit colour");
    RONDO_TRY(decoding.allocate(width, height, 64));

    Pixel pixel{};
    int left = 0; // in this packet
    bool repeats = false;
    for (int index = 0; index < width * height && !cursor.overran; index++) {
        const bool startsPacket = left-- == 0;
        if (startsPacket) {
            const int code = (type & kPacked) != 0 ? cursor.byte() : 0;
            left = code & 0x7f;
            repeats = code > 0x7f;
        }
        if (startsPacket || !repeats) {
            const std::uint8_t blue = cursor.byte(), green = bits > 8 ? cursor.byte() : blue;
            pixel = {bits > 8 ? cursor.byte() : blue, green, blue, bits == 32 ? cursor.byte() : std::uint8_t{255}};
        }
        const int x = (layout & kFromRight) != 0 ? width - 1 - index % width : index % width;
        const int y = (layout & kFromTop) != 0 ? index / width : height - 1 - index / width;
        std::memcpy(&decoding.picture.pixels[(y * width + x) * sizeof pixel], pixel.data(), sizeof pixel);
    }
    if (cursor.overran) return cutShort();
    return {};
}

} // namespace rondo::importers
