#include "heap/heap.hpp"

#include <set>

namespace rondo::drift {
namespace {

constexpr std::uint64_t kMostSlots = 1U << 30;
constexpr std::uint32_t kLeastCapacity = 4;
/// Visiting one object, beside the work for its slots.
constexpr std::int64_t kObjectWork = 8;
/// A comparison that has taken this many objects starts to look out for cycles, which costs more for each.
constexpr std::int64_t kLongComparison = 256, kCycleWork = 64;

} // namespace

Heap::Heap(const Program& program, TextPool& texts, std::uint64_t bytes)
    : shapes_(program.shapes), texts_(texts), first_(static_cast<std::uint32_t>(program.constantObjects.size())),
      top_(first_), end_(first_) {
    for (std::uint32_t shape = 0; shape < shapes_.size(); shape++) {
        sizes_.push_back(static_cast<std::uint32_t>(shapes_[shape].slots.size()));
        if (isReference(shapes_[shape].kind))
            end_ = first_ + static_cast<std::uint32_t>(std::min(bytes / sizeof(Slot), kMostSlots));
    }
    // The margin lets code read the fields of a null Ref, if it does not use them.
    slots_ = std::make_unique_for_overwrite<Slot[]>(end_ + (sizes_.empty() ? 0 : std::ranges::max(sizes_)));
    std::ranges::copy(program.constantObjects, slots_.get());
    planCollection();
    texts_.addHolder(*this);
}

Heap::~Heap() {
    texts_.removeHolder(*this);
}

Error Heap::outOfMemory() {
    return {"drift.heap-limit",
            "records and lists take too much memory",
            {},
            "look for a list that grows without end; if the memory is meant, raise limits.systemHeap in game.json",
            Severity::Limit};
}

std::span<const Type> Heap::patternOf(Ref object) const {
    const Shape& shape = shapeOf(object);
    return shape.kind == Type::List ? shapes_.partsOf(shape.members[0].type) : shape.slots;
}

std::span<Slot> Heap::contentsOf(Ref object) const {
    Slot* const slots = &slots_[object];
    if (shapeOf(object).kind != Type::List) return {slots, headerOf(object).size};
    return {&slots_[slots[kItems]], static_cast<std::size_t>(slots[kLength]) * patternOf(object).size()};
}

bool Heap::reserve(Ref list, std::uint32_t count, std::int64_t& work) {
    Slot* const slots = &slots_[list];
    if (count <= slots[kCapacity]) return true;
    const std::uint64_t capacity = std::max<std::uint64_t>({count, 2 * slots[kCapacity], kLeastCapacity});
    const std::uint64_t size = capacity * patternOf(list).size();
    const Ref items = size > kMostSlots ? 0 : carve({Header::kItemsShape, static_cast<std::uint32_t>(size)});
    if (!items) return false;
    work -= static_cast<std::int64_t>(size / 2);
    std::ranges::copy(contentsOf(list), &slots_[items]);
    slots[kCapacity] = capacity;
    slots[kItems] = items;
    return true;
}

void Heap::remove(Ref list, std::uint32_t index, std::int64_t& work) const {
    const std::size_t width = patternOf(list).size();
    const std::span<Slot> rest = contentsOf(list).subspan(index * width);
    std::ranges::copy(rest.subspan(width), rest.begin());
    work -= std::ssize(rest) / 4;
    slots_[list + kLength]--;
}

Ref Heap::copyOne(Ref object, std::int64_t& work) {
    const Ref twin = carve(headerOf(object));
    if (!twin) return 0;
    if (shapeOf(object).kind == Type::List) {
        if (!reserve(twin, static_cast<std::uint32_t>(slots_[object + kLength]), work)) return 0;
        slots_[twin + kLength] = slots_[object + kLength];
    }
    std::ranges::copy(contentsOf(object), contentsOf(twin).begin());
    work -= kObjectWork + std::ssize(contentsOf(object));
    return twin;
}

Ref Heap::copy(Ref object, std::int64_t& work) {
    const Ref root = copyOne(object, work);
    pending_.assign(root ? 1 : 0, root);
    while (!pending_.empty() && work >= 0) {
        const std::span<Slot> contents = contentsOf(pending_.back());
        const std::span<const Type> pattern = patternOf(pending_.back());
        pending_.pop_back();
        for (std::size_t i = 0; i < contents.size(); i++) {
            if (pattern[i % pattern.size()] != Type::Ref || !contents[i]) continue;
            pending_.push_back(copyOne(static_cast<Ref>(contents[i]), work));
            contents[i] = pending_.back();
            if (!contents[i]) return 0;
        }
    }
    return root;
}

bool Heap::equal(Ref a, Ref b, std::int64_t& work) const {
    thread_local std::vector<std::pair<Ref, Ref>> pending;
    std::set<std::pair<Ref, Ref>> assumed; // A pair that comes up again is equal unless something else is not.
    pending.assign(1, {a, b});
    for (std::int64_t taken = 0; !pending.empty() && work >= 0; taken++) {
        const auto [left, right] = pending.back();
        pending.pop_back();
        work -= taken < kLongComparison ? kObjectWork : kCycleWork;
        if (left == right || (taken >= kLongComparison && !assumed.emplace(left, right).second)) continue;
        if (!left || !right || headerOf(left).shape != headerOf(right).shape) return false;
        const std::span<const Slot> xs = contentsOf(left), ys = contentsOf(right);
        const std::span<const Type> pattern = patternOf(left);
        if (xs.size() != ys.size()) return false;
        work -= std::ssize(xs);
        for (std::size_t i = 0; i < xs.size(); i++) {
            const Type type = pattern[i % pattern.size()];
            if (type == Type::Ref) {
                pending.emplace_back(xs[i], ys[i]);
                work -= kObjectWork;
            } else if (type == Type::F32   ? fromSlot<float>(xs[i]) != fromSlot<float>(ys[i])
                       : type == Type::F64 ? fromSlot<double>(xs[i]) != fromSlot<double>(ys[i])
                                           : xs[i] != ys[i]) {
                return false;
            }
        }
    }
    return true;
}

void Heap::save(SnapshotWriter& out) const {
    out.value(top_);
    out.value(collectAt_);
    out.bytes(std::as_bytes(std::span(base() + first_, top_ - first_)));
}

void Heap::restore(SnapshotReader& in) {
    in.value(top_);
    in.value(collectAt_);
    in.bytes(std::as_writable_bytes(std::span(base() + first_, top_ - first_)));
}

} // namespace rondo::drift
