// Where records and lists live: one block of slots that never moves, filled from the front.
//
// An object is a header, then its slots; a `Ref` is the index of the first of those. The program's constants come
// first and never change. Collection copies what the roots reach, so it changes Refs, and must happen where no
// register holds one. Any number of threads may read the heap, and one at a time may allocate.
#pragma once

#include "ir/program.hpp"

#include <memory>

namespace rondo::drift {

class Heap final : private TextHolder {
public:
    /// Whatever holds Refs or texts while no code runs. It saves and restores them itself, as plain numbers.
    class Roots {
    public:
        /// Calls `keep` on each value that it holds.
        virtual void trace(Heap& heap) = 0;

    protected:
        ~Roots() = default;
    };

    /// `bytes` is the limit. Memory is only taken as it is used.
    Heap(const Program& program, TextPool& texts, std::uint64_t bytes);
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    [[nodiscard]] Slot* base() const { return slots_.get(); }
    [[nodiscard]] const Shapes& shapes() const { return shapes_; }
    [[nodiscard]] TextPool& texts() const { return texts_; }
    /// What it was made as, which may extend the type that it is known by.
    [[nodiscard]] const Shape& shapeOf(Ref object) const { return shapes_[headerOf(object).shape]; }
    /// The place of that among `shapes()`.
    [[nodiscard]] std::uint32_t shapeIndexOf(Ref object) const { return headerOf(object).shape; }
    [[nodiscard]] bool isConstant(Ref object) const { return object <= first_; }
    /// A record's slots, or the parts of a list's elements.
    [[nodiscard]] std::span<Slot> contentsOf(Ref object) const;
    /// The types of `contentsOf`, which a list repeats for each element.
    [[nodiscard]] std::span<const Type> patternOf(Ref object) const;

    // These give null or false if the heap is full. `work` is lowered by what they cost.
    /// A record of zeros, or an empty list.
    [[nodiscard]] Ref allocate(std::uint32_t shape) { return carve({shape, sizes_[shape]}); }
    /// Makes room in a list for at least `count` elements.
    [[nodiscard]] bool reserve(Ref list, std::uint32_t count, std::int64_t& work);
    /// Copies all that `object` reaches, which must hold no cycle. It stops early once `work` is below zero.
    [[nodiscard]] Ref copy(Ref object, std::int64_t& work);
    [[nodiscard]] static Error outOfMemory();

    /// Closes the gap that an element leaves. `index` must be in range.
    void remove(Ref list, std::uint32_t index, std::int64_t& work) const;
    /// Compares contents, cycles included. It stops early once `work` is below zero.
    [[nodiscard]] bool equal(Ref a, Ref b, std::int64_t& work) const;

    /// `roots` must last as long as the heap is used.
    void addRoots(Roots& roots) { roots_.push_back(&roots); }
    /// For `Roots::trace`: keeps what a part of any type leads to, and updates it if it is a Ref.
    void keep(Type type, Slot& part);
    void keep(Ref& object);
    /// Collects if enough has been allocated since the last time, which depends on nothing but the saved state.
    void collectIfDue() {
        if (top_ > collectAt_) collect();
    }
    /// Where the next object goes. Moving it back drops all that was made since; nothing may refer to that.
    [[nodiscard]] Ref top() const { return top_; }
    void moveTop(Ref top) { top_ = top; }
    /// In use, garbage included.
    [[nodiscard]] std::size_t bytes() const { return (top_ - first_) * sizeof(Slot); }

    // Fingerprints and descriptions start from the roots: see `ValueDescriber`.
    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    [[nodiscard]] Header headerOf(Ref object) const { return fromSlot<Header>(slots_[object - 1]); }
    [[nodiscard]] Ref carve(Header header) {
        if (header.size >= end_ - top_) return 0;
        const Ref object = top_ + 1;
        slots_[top_] = toSlot(header);
        std::fill_n(&slots_[object], header.size, 0);
        top_ = object + header.size;
        return object;
    }
    [[nodiscard]] Ref copyOne(Ref object, std::int64_t& work);

    // collector.cpp
    void collect();
    void planCollection();
    [[nodiscard]] Ref evacuate(Ref object, std::uint32_t size);
    void markTexts() override;

    const Shapes& shapes_;
    TextPool& texts_;
    std::vector<std::uint32_t> sizes_; ///< By shape.
    std::uint32_t first_, top_, end_;  ///< After the constants, after the last object, and the limit.
    std::uint32_t collectAt_ = 0;
    std::unique_ptr<Slot[]> slots_;
    std::vector<Roots*> roots_;
    std::vector<Slot> survivors_; ///< What collection copies into.
    std::vector<Ref> pending_;    ///< Copies whose own Refs are yet to be followed.
    bool marksTexts_ = false;
};

} // namespace rondo::drift
