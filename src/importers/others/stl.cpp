#include "lines.hpp"
#include "text_formats.hpp"

#include <rondo/core/text.hpp>

#include <cstring>

namespace rondo::importers {
namespace {

constexpr std::size_t kStlHeader = 84, kStlTriangle = 50, kStlNormal = 12;

Result<std::string> asciiStlToBinary(Lines& lines) {
    std::string stl(kStlHeader, '\0');
    std::vector<float> corners;
    bool ended = false;
    while (lines.next()) {
        ended = lines.is("endsolid") || lines.is("end");
        if (lines.is("vertex")) {
            RONDO_TRY(lines.expectNumbers(3));
            corners.append_range(lines.numbers);
        } else if (lines.is("endfacet")) {
            if (corners.size() != 9) return lines.fault(0, "a facet needs three vertices of three numbers");
            stl.append(kStlNormal, '\0').append(reinterpret_cast<const char*>(corners.data()), 36).append(2, '\0');
            corners.clear();
        }
    }
    if (!ended) return malformed("the file has been cut short: it does not end with 'endsolid'");
    const auto count = static_cast<std::uint32_t>((stl.size() - kStlHeader) / kStlTriangle);
    if (count == 0) return noTriangles();
    std::memcpy(&stl[kStlHeader - sizeof count], &count, sizeof count);
    return stl;
}

} // namespace

Result<std::string> tidyStl(std::string_view bytes) {
    std::uint32_t count = 0;
    if (bytes.size() >= kStlHeader) std::memcpy(&count, &bytes[kStlHeader - sizeof count], sizeof count);
    const std::size_t size = kStlHeader + count * kStlTriangle;
    // A binary file may start with "solid" too, so its size is the better sign.
    if (size != bytes.size())
        if (Lines lines(bytes); lines.isText()) return asciiStlToBinary(lines);
    if (size > bytes.size())
        return malformed(format("the file has been cut short: it has {} of its {} bytes", bytes.size(), size));
    if (count == 0) return noTriangles();
    std::string stl(bytes.substr(0, size));
    for (std::size_t triangle = kStlHeader; triangle < size; triangle += kStlTriangle)
        std::memset(&stl[triangle], 0, kStlNormal);
    return stl;
}

} // namespace rondo::importers
