// The locals of waiting tasks in a saved game, with the records and lists that they lead to. Each of those is written
// once, in one flat list, so sharing, cycles and any depth all survive.
#pragma once

#include "heap/heap.hpp"

#include <rondo/world/archive.hpp>

namespace rondo::drift {

class FrameWriter {
public:
    FrameWriter(SaveWriter& out, const Heap& heap) : out_(out), heap_(heap) {}

    /// Writes the object's place in the list.
    void refer(std::string_view name, Ref object);
    /// Writes the list, as "objects".
    void finish();

private:
    void writeObject(Ref object);
    void writeValue(std::string_view name, FullType type, std::span<const Slot> parts);
    void writeMember(std::string_view name, const Shape::Member& member, const Slot* holder);

    SaveWriter& out_;
    const Heap& heap_;
    std::vector<Ref> objects_;
    std::map<Ref, std::size_t> places_;
};

class FrameReader {
public:
    /// "objects" is a member of `in.current()`. Nothing may be collected while this lives.
    FrameReader(SaveReader& in, Heap& heap);

    /// Makes the object that the member refers to, as the frame of this await. Null if it, or anything that it leads
    /// to, lacks a field that today's program has, or has one of another type.
    [[nodiscard]] Ref read(std::string_view name, const Await& await);

private:
    /// An object that is made but may not be filled yet. `shape` is what it must be or extend, or none for a loop's
    /// list.
    [[nodiscard]] Ref reach(const Json& reference, std::optional<std::uint32_t> shape);
    [[nodiscard]] bool fill(Ref object, const Json& saved);
    [[nodiscard]] bool readValue(const Json& saved, FullType type, std::span<Slot> parts);
    [[nodiscard]] bool readMember(const Json& saved, const Shape::Member& member, Slot* holder);

    SaveReader& in_;
    Heap& heap_;
    const Shapes& shapes_;
    std::span<const Json> saved_;
    std::span<const FullType> loopLists_;
    std::vector<Ref> objects_;      ///< By place; null until it is reached.
    std::vector<std::size_t> made_; ///< The places that this `read` has reached.
};

} // namespace rondo::drift
