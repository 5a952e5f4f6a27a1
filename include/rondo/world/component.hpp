// Components are defined at run time, as lists of typed fields. Each field is stored as a column.
#pragma once

#include <rondo/world/entity.hpp>
#include <rondo/world/texts.hpp>

#include <array>
#include <cstring>
#include <initializer_list>
#include <optional>

namespace rondo {

/// `Bool` is one byte, 0 or 1. `Entity` is an `Entity`, and `Text` a `TextId`.
enum class FieldType : std::uint8_t { Bool, I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, Entity, Text };

/// Calls `visit` with a zero of the C++ type that holds a field of this type.
constexpr decltype(auto) visitFieldType(FieldType type, auto&& visit) {
    switch (type) {
    case FieldType::Bool: return visit(bool{});
    case FieldType::I8: return visit(std::int8_t{});
    case FieldType::I16: return visit(std::int16_t{});
    case FieldType::I32: return visit(std::int32_t{});
    case FieldType::I64: return visit(std::int64_t{});
    case FieldType::U8: return visit(std::uint8_t{});
    case FieldType::U16: return visit(std::uint16_t{});
    case FieldType::U32: return visit(std::uint32_t{});
    case FieldType::U64: return visit(std::uint64_t{});
    case FieldType::F32: return visit(float{});
    case FieldType::F64: return visit(double{});
    case FieldType::Entity: return visit(Entity{});
    case FieldType::Text: break;
    }
    return visit(TextId{});
}

[[nodiscard]] constexpr std::size_t sizeOf(FieldType type) {
    return visitFieldType(type, [](auto zero) { return sizeof zero; });
}

/// As DriftScript spells it: "f32", "String".
[[nodiscard]] std::string_view nameOf(FieldType type);

/// The bytes of one field, of a type that the holder knows.
class FieldValue {
public:
    FieldValue() = default;
    template <PlainData T>
        requires(sizeof(T) <= 8)
    explicit FieldValue(T value) {
        std::memcpy(bytes_.data(), &value, sizeof value);
    }

    /// Nothing if `type` is not a number, or is an integer that cannot hold `number` exactly.
    [[nodiscard]] static std::optional<FieldValue> fromNumber(FieldType type, double number);
    /// A bool gives 0 or 1, an entity its `number`, and a text 0.
    [[nodiscard]] double toNumber(FieldType type) const;

    template <PlainData T>
    [[nodiscard]] T as() const {
        T value;
        std::memcpy(static_cast<void*>(&value), bytes_.data(), sizeof value);
        return value;
    }
    [[nodiscard]] std::byte* data() { return bytes_.data(); }
    [[nodiscard]] const std::byte* data() const { return bytes_.data(); }
    /// Compares the bytes.
    bool operator==(const FieldValue&) const = default;

private:
    alignas(8) std::array<std::byte, 8> bytes_{};
};

struct FieldDef {
    std::string name;
    FieldType type = FieldType::F32;
    FieldValue initial;               ///< A text here must be pinned.
    std::vector<std::string> choices; ///< For a `U8` that holds an enum: the names of its values.
    std::uint32_t offset = 0;         ///< Its place in the C++ struct, for a component that has one.
    /// Whether it can be absent. If so the next field, a `Bool` that users never name, says whether it is present,
    /// and an absent value is zero.
    bool isOptional = false;
    std::string id; ///< If not empty, what stands for the field when its component changes, in place of its name.

    [[nodiscard]] std::string_view identity() const { return id.empty() ? name : id; }
    bool operator==(const FieldDef&) const = default;
};

class World;
enum class ComponentId : std::uint16_t;

struct ComponentDef {
    enum class Role : std::uint8_t {
        Game,    ///< Found by name, and described under "components".
        Engine,  ///< Not found by name, so a game may use the name. Described under its own name.
        Hidden,  ///< Not found by name, and described only by its `describe`.
        Retired, ///< No longer declared. It only keeps its id from being given to another.
    };

    std::string name;
    std::vector<FieldDef> fields;
    Role role = Role::Game;
    /// For a hidden component that has a form of its own in snapshots: adds members to its entity's description.
    void (*describe)(const World& world, Entity entity, ComponentId component, Visitor& visitor) = nullptr;

    [[nodiscard]] std::optional<std::size_t> findField(std::string_view fieldName) const;
    /// Whether the field only says if the one before it is present. `findField` and `fieldNames` pass over those.
    [[nodiscard]] bool isPresenceFlag(std::size_t field) const { return field > 0 && fields[field - 1].isOptional; }
    [[nodiscard]] std::vector<std::string_view> fieldNames() const;
    bool operator==(const ComponentDef&) const = default;
};

/// The named ones are built in. `World::define` gives out the rest.
enum class ComponentId : std::uint16_t {
    Transform, ///< x, y, z: f64; qx, qy, qz, qw, sx, sy, sz: f32. Found by name unless a game defines its own.
    Node,      ///< A place in the hierarchy.
    Inactive,  ///< No fields. Held by entities that are switched off, which queries pass over.
    Id,
    Name,
    Tags,
    Props,
    Primitive,
    DrawnAs,
    Camera,
    Light,
    Scene,
    Surface,
    Model,
    ModelNode,
    Repaint,
    Morphs,
    Animation,
    Sky,
    Fog,
    Imaging,
    Sprite,
    Tiles,
    Scenery,
    Light2d,
    Camera2d,
    Emitters,
    Effects,
    Seat,
    Sound,
    AudioListener,
    Music,
    Mix,
};

class ComponentSet {
public:
    static constexpr std::size_t kCapacity = 512;

    constexpr ComponentSet() = default;
    constexpr ComponentSet(std::initializer_list<ComponentId> components) {
        for (const ComponentId component : components) insert(component);
    }

    constexpr void insert(ComponentId component) { words_[word(component)] |= bit(component); }
    constexpr void erase(ComponentId component) { words_[word(component)] &= ~bit(component); }
    [[nodiscard]] constexpr bool contains(ComponentId component) const {
        return (words_[word(component)] & bit(component)) != 0;
    }
    /// Whether this has all of `all` and none of `none`.
    [[nodiscard]] constexpr bool matches(const ComponentSet& all, const ComponentSet& none) const {
        std::uint64_t wrong = 0;
        for (std::size_t i = 0; i < words_.size(); i++)
            wrong |= (all.words_[i] & ~words_[i]) | (none.words_[i] & words_[i]);
        return wrong == 0;
    }

    auto operator<=>(const ComponentSet&) const = default;

private:
    static constexpr std::size_t word(ComponentId component) { return static_cast<std::size_t>(component) / 64; }
    static constexpr std::uint64_t bit(ComponentId component) {
        return std::uint64_t{1} << static_cast<std::size_t>(component) % 64;
    }

    std::array<std::uint64_t, kCapacity / 64> words_{};
};

struct Query {
    ComponentSet all;
    ComponentSet none{ComponentId::Inactive};
};

} // namespace rondo
