#include "makeup.hpp"

#include "3d/checks.hpp"

#include <cmath>
#include <cstring>

namespace rondo::physics {
namespace {

/// Has no padding, whose bytes would reach the fingerprint.
template <class T>
concept Packed = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, Vec3> || std::same_as<T, Quat> ||
                 std::same_as<T, Axes> || std::same_as<T, Box> || std::same_as<T, Sphere> || std::same_as<T, Capsule> ||
                 std::same_as<T, Cylinder> || std::same_as<T, Cone> || std::same_as<T, CharacterSettings>;

/// One walk over a value both writes and reads it. `move` takes each run of its bytes.
template <class T>
void transfer(T& value, auto& move) {
    using Plain = std::remove_const_t<T>;
    const auto each = [&](auto&... members) { (transfer(members, move), ...); };
    if constexpr (Packed<Plain>) {
        move(&value, sizeof value);
    } else if constexpr (std::same_as<Plain, BodySettings>) {
        each(value.type, value.sensor, value.category, value.mask, value.mass, value.friction, value.restitution,
             value.frictionCombine, value.restitutionCombine, value.linearDamping, value.angularDamping,
             value.gravityScale, value.lockPosition, value.lockRotation, value.continuous, value.canSleep,
             value.touchesNonDynamic);
    } else if constexpr (std::same_as<Plain, Character>) {
        each(value.settings, value.moveXAxis, value.moveZAxis, value.jumpAction);
    } else if constexpr (std::same_as<Plain, Shape>) {
        auto kind = static_cast<std::uint8_t>(value.geometry.index());
        each(kind, value.offset, value.rotation);
        if constexpr (!std::is_const_v<T>) becomeKind(value.geometry, kind);
        std::visit(each, value.geometry);
    } else if constexpr (std::same_as<Plain, ConvexHull>) {
        each(value.points);
    } else if constexpr (std::same_as<Plain, TriangleMesh>) {
        each(value.vertices, value.indices);
    } else if constexpr (std::same_as<Plain, Compound>) {
        each(value.parts);
    } else {
        auto size = static_cast<std::uint32_t>(value.size());
        each(size);
        if constexpr (!std::is_const_v<T>) value.resize(size);
        for (auto& item : value) each(item);
    }
}

Status validateCharacter(const Makeup& makeup) {
    RONDO_TRY(validate(makeup.character->settings));
    if (!makeup.body || makeup.body->type != BodyType::Kinematic)
        return fail("physics.bad-character", "type must be kinematic for a character");
    if (makeup.body->sensor) return fail("physics.bad-character", "sensor must be false for a character");
    if (!makeup.collider) return {};
    if (!std::holds_alternative<Capsule>(makeup.collider->geometry))
        return fail("physics.bad-character", "shape.kind must be a capsule for a character");
    if (std::abs((normalized(makeup.collider->rotation) * kUp).y) < 1 - 1e-6)
        return fail("physics.bad-character", "shape.rotation must leave a character's capsule upright");
    return {};
}

} // namespace

BodySettings Makeup::settings() const {
    BodySettings result = body.value_or(BodySettings{.type = BodyType::Static, .sensor = true});
    // Its controller finds a character's contacts with what is not dynamic.
    if (character) result.canSleep = result.touchesNonDynamic = false;
    return result;
}

Status validate(const Makeup& makeup) {
    RONDO_TRY(validate(makeup.settings()));
    if (makeup.collider && makeup.settings().type == BodyType::Dynamic && rigid::holdsMesh(*makeup.collider))
        return rigid::dynamicMeshError();
    return makeup.character ? validateCharacter(makeup) : Status();
}

template <class Part>
std::string encode(const std::optional<Part>& part) {
    std::string bytes;
    const auto write = [&](const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); };
    if (part) transfer(*part, write);
    return bytes;
}

template <class Part>
std::optional<Part> decode(std::string_view bytes) {
    const auto read = [&](void* to, std::size_t size) {
        std::memcpy(to, bytes.data(), size);
        bytes.remove_prefix(size);
    };
    std::optional<Part> part;
    if (!bytes.empty()) transfer(part.emplace(), read);
    return part;
}

Vec3 decodeOffset(std::string_view bytes) {
    Vec3 offset;
    if (!bytes.empty()) std::memcpy(&offset, &bytes[1], sizeof offset); // it follows the kind
    return offset;
}

template std::string encode(const std::optional<BodySettings>&);
template std::string encode(const std::optional<Shape>&);
template std::string encode(const std::optional<Character>&);
template std::optional<BodySettings> decode(std::string_view);
template std::optional<Shape> decode(std::string_view);
template std::optional<Character> decode(std::string_view);

} // namespace rondo::physics
