// Copies values from the heap of an old program to that of a new one, in the new one's shapes.
#pragma once

#include "reload/types.hpp"
#include "run/lane.hpp"

namespace rondo::drift {

/// What was shared stays shared, cycles included. It runs the new program's code for defaults, and never collects.
class ValueMover {
public:
    /// `lane` is the new program's.
    ValueMover(const TypeMatch& types, const Heap& old, Lane& lane)
        : types_(types), old_(old), lane_(lane), heap_(lane.ecs.heap()) {}

    /// `from` is an old record's slots or a sum's parts, and `to` a new one's. The two members are of the same type.
    /// The objects that it leads to are only complete after `finish`.
    [[nodiscard]] Status moveMember(const Slot* from, const Shape::Member& source, Slot* to,
                                    const Shape::Member& target);
    /// Its counterpart of that shape, likewise.
    [[nodiscard]] Result<Ref> moveObject(Ref object, std::uint32_t shape);
    /// Sets a member that is zero to an empty list, a record's defaults, or the first variant with no payload.
    [[nodiscard]] Status blankMember(Slot* to, const Shape::Member& target, int depth = 0);
    [[nodiscard]] Result<Ref> allocate(std::uint32_t shape);
    [[nodiscard]] Status finish();

private:
    using Parts = std::array<Slot, kMostParts>;
    struct Copy {
        Ref from, to;
    };
    /// How the objects of one old shape become those of a new one.
    struct Recipe {
        std::vector<std::optional<std::uint32_t>> sources; ///< By new member.
        bool needsDefaults = false;
    };

    [[nodiscard]] Result<Parts> moveValue(FullType from, const Parts& value, FullType to);
    [[nodiscard]] Result<Parts> moveVariant(const Shape& from, const Parts& value, const Shape& to);
    [[nodiscard]] Result<Ref> moveRecord(Ref object, std::uint32_t knownAs);
    [[nodiscard]] const Recipe& recipeFor(std::uint32_t old, std::uint32_t next);
    [[nodiscard]] Status fillRecord(Copy copy);
    [[nodiscard]] Status fillList(Copy copy);
    [[nodiscard]] Result<Parts> blankValue(FullType type, int depth);
    [[nodiscard]] Result<Ref> create(const Shape& record);

    const TypeMatch& types_;
    const Heap& old_;
    Lane& lane_;
    Heap& heap_;
    std::map<std::pair<Ref, std::uint32_t>, Ref> moved_; ///< By old object and new shape.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Recipe> recipes_;
    std::vector<Copy> unfilled_;
};

} // namespace rondo::drift
