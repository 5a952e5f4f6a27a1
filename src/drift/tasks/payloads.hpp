// An event's fields as JSON, which is how they cross to C++ and to the other kinds of rule.
//
//     record    an object            option     null or its value; {"some": ...} around another option
//     list      an array             variant    its name, or {name: payload}
//     Entity    its id, or else its handle as a number; null for no entity
#pragma once

#include "run/lane.hpp"

#include <rondo/core/json.hpp>

namespace rondo::drift {

class PayloadWriter {
public:
    explicit PayloadWriter(Ecs& ecs) : ecs_(ecs) {}

    /// Nothing for a record that holds itself, or is too large or deep to cross. Valid until the next call.
    [[nodiscard]] std::optional<std::string_view> write(Ref record);

private:
    bool writeObject(std::string_view name, Ref object, int depth);
    bool writeMember(std::string_view name, const Shape::Member& member, const Slot* holder, int depth);
    bool writeValue(std::string_view name, FullType type, const Slot* parts, int depth);

    Ecs& ecs_;
    JsonWriter writer_;
};

/// Charges for the search.
[[nodiscard]] Entity findById(Ecs& ecs, std::string_view id);

/// Makes the event's record. Fields that the payload lacks take their defaults, and keys that the event lacks are
/// ignored. An event with one field also takes that field's value, bare. It runs code, and never collects.
[[nodiscard]] Result<Ref> readPayload(Lane& lane, const EventType& event, const Json& payload);

} // namespace rondo::drift
