// Copies what the roots reach to a spare block, and that back to the front of the heap. The cost follows what is
// alive, so a system's own records and lists are free to drop.
#include "heap/heap.hpp"

namespace rondo::drift {
namespace {

/// Slots of garbage that are not worth a collection. Snapshots hold them, so it is small.
constexpr std::uint32_t kSlack = 2048;

} // namespace

void Heap::planCollection() {
    collectAt_ = top_ + std::min(top_ - first_ + kSlack, (end_ - top_) / 2);
}

Ref Heap::evacuate(Ref object, std::uint32_t size) {
    const auto moved = static_cast<Ref>(first_ + survivors_.size() + 1);
    survivors_.push_back(toSlot(Header{headerOf(object).shape, size}));
    survivors_.insert(survivors_.end(), &slots_[object], &slots_[object] + size);
    slots_[object - 1] = toSlot(Header{Header::kMovedShape, moved});
    return moved;
}

void Heap::keep(Ref& object) {
    if (object <= first_) return;
    if (const Header header = headerOf(object); header.shape == Header::kMovedShape) {
        object = header.size;
    } else {
        object = evacuate(object, header.size);
        pending_.push_back(object);
    }
}

void Heap::keep(Type type, Slot& part) {
    if (type == Type::String && marksTexts_) texts_.mark(fromSlot<TextId>(part));
    if (type != Type::Ref) return;
    auto object = static_cast<Ref>(part);
    keep(object);
    part = object;
}

void Heap::collect() {
    survivors_.clear();
    pending_.clear();
    for (Roots* roots : roots_) roots->trace(*this);
    while (!pending_.empty()) {
        std::size_t at = pending_.back() - first_;
        pending_.pop_back();
        const Shape& shape = shapes_[fromSlot<Header>(survivors_[at - 1]).shape];
        std::span<const Type> pattern = shape.slots;
        std::size_t count = pattern.size();
        if (shape.kind == Type::List) {
            const auto items = static_cast<Ref>(survivors_[at + kItems]);
            if (items <= first_) continue;
            pattern = shapes_.partsOf(shape.members[0].type);
            count = survivors_[at + kLength] * pattern.size();
            const Ref moved = evacuate(items, headerOf(items).size);
            survivors_[at + kItems] = moved;
            at = moved - first_;
        }
        for (std::size_t i = 0; i < count; i++) {
            Slot part = survivors_[at + i]; // Not a reference: keeping it may grow `survivors_`.
            keep(pattern[i % pattern.size()], part);
            survivors_[at + i] = part;
        }
    }
    std::ranges::copy(survivors_, base() + first_);
    top_ = first_ + static_cast<std::uint32_t>(survivors_.size());
    planCollection();
}

void Heap::markTexts() {
    marksTexts_ = true;
    collect();
    marksTexts_ = false;
}

} // namespace rondo::drift
