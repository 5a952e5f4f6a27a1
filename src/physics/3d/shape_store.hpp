// The shapes that a world uses, shared by content, and their place in snapshots.
//
// A snapshot cannot say when it is dropped, so it carries the descriptions of its shapes, and the store forgets a
// shape with its last body. Copying a level's mesh into each snapshot would be slow, though: large shapes stay in the
// store for good, up to a budget, and snapshots only name them.
#pragma once

#include "3d/engine.hpp"

#include <map>

namespace rondo::physics::rigid {

/// A digest of a shape's values in single precision.
using ShapeId = std::uint64_t;

class ShapeStore {
public:
    static constexpr std::size_t kLargeBytes = 4096, kKeptBytes = 32 << 20;

    /// Finds or builds a shape that passed `checkShape`, for one more body.
    Result<ShapeId> acquire(const Shape& shape);
    void retain(ShapeId id);
    void release(ShapeId id);

    [[nodiscard]] const SolidShape& solid(ShapeId id) const { return entries_.at(id).solid; }
    [[nodiscard]] bool holdsMesh(ShapeId id) const { return entries_.at(id).holdsMesh; }
    /// For a query: built if it is not among the last few, and valid until the next call.
    Result<const SolidShape*> borrow(const Shape& shape);

    void save(SnapshotWriter& out) const;
    /// Adds the snapshot's missing shapes, for its bodies to `retain`.
    void restore(SnapshotReader& in);

private:
    struct Entry {
        std::vector<std::uint32_t> words;
        SolidShape solid;
        std::size_t users = 0;
        bool holdsMesh = false;
        bool kept = false;
    };
    struct Borrowed {
        ShapeId id = 0;
        SolidShape solid;
    };

    /// Leaves the shape in `words_`.
    ShapeId encode(const Shape& shape);
    /// Makes an entry from `words_`.
    Status insert(ShapeId id);

    std::map<ShapeId, Entry> entries_;
    std::size_t keptBytes_ = 0;
    std::array<Borrowed, 16> borrowed_;
    std::size_t nextBorrowed_ = 0;
    std::vector<std::uint32_t> words_;
};

} // namespace rondo::physics::rigid
