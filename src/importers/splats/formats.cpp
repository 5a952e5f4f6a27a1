// The three ways that Gaussian splats are stored: plain PLY, SuperSplat's compressed PLY, and .splat.
#include "capture.hpp"
#include "ply.hpp"
#include "readers.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace rondo::importers {
namespace {

using Column = PlyTable::Column;

/// The spherical harmonic of degree 0.
constexpr double kConstantHarmonic = 0.28209479177387814;
constexpr std::size_t kSplatsPerChunk = 256;

float narrow(double value) {
    return std::abs(value) < 1e30 ? static_cast<float>(value) : NAN;
}

/// Makes `capture` read the table's `f_rest_0`, `f_rest_1`... through `decode`.
void takeHarmonics(Capture& capture, const PlyTable& table, double (*decode)(double)) {
    std::vector<Column> columns;
    while (const Column* next = table.find(format("f_rest_{}", columns.size()))) columns.push_back(*next);
    capture.coefficients = columns.size() / 3;
    capture.coefficient = [&table, columns, decode](std::size_t row, std::size_t index) {
        return narrow(decode(table.at(row, columns[index])));
    };
}

Status readPlain(Import& import, const PlyTable& table) {
    const auto position = table.require({"x", "y", "z"}), color = table.require({"f_dc_0", "f_dc_1", "f_dc_2"});
    const auto scale = table.require({"scale_0", "scale_1", "scale_2"});
    const auto rotation = table.require({"rot_0", "rot_1", "rot_2", "rot_3"});
    const auto opacity = table.require({"opacity"});
    for (const auto* triple : {&position, &color, &scale}) RONDO_TRY(*triple);
    RONDO_TRY(rotation);
    RONDO_TRY(opacity);

    Capture capture{.count = table.rows, .row = [&](std::size_t index) {
                        Capture::Row row;
                        for (std::size_t axis = 0; axis < 3; axis++) {
                            row.position[axis] = narrow(table.at(index, (*position)[axis]));
                            row.spread[axis] = narrow(libm::exp(table.at(index, (*scale)[axis])));
                            row.colorAndOpacity[axis] =
                                narrow(0.5 + kConstantHarmonic * table.at(index, (*color)[axis]));
                        }
                        row.colorAndOpacity[3] = narrow(1 / (1 + libm::exp(-table.at(index, opacity->front()))));
                        for (std::size_t part = 0; part < 4; part++)
                            row.rotation[part] = narrow(table.at(index, (*rotation)[part]));
                        return row;
                    }};
    takeHarmonics(capture, table, [](double value) { return value; });
    return addCloud(import, capture);
}

/// Shares from 0 to 1, from fields of these widths, the highest first.
template <std::size_t N>
std::array<double, N> unpack(std::uint32_t word, const int (&widths)[N]) {
    std::array<double, N> shares{};
    for (std::size_t index = N; index-- > 0; word >>= widths[index]) {
        const std::uint32_t largest = (1U << widths[index]) - 1;
        shares[index] = static_cast<double>(word & largest) / largest;
    }
    return shares;
}

/// The top two bits say which part is the largest. It is left out, since the length is 1.
std::array<float, 4> unpackRotation(std::uint32_t word) {
    std::array<float, 4> rotation{};
    std::size_t part = 0;
    double left = 1;
    for (const double share : unpack(word, {10, 10, 10})) {
        const double value = (share - 0.5) * std::numbers::sqrt2;
        part += part == word >> 30;
        rotation[part++] = narrow(value);
        left -= value * value;
    }
    rotation[word >> 30] = narrow(std::sqrt(std::max(left, 0.0)));
    return rotation;
}

Status readCompressed(Import& import, const PlyTable& table, const PlyTable& chunks, const PlyTable* harmonics) {
    const auto packed = table.require({"packed_position", "packed_scale", "packed_color", "packed_rotation"});
    const auto places = chunks.require({"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"});
    const auto scales =
        chunks.require({"min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"});
    const auto colors =
        chunks.require({"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"}); // early files lack these
    RONDO_TRY(packed);
    RONDO_TRY(places);
    RONDO_TRY(scales);
    if (!std::ranges::all_of(*packed, [](const Column& column) { return column.type == PlyTable::Type::Uint32; }))
        return malformed("a packed property is not a 'uint'");
    if (chunks.rows * kSplatsPerChunk < table.rows || (harmonics && harmonics->rows < table.rows))
        return malformed(format("there are too few chunks or harmonics for {} splats", table.rows));

    Capture capture{
        .count = table.rows, .row = [&](std::size_t index) {
            const auto word = [&](std::size_t which) {
                const double value = table.at(index, (*packed)[which]);
                return value >= 0 && value <= UINT32_MAX ? static_cast<std::uint32_t>(value) : 0;
            };
            const auto within = [&](const std::array<Column, 6>& range, std::size_t axis, double share) {
                const std::size_t chunk = index / kSplatsPerChunk;
                return chunks.at(chunk, range[axis]) * (1 - share) + chunks.at(chunk, range[axis + 3]) * share;
            };
            const auto position = unpack(word(0), {11, 10, 11}), scale = unpack(word(1), {11, 10, 11});
            const auto color = unpack(word(2), {8, 8, 8, 8});
            Capture::Row row{.colorAndOpacity = {0, 0, 0, narrow(color[3])}, .rotation = unpackRotation(word(3))};
            for (std::size_t axis = 0; axis < 3; axis++) {
                row.position[axis] = narrow(within(*places, axis, position[axis]));
                row.spread[axis] = narrow(libm::exp(within(*scales, axis, scale[axis])));
                row.colorAndOpacity[axis] = narrow(colors ? within(*colors, axis, color[axis]) : color[axis]);
            }
            return row;
        }};
    if (harmonics) takeHarmonics(capture, *harmonics, [](double byte) { return (byte + 0.5) / 32 - 4; });
    return addCloud(import, capture);
}

Status readDotSplat(Import& import, std::string_view bytes) {
    struct Record {
        std::array<float, 3> position, spread;
        std::array<std::uint8_t, 4> color, rotation;
    };
    if (bytes.size() % sizeof(Record) != 0)
        return malformed(
            format("the file is cut short, or not a .splat: its {} bytes are not a whole number of {}-byte splats",
                   bytes.size(), sizeof(Record)));
    return addCloud(import, {.count = bytes.size() / sizeof(Record), .row = [bytes](std::size_t index) {
                                 Record record{};
                                 std::memcpy(&record, &bytes[index * sizeof record], sizeof record);
                                 Capture::Row row{record.position, record.spread};
                                 for (std::size_t part = 0; part < 4; part++) {
                                     row.colorAndOpacity[part] = static_cast<float>(record.color[part]) / 255;
                                     row.rotation[part] = static_cast<float>(record.rotation[part] - 128);
                                 }
                                 return row;
                             }});
}

} // namespace

bool isSplats(const Source& source, std::string_view bytes) {
    const std::string_view header = plyHeader(bytes);
    return source.extension() == ".splat" || header.contains(" f_dc_0") || header.contains(" packed_position");
}

Status readSplats(Import& import, std::string_view bytes) {
    if (plyHeader(bytes).empty()) return readDotSplat(import, bytes);
    const Result<std::vector<PlyTable>> tables = readPly(bytes);
    RONDO_TRY(tables);
    const auto named = [&](std::string_view name) {
        const auto found = std::ranges::find(*tables, name, &PlyTable::name);
        return found == tables->end() ? nullptr : &*found;
    };
    if (!named("vertex")) return malformed("there is no element 'vertex' of plain numbers");
    return named("chunk") ? readCompressed(import, *named("vertex"), *named("chunk"), named("sh"))
                          : readPlain(import, *named("vertex"));
}

} // namespace rondo::importers
