#include "3d/shape_store.hpp"

#include "3d/checks.hpp"
#include "3d/shape_words.hpp"

#include <rondo/core/assert.hpp>

#include <algorithm>

namespace rondo::physics::rigid {

ShapeId ShapeStore::encode(const Shape& shape) {
    encodeShape(shape, words_);
    Hasher hasher;
    for (const std::uint32_t word : words_) hasher.integer(word);
    return hasher.digest();
}

Status ShapeStore::insert(ShapeId id) {
    Result<SolidShape> solid = SolidShape::build(words_);
    RONDO_TRY(solid);
    const std::size_t bytes = std::span(words_).size_bytes();
    const bool kept = bytes >= kLargeBytes && keptBytes_ + bytes <= kKeptBytes;
    if (kept) keptBytes_ += bytes;
    const bool mesh = rigid::holdsMesh(decodeShape(words_));
    entries_.emplace(id, Entry{.words = words_, .solid = std::move(*solid), .holdsMesh = mesh, .kept = kept});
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

    Result<SolidShape> solid = SolidShape::build(words_);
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
