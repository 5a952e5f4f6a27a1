#include "3d/shape_words.hpp"

#include <bit>

namespace rondo::physics::rigid {
namespace {

/// Lists a geometry's fields once, for both the writer and the reader.
template <class Coder, class Kind>
void codeFields(Coder& code, Kind& kind) {
    if constexpr (requires { kind.halfExtents; }) code(kind.halfExtents);
    if constexpr (requires { kind.radius; }) code(kind.radius);
    if constexpr (requires { kind.halfHeight; }) code(kind.halfHeight);
    if constexpr (requires { kind.points; }) code(kind.points);
    if constexpr (requires { kind.vertices; }) code(kind.vertices);
    if constexpr (requires { kind.indices; }) code(kind.indices);
    if constexpr (requires { kind.parts; }) code(kind.parts);
}

struct Writer {
    std::vector<std::uint32_t>& words;

    void operator()(std::uint32_t word) { words.push_back(word); }
    void operator()(double number) { (*this)(std::bit_cast<std::uint32_t>(static_cast<float>(number) + 0.0F)); }
    void operator()(Vec3 v) {
        for (const double component : {v.x, v.y, v.z}) (*this)(component);
    }
    template <class T>
    void operator()(const std::vector<T>& items) {
        (*this)(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) (*this)(item);
    }
    void operator()(const Shape& shape) {
        const Quat rotation = normalized(shape.rotation);
        (*this)(shape.offset);
        for (const double component : {rotation.x, rotation.y, rotation.z, rotation.w}) (*this)(component);
        (*this)(static_cast<std::uint32_t>(shape.geometry.index()));
        std::visit([this](const auto& kind) { codeFields(*this, kind); }, shape.geometry);
    }
};

template <std::size_t Index = 0>
Geometry geometryOfKind(std::size_t kind) {
    if constexpr (Index + 1 < std::variant_size_v<Geometry>) {
        if (kind != Index) return geometryOfKind<Index + 1>(kind);
    }
    return Geometry(std::in_place_index<Index>);
}

struct Reader {
    const std::uint32_t* next;

    void operator()(std::uint32_t& word) { word = *next++; }
    void operator()(double& number) { number = std::bit_cast<float>(*next++); }
    void operator()(Vec3& v) {
        for (double* component : {&v.x, &v.y, &v.z}) (*this)(*component);
    }
    template <class T>
    void operator()(std::vector<T>& items) {
        items.resize(*next++);
        for (T& item : items) (*this)(item);
    }
    void operator()(Shape& shape) {
        Quat& rotation = shape.rotation;
        (*this)(shape.offset);
        for (double* component : {&rotation.x, &rotation.y, &rotation.z, &rotation.w}) (*this)(*component);
        shape.geometry = geometryOfKind(*next++);
        std::visit([this](auto& kind) { codeFields(*this, kind); }, shape.geometry);
    }
};

} // namespace

void encodeShape(const Shape& shape, std::vector<std::uint32_t>& words) {
    words.clear();
    Writer{words}(shape);
}

Shape decodeShape(std::span<const std::uint32_t> words) {
    Shape shape;
    Reader{words.data()}(shape);
    return shape;
}

} // namespace rondo::physics::rigid
