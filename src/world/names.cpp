// Ids, names and tags.
#include <rondo/core/text.hpp>
#include <rondo/world/world.hpp>

namespace rondo {
namespace {

// An entity's tags are one text, so that entities with the same tags share it: each is its size, then its bytes.
using TagSize = std::uint32_t;

std::string_view takeTag(std::string_view& packed) {
    TagSize size = 0;
    std::memcpy(&size, packed.data(), sizeof size);
    const std::string_view tag = packed.substr(sizeof size, size);
    packed.remove_prefix(sizeof size + size);
    return tag;
}

void appendTag(std::string& packed, std::string_view tag) {
    const auto size = static_cast<TagSize>(tag.size());
    packed.append(reinterpret_cast<const char*>(&size), sizeof size).append(tag);
}

} // namespace

std::string_view World::text(Entity entity, ComponentId component) const {
    return texts_[get(entity, component, 0).as<TextId>()];
}

void World::setText(Entity entity, ComponentId component, std::string_view value) {
    if (value.empty()) return remove(entity, component);
    add(entity, component);
    set(entity, component, 0, FieldValue(texts_.intern(value)));
}

Entity World::findById(std::string_view id) const {
    const TextId wanted = texts_.find(id);
    for (const Table& table : tables_) {
        if (!table.has(ComponentId::Id)) continue;
        const auto ids = table.column<TextId>(ComponentId::Id, 0);
        for (std::size_t row = 0; row < ids.size(); row++)
            if (ids[row] == wanted) return entityAt(table.slots()[row]);
    }
    return {};
}

std::string World::label(Entity entity) const {
    if (!alive(entity)) return "(destroyed)";
    if (has(entity, ComponentId::Id)) return std::string(id(entity));
    return format("{}#{}", name(entity), serial(entity));
}

bool World::hasTag(Entity entity, std::string_view tag) const {
    for (std::string_view rest = text(entity, ComponentId::Tags); !rest.empty();)
        if (takeTag(rest) == tag) return true;
    return false;
}

std::vector<std::string_view> World::tags(Entity entity) const {
    std::vector<std::string_view> list;
    for (std::string_view rest = text(entity, ComponentId::Tags); !rest.empty();) list.push_back(takeTag(rest));
    return list;
}

bool World::addTag(Entity entity, std::string_view tag) {
    if (!alive(entity) || hasTag(entity, tag)) return false;
    std::string packed(text(entity, ComponentId::Tags));
    appendTag(packed, tag);
    setText(entity, ComponentId::Tags, packed);
    return true;
}

bool World::removeTag(Entity entity, std::string_view tag) {
    if (!hasTag(entity, tag)) return false;
    std::string packed;
    for (const std::string_view kept : tags(entity))
        if (kept != tag) appendTag(packed, kept);
    setText(entity, ComponentId::Tags, packed);
    return true;
}

void World::sweepTexts() {
    for (const Table& table : tables_) {
        for (const Table::Column& column : table.fieldColumns()) {
            if (column.type != FieldType::Text) continue;
            for (const TextId id : table.column<TextId>(column.component, column.field)) texts_.mark(id);
        }
    }
    for (const Event& event : arrived_) {
        texts_.mark(event.name);
        texts_.mark(event.payload);
    }
    texts_.sweep();
}

} // namespace rondo
