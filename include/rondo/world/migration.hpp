// What becomes of a component's values when its definition changes, on a reload or when an old save is loaded.
//
// A field is known by its identity, never by its place. One that both definitions have keeps its value, a new one
// takes its initial value, and one that has gone is dropped. A field's type cannot change, but an enum's variants
// are known by name, so they can be added, moved, and removed if nothing holds them.
#pragma once

#include <rondo/core/error.hpp>
#include <rondo/world/component.hpp>

namespace rondo {

/// The field of `from` that `field` of `to` carries on, if there is one. A presence flag follows its field.
[[nodiscard]] std::optional<std::size_t> findPredecessor(const ComponentDef& from, const ComponentDef& to,
                                                         std::size_t field);
/// Any two enums count as one type.
[[nodiscard]] bool keepsType(const FieldDef& from, const FieldDef& to);
/// For fields that keep their type. Nothing for a variant that has gone. An absent value needs none: it is zero.
[[nodiscard]] std::optional<FieldValue> migrateValue(const FieldDef& from, const FieldDef& to, FieldValue value);
/// "f32", "Entity?" or "an enum".
[[nodiscard]] std::string spellType(const FieldDef& field);

/// Whether the world's entities can have `field` of `to` in place of what `component` has now. The errors are
/// `world.type-changed` and `world.variant-in-use`.
[[nodiscard]] Status checkMigration(const World& world, ComponentId component, const ComponentDef& to,
                                    std::size_t field);
/// Whether `component` can be retired, which it cannot while an entity has it: `world.component-in-use`.
[[nodiscard]] Status checkRetirement(const World& world, ComponentId component);

} // namespace rondo
