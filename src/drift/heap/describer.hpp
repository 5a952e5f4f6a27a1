// Shows DriftScript values to a `Visitor`, for descriptions and fingerprints. No Ref appears in what it shows.
//
//     record    an object            option     null or its value; {"some": ...} around another option
//     list      a list               variant    its name, or {name: payload}
//
// Sharing can be observed, so a record or list that it has shown before is {"$same": n}, for the nth that it met.
#pragma once

#include "heap/heap.hpp"

#include <unordered_map>

namespace rondo::drift {

class ValueDescriber {
public:
    ValueDescriber(const Heap& heap, Visitor& visitor) : heap_(heap), visitor_(visitor) {}

    /// A lone `Type::Ref` will do for a record or a list.
    void describe(std::string_view name, FullType type, std::span<const Slot> parts);
    void describe(std::string_view name, Ref object);
    /// What is nested too deeply is shown as {"$later": n}. This adds those as a list "$later", if there are any.
    void finish();

private:
    void describeScalar(std::string_view name, Type type, Slot value);
    void describeVariant(std::string_view name, const Shape& shape, std::span<const Slot> parts);
    void describeMember(std::string_view name, const Shape::Member& member, const Slot* holder);
    void describeContents(std::string_view name, Ref object);

    const Heap& heap_;
    Visitor& visitor_;
    std::unordered_map<Ref, std::size_t> numbers_;
    std::vector<Ref> later_;
    int depth_ = 0;
};

} // namespace rondo::drift
