#include "3d/shape_store.hpp"

#include "3d/checks.hpp"

#include <rondo/core/assert.hpp>

#include <algorithm>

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

/// Solids are always built from words, so that one rebuilt from a snapshot has the same bits.
Shape decode(std::span<const std::uint32_t> words) {
    Shape shape;
    Reader{words.data()}(shape);
    return shape;
}

} // namespace

ShapeId ShapeStore::encode(const Shape& shape) {
    words_.clear();
    Writer{words_}(shape);
    Hasher hasher;
    for (const std::uint32_t word : words_) hasher.integer(word);
    return hasher.digest();
}

Status ShapeStore::insert(ShapeId id) {
    const Shape shape = decode(words_);
    Result<SolidShape> solid = SolidShape::build(shape);
    RONDO_TRY(solid);
    const std::size_t bytes = std::span(words_).size_bytes();
    const bool kept = bytes >= kLargeBytes && keptBytes_ + bytes <= kKeptBytes;
    if (kept) keptBytes_ += bytes;
    entries_.emplace(
        id, Entry{.words = words_, .solid = std::move(*solid), .holdsMesh = rigid::holdsMesh(shape), .kept = kept});
    return {};
}

Result<ShapeId> ShapeStore::acquire(const Shape& shape) {
    const ShapeId id = encode(shape);
    if (!entries_.contains(id)) RONDO_TRY(insert(id));
    retain(id);
    return id;
}

void ShapeStore::retain(ShapeId id) {
    ++entries_.at(id).users;
}

void ShapeStore::release(ShapeId id) {
    Entry& entry = entries_.at(id);
    if (--entry.users == 0 && !entry.kept) entries_.erase(id);
}

Result<const SolidShape*> ShapeStore::borrow(const Shape& shape) {
    const ShapeId id = encode(shape);
    if (const auto found = entries_.find(id); found != entries_.end()) return &found->second.solid;
    const auto* recent = std::ranges::find(borrowed_, id, &Borrowed::id);
    if (recent != borrowed_.end() && recent->solid.native()) return &recent->solid;

    Result<SolidShape> solid = SolidShape::build(decode(words_));
    RONDO_TRY(solid);
    Borrowed& oldest = borrowed_[nextBorrowed_++ % borrowed_.size()];
    oldest = {id, std::move(*solid)};
    return &oldest.solid;
}

void ShapeStore::save(SnapshotWriter& out) const {
    for (const auto& [id, entry] : entries_) {
        if (entry.kept) continue;
        out.value(true);
        out.value(id);
        out.list(entry.words);
    }
    out.value(false);
}

void ShapeStore::restore(SnapshotReader& in) {
    bool more = false;
    for (in.value(more); more; in.value(more)) {
        ShapeId id = 0;
        in.value(id);
        in.list(words_);
        if (!entries_.contains(id)) RONDO_CHECK(insert(id));
    }
}

} // namespace rondo::physics::rigid
