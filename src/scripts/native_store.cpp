#include "native_store.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::scripts {

void detail::nameFields(std::span<NativeField> fields, std::string_view names) {
    for (NativeField& field : fields) {
        names.remove_prefix(names.find_first_not_of(", "));
        field.name = names.substr(0, names.find_first_of(", "));
        names.remove_prefix(field.name.size());
    }
}

NativeStore::NativeStore(const NativeClasses& classes) {
    for (const NativeClass& type : classes.all()) shelves_.push_back({type});
}

std::uint32_t NativeStore::findByName(std::string_view name) const {
    for (std::uint32_t type = 1; type <= shelves_.size(); type++)
        if ((*this)[type].name == name) return type;
    return 0;
}

std::uint32_t NativeStore::findByType(const void* tag) const {
    for (std::uint32_t type = 1; type <= shelves_.size(); type++)
        if ((*this)[type].type == tag) return type;
    return 0;
}

std::vector<std::string_view> NativeStore::names() const {
    std::vector<std::string_view> all;
    all.reserve(shelves_.size());
    for (const Shelf& shelf : shelves_) all.emplace_back(shelf.type.name);
    return all;
}

void NativeStore::Shelf::grow() {
    while (chunks.size() < chunksUsed()) chunks.emplace_back(kPerChunk * type.initial.size());
}

std::uint32_t NativeStore::add(std::uint32_t type, const void* value) {
    Shelf& shelf = shelves_[type - 1];
    if (shelf.free.empty()) {
        shelf.free.push_back(shelf.used++);
        shelf.grow();
    }
    const std::uint32_t slot = shelf.free.back();
    shelf.free.pop_back();
    std::memcpy(object(type, slot), value ? value : shelf.type.initial.data(), shelf.type.initial.size());
    return slot;
}

std::byte* NativeStore::object(std::uint32_t type, std::uint32_t slot) const {
    const Shelf& shelf = shelves_[type - 1];
    return const_cast<std::byte*>(shelf.chunks[slot / kPerChunk].data()) + slot % kPerChunk * shelf.type.initial.size();
}

void NativeStore::save(SnapshotWriter& out) const {
    for (const Shelf& shelf : shelves_) {
        out.value(shelf.used);
        out.list(shelf.free);
        for (std::size_t chunk = 0; chunk < shelf.chunksUsed(); chunk++) out.bytes(shelf.chunks[chunk]);
    }
}

void NativeStore::restore(SnapshotReader& in) {
    for (Shelf& shelf : shelves_) {
        in.value(shelf.used);
        in.list(shelf.free);
        shelf.grow();
        for (std::size_t chunk = 0; chunk < shelf.chunksUsed(); chunk++) in.bytes(shelf.chunks[chunk]);
    }
}

FieldValue readField(const std::byte* object, const NativeField& field, std::size_t index) {
    FieldValue value;
    std::memcpy(value.data(), object + field.offset + index * sizeOf(field.type), sizeOf(field.type));
    return value;
}

void writeField(std::byte* object, const NativeField& field, std::size_t index, FieldValue value) {
    std::memcpy(object + field.offset + index * sizeOf(field.type), value.data(), sizeOf(field.type));
}

namespace {

void describeValue(const NativeField& field, FieldValue stored, const World& world, Visitor& visitor) {
    const std::string_view name = field.name;
    switch (field.type) {
    case FieldType::Bool: return visitor.boolean(name, stored.as<bool>());
    case FieldType::F32: return visitor.single(name, stored.as<float>());
    case FieldType::I64: return visitor.integer(name, stored.as<std::int64_t>());
    case FieldType::U64: return visitor.unsignedInteger(name, stored.as<std::uint64_t>());
    case FieldType::Entity:
        return stored.as<Entity>() ? visitor.text(name, world.label(stored.as<Entity>())) : visitor.null(name);
    default: return visitor.number(name, stored.toNumber(field.type));
    }
}

std::optional<FieldValue> readValue(FieldType type, const Json& value, const EntityFinder& find) {
    using Kind = Json::Kind;
    if (type == FieldType::Bool)
        return value.kind == Kind::Boolean ? std::optional(FieldValue(value.boolean)) : std::nullopt;
    if (type != FieldType::Entity)
        return value.kind == Kind::Number ? FieldValue::fromNumber(type, value.number) : std::nullopt;
    const Entity entity = value.kind == Kind::String ? find(value.text) : Entity{};
    return entity || value.kind == Kind::Null ? std::optional(FieldValue(entity)) : std::nullopt;
}

/// Part `index` of a value that is written as a list, or as {x, y, z, w}.
const Json* partOf(const Json& value, std::size_t index, std::size_t count) {
    if (value.items.size() == count) return &value.items[index];
    if (value.members.size() == count && count <= 4) return value.find(std::string_view("xyzw").substr(index, 1));
    return count == 1 ? &value : nullptr;
}

bool assignField(const NativeField& field, std::byte* object, const Json& value, const EntityFinder& find) {
    if (value.kind == Json::Kind::String && field.type == FieldType::F32 && field.count == 4) {
        const std::optional<Color> color = Color::parse(value.text);
        if (color) std::memcpy(object + field.offset, &*color, sizeof *color);
        return color.has_value();
    }
    for (std::size_t index = 0; index < field.count; index++) {
        const Json* part = partOf(value, index, field.count);
        const std::optional<FieldValue> stored = part ? readValue(field.type, *part, find) : std::nullopt;
        if (!stored) return false;
        writeField(object, field, index, *stored);
    }
    return true;
}

} // namespace

void describeFields(const NativeClass& type, const std::byte* object, const World& world, Visitor& visitor) {
    for (const NativeField& field : type.fields) {
        if (field.count > 1) visitor.beginList(field.name);
        for (std::size_t index = 0; index < field.count; index++)
            describeValue(field, readField(object, field, index), world, visitor);
        if (field.count > 1) visitor.end();
    }
}

Status assignFields(const NativeClass& type, std::byte* object, const Json& values, const EntityFinder& find,
                    const SourceFile* file) {
    const auto locate = [file](std::size_t offset, std::size_t size) {
        return file ? file->locate(offset, size) : SourceLocation{};
    };
    for (const JsonMember& member : values.members) {
        const auto field = std::ranges::find(type.fields, member.key, &NativeField::name);
        if (field == type.fields.end()) {
            std::vector<std::string_view> names;
            names.reserve(type.fields.size());
            for (const NativeField& known : type.fields) names.emplace_back(known.name);
            return fail("scripts.unknown-attribute", format("{} has no field {}", quote(type.name), quote(member.key)),
                        locate(member.keyOffset, member.keySize), suggestWord(member.key, names));
        }
        if (assignField(*field, object, member.value, find)) continue;
        const std::string_view one = field->type == FieldType::Entity ? "entity id" : nameOf(field->type);
        const std::string wanted =
            field->count == 1 ? format("one {}", one) : format("a list of {} {}", field->count, one);
        return fail("scripts.attribute", format("attribute {} must be {}", quote(member.key), wanted),
                    locate(member.value.offset, member.value.size));
    }
    return {};
}

} // namespace rondo::scripts
