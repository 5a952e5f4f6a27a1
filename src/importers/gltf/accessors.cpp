#include "accessors.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace rondo::importers::gltf {
namespace {

enum ComponentType : std::uint32_t { Int8 = 5120, Uint8, Int16, Uint16, Uint32 = 5125, Float };

/// An accessor with no view is all zeros, so its count costs the file nothing.
constexpr std::size_t kMostUnbacked = 1 << 20;

struct Layout {
    std::uint32_t type = 0;
    std::size_t width = 0, count = 0;
    bool normalized = false;
};

std::size_t widthOf(std::string_view type) {
    if (type == "SCALAR") return 1;
    if (type == "MAT4") return 16;
    return type == "VEC2" || type == "VEC3" || type == "VEC4" ? type.back() - '0' : 0;
}

/// `place` has the keys "bufferView" and "byteOffset".
template <class Stored, class T>
std::vector<T> unpack(Document& document, const Json& place, const Layout& layout) {
    const Json& view = document.itemOf("bufferViews", child(place, "bufferView"));
    const std::string_view bytes = document.view(view);
    const std::size_t element = layout.width * sizeof(Stored), offset = document.whole(place, "byteOffset", 0);
    const std::size_t stride = std::max<std::size_t>(document.whole(view, "byteStride", 0), element);
    if (layout.count > 0 && offset + (layout.count - 1) * stride + element > bytes.size()) {
        document.fault(place, format("its {} elements do not fit in a view of {} bytes", layout.count, bytes.size()));
        return {};
    }
    std::vector<T> numbers(layout.count * layout.width);
    T* to = numbers.data();
    for (std::size_t index = 0; index < layout.count; index++) {
        for (std::size_t component = 0; component < layout.width; component++, to++) {
            Stored stored{};
            std::memcpy(&stored, &bytes[offset + index * stride + component * sizeof stored], sizeof stored);
            *to = static_cast<T>(stored);
            if constexpr (std::floating_point<T> && std::integral<Stored>)
                if (layout.normalized) *to = std::max(*to / static_cast<T>(std::numeric_limits<Stored>::max()), -1.F);
        }
    }
    return numbers;
}

template <class T>
std::vector<T> readDense(Document& document, const Json& place, const Layout& layout) {
    if (layout.type == Uint8) return unpack<std::uint8_t, T>(document, place, layout);
    if (layout.type == Uint16) return unpack<std::uint16_t, T>(document, place, layout);
    if (layout.type == Uint32) return unpack<std::uint32_t, T>(document, place, layout);
    if constexpr (std::floating_point<T>) {
        if (layout.type == Int8) return unpack<std::int8_t, T>(document, place, layout);
        if (layout.type == Int16) return unpack<std::int16_t, T>(document, place, layout);
        if (layout.type == Float) return unpack<float, T>(document, place, layout);
    }
    document.fault(place, format("{} is the wrong componentType for what this holds", layout.type));
    return {};
}

template <class T>
void applySparse(Document& document, const Json& sparse, Layout layout, std::vector<T>& numbers) {
    const std::size_t elements = std::exchange(layout.count, document.whole(sparse, "count", {}));
    const Json& where = child(sparse, "indices");
    const auto indices =
        readDense<std::uint32_t>(document, where, {document.whole(where, "componentType", {}), 1, layout.count});
    const std::vector<T> values = readDense<T>(document, child(sparse, "values"), layout);
    for (std::size_t i = 0; i < layout.count && document.status(); i++) {
        if (indices[i] >= elements) return document.fault(sparse, "a sparse index is out of range");
        std::copy_n(&values[i * layout.width], layout.width, &numbers[indices[i] * layout.width]);
    }
}

template <class T>
std::vector<T> read(Document& document, const Json& reference, const Expected& expected) {
    const Json& accessor = document.itemOf("accessors", reference);
    if (!present(accessor)) return {};
    const std::string_view type = document.text(accessor, "type");
    const Layout layout{document.whole(accessor, "componentType", {}), widthOf(type),
                        document.whole(accessor, "count", {}), booleanAt(accessor, "normalized", false)};
    const bool backed = present(child(accessor, "bufferView"));
    if (layout.width != expected.width)
        document.fault(accessor, format("its type is {}, where {} numbers are needed", quote(type), expected.width));
    if (expected.count && layout.count != *expected.count)
        document.fault(accessor, format("it has {} elements, where {} are needed", layout.count, *expected.count));
    if (!backed && !expected.count && layout.count > kMostUnbacked) document.fault(accessor, "it has no bufferView");
    if (!document.status()) return {};

    std::vector<T> numbers =
        backed ? readDense<T>(document, accessor, layout) : std::vector<T>(layout.count * layout.width);
    if (const Json& sparse = child(accessor, "sparse"); present(sparse)) applySparse(document, sparse, layout, numbers);
    if (!document.status()) return {};
    return numbers;
}

} // namespace

std::vector<float> readFloats(Document& document, const Json& reference, Expected expected) {
    return read<float>(document, reference, expected);
}

std::vector<std::uint32_t> readIndices(Document& document, const Json& reference, Expected expected) {
    return read<std::uint32_t>(document, reference, expected);
}

} // namespace rondo::importers::gltf
