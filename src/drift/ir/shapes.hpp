// Records, lists, enums, options, results and the host's handles, and how each is held in scalars.
//
// A value is one or more *parts*, each a scalar with a register, a column or a heap slot to itself:
//
//     record, list            a Ref
//     enum, option, result    a tag, then the parts of the payloads. Variants share parts of equal type, and
//                             those that a value does not use are zero. A payload that would hold its own
//                             enum, or is too wide, is a Ref to a box.
//     opaque                  one scalar of the host's choice
//
// So a part always has the same type, and values are equal when their parts are.
#pragma once

#include "ir/types.hpp"
#include "syntax/report.hpp"

#include <array>
#include <deque>
#include <map>
#include <span>
#include <vector>

namespace rondo::drift {

/// A type as a program sees it.
struct FullType {
    Type type = Type::Invalid;
    std::uint32_t index = 0; ///< The component of a row, or the shape of a type that has one.

    constexpr FullType() = default;
    constexpr FullType(Type kind, std::uint32_t place = 0) : type(kind), index(place) {}

    auto operator<=>(const FullType&) const = default;
};

/// No value has more.
constexpr std::size_t kMostParts = 8;

/// The variants of an option and of a result, whose tag is a `Bool`. An enum's tag is a `U8`.
constexpr std::uint32_t kNone = 0, kSome = 1, kErr = 0, kOk = 1;
/// The slots of a list. `kItems` is a Ref to its elements' parts, one element after another.
constexpr std::uint32_t kLength = 0, kCapacity = 1, kItems = 2;

struct Shape {
    /// A record's field, a variant, or a list's element.
    struct Member {
        std::string_view name;
        FullType type{Type::Void}; ///< `Void` for a variant without a payload.
        std::string identity;      ///< A field's `@id`, or else its name.
        /// Where its parts are: among a record's slots, or among an enum's parts.
        std::vector<std::uint32_t> places;
        std::optional<std::uint32_t> box;     ///< The record that holds a boxed payload. `places` is of the Ref.
        std::optional<std::uint32_t> initial; ///< The function that gives a field's default, if it has one.
        Span span;                            ///< Of a field's name.
    };

    Type kind = Type::Record;
    std::string name;
    std::vector<Member> members;       ///< A base's fields come first.
    std::optional<std::uint32_t> base; ///< Of a record.
    std::vector<Type> parts;           ///< Of a value.
    std::vector<Type> slots;           ///< Of what a record's or list's Ref leads to.
    /// The function that makes a record from its defaults, if the program declares the record.
    std::optional<std::uint32_t> creator;
    const SourceFile* file = nullptr; ///< Of a record, an event or an enum that the program declares.
    Span span;                        ///< Of its name there.
    bool isChangeable = false;        ///< Whether the program could change a value of it, or what that leads to.

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view member) const;
    [[nodiscard]] std::vector<std::string_view> memberNames() const;
    /// Whether it is an enum none of whose variants has a payload.
    [[nodiscard]] bool isPlainEnum() const { return kind == Type::Enum && parts.size() == 1; }
};

class Shapes {
public:
    /// Give it its `kind`, `name` and its members' names and types, or for an opaque type its one part.
    FullType add(Shape shape);
    [[nodiscard]] FullType optionOf(FullType value);
    [[nodiscard]] FullType resultOf(FullType value, FullType error);
    [[nodiscard]] FullType listOf(FullType element);
    /// Works out parts, places and slots, once every declared type has its members. Later shapes get them at once.
    void layOut();

    /// References stay valid as shapes are added.
    [[nodiscard]] Shape& operator[](std::uint32_t index) { return shapes_[index]; }
    [[nodiscard]] const Shape& operator[](std::uint32_t index) const { return shapes_[index]; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(shapes_.size()); }

    /// Of any type. One without a shape is its own only part.
    [[nodiscard]] std::span<const Type> partsOf(FullType type) const;
    /// The type of an option's value or a list's elements.
    [[nodiscard]] FullType elementOf(FullType type) const { return shapes_[type.index].members.back().type; }
    /// Whether `record` is `base`, or has it among its bases.
    [[nodiscard]] bool extends(std::uint32_t record, std::uint32_t base) const;
    /// As a program writes it, but for a row, which is just "row".
    [[nodiscard]] std::string_view spell(FullType type) const;

private:
    FullType intern(Type kind, std::string name, std::vector<Shape::Member> members);
    void flatten(std::uint32_t index, std::vector<std::uint32_t>& underway);
    void placeFields(Shape& shape) const;

    std::deque<Shape> shapes_;
    std::map<std::array<FullType, 3>, std::uint32_t> interned_;
    std::uint32_t laidOut_ = 0;
    bool isSealed_ = false;
};

} // namespace rondo::drift
