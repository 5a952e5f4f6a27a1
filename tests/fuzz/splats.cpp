// Any bytes give a cloud of splats that bakes soundly, or an error, soon.
#include "readers.hpp"

#include <rondo/core/assert.hpp>

using namespace rondo;

namespace {

std::string property(std::string_view type, std::initializer_list<const char*> names) {
    std::string lines;
    for (const char* name : names) lines.append("property ").append(type).append(" ").append(name).append("\n");
    return lines;
}

/// A plain and a compressed file, which chance would never find.
const std::string kSamples[] = {
    "ply\nformat ascii 1.0\nelement vertex 1\n" +
        property("float", {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity", "scale_0", "scale_1", "scale_2",
                           "rot_0", "rot_1", "rot_2", "rot_3"}) +
        "end_header\n1 2 3 4 5 6 7 8 9 0 1 2 3 4\n",
    "ply\nformat binary_little_endian 1.0\nelement chunk 1\n" +
        property("float", {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "min_scale_x", "min_scale_y",
                           "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"}) +
        "element vertex 2\n" +
        property("uint", {"packed_position", "packed_rotation", "packed_scale", "packed_color"}) + "element sh 2\n" +
        property("uchar", {"f_rest_0", "f_rest_1", "f_rest_2", "f_rest_3", "f_rest_4", "f_rest_5", "f_rest_6",
                           "f_rest_7", "f_rest_8"}) +
        "end_header\n" + std::string(98, '<')};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    if (seed % 100 < std::size(kSamples)) size = kSamples[seed % 100].copy(reinterpret_cast<char*>(data), maxSize);
    return LLVMFuzzerMutate(data, size, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    importers::Supervisor none;
    importers::Import import({}, none);
    if (importers::readSplats(import, {reinterpret_cast<const char*>(data), size}))
        RONDO_CHECK(
            assets::Model::fromBytes(assets::writeModel(std::move(import.draft))).and_then(&assets::Model::verify));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
