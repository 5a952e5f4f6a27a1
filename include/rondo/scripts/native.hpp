// Script classes written in C++. They have the lifecycle and order of those in JavaScript, and rewind by copying.
//
//     struct Spin {
//         double speed = 70, angle = 0;
//         RONDO_FIELDS(speed, angle)
//
//         void update(scripts::Self self, double dt) {
//             angle += speed * dt;
//             self.world().setLocalRotation(self.entity(), Quat::fromEulerDegrees({0, angle, 0}));
//         }
//     };
//     options.native.add<Spin>("spin");
//
// A class may define `initialize`, `postInitialize`, `onEnable`, `onDisable` and `onDestroy`, which take a `Self`;
// `update` and `postUpdate`, which also take `dt`; and `onState`, which also takes a bool. One that has
// `static constexpr bool kRunsWhilePaused = true` is updated while the game is paused.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/world/tick.hpp>

#include <tuple>

/// Lists a class's fields for fingerprints, the inspector, and the attributes of `game.json`. Each may be a bool, a
/// number, an enum, an `Entity`, a `Vec3`, a `Quat`, a `Color`, or a `std::array` of those.
#define RONDO_FIELDS(...)                                                                                              \
    static constexpr std::string_view kFieldNames = #__VA_ARGS__;                                                      \
    auto tieFields() const {                                                                                           \
        return std::tie(__VA_ARGS__);                                                                                  \
    }

namespace rondo::scripts {

class Director;
enum class InstanceId : std::uint32_t;

namespace detail {
/// Its address stands for a type.
template <class T>
inline constexpr char kTypeTag = 0;
} // namespace detail

/// A running script's view of the game. It lasts for one call.
///
/// Change the hierarchy and the enabled flags through this, and not through the world, so that scripts hear of it.
/// Once another script's hook has failed, these do nothing, and the failure goes on up when the method returns.
class Self {
public:
    Self(Director& director, InstanceId script) : director_(&director), script_(script) {}

    [[nodiscard]] Entity entity() const;
    [[nodiscard]] World& world() const;
    /// Every player's. Between ticks, as when the game starts, nobody is doing anything.
    [[nodiscard]] const InputFrame& input() const;
    void restart(Restart what) const;
    void log(std::string_view text) const;
    /// As `app.fire` does: JavaScript hears it now, and it is in `World::events` on the next tick.
    void fire(std::string_view event, std::string_view jsonPayload = {}) const;
    /// Fails the tick, as a throw does in JavaScript.
    void fail(Error error) const;

    /// Whether this script runs.
    [[nodiscard]] bool enabled() const;
    void setEnabled(bool enabled) const;
    void destroy() const;

    void setEnabled(Entity entity, bool enabled) const;
    void addChild(Entity parent, Entity child) const;
    /// A copy of a subtree, whose scripts start when it is given a parent. None if that fails.
    [[nodiscard]] Entity clone(Entity entity) const;
    void destroy(Entity entity) const;

    /// Gives an entity a script of a registered class, unless it has one. Returns the new script, or null.
    template <class T>
    T* create(Entity entity, const T& value = {}) const {
        return static_cast<T*>(createScript(entity, &detail::kTypeTag<T>, &value));
    }
    /// An entity's script of this class, or null. Valid until the method returns.
    template <class T>
    [[nodiscard]] T* get(Entity entity) const {
        return static_cast<T*>(findScript(entity, &detail::kTypeTag<T>));
    }

private:
    [[nodiscard]] void* createScript(Entity entity, const void* type, const void* value) const;
    [[nodiscard]] void* findScript(Entity entity, const void* type) const;

    Director* director_;
    InstanceId script_;
};

/// A run of `count` values of one type in a class.
struct NativeField {
    std::string name;
    FieldType type = FieldType::F64;
    std::size_t count = 1, offset = 0;
};

/// A C++ class with its type erased. A method that it lacks is null.
struct NativeClass {
    using Call = void (*)(void* object, Self self);
    using Step = void (*)(void* object, Self self, double dt);

    std::string name;
    const void* type = nullptr;
    std::vector<std::byte> initial;
    std::vector<NativeField> fields;
    Call initialize{}, postInitialize{}, onEnable{}, onDisable{}, onDestroy{};
    Step update{}, postUpdate{};
    void (*onState)(void* object, Self self, bool enabled){};
    bool runsWhilePaused = false;
};

namespace detail {

template <class T>
NativeField shapeOf(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return shapeOf(std::underlying_type_t<T>{});
    } else if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, Quat>) {
        return {.type = FieldType::F64, .count = sizeof value / sizeof(double)};
    } else if constexpr (std::is_same_v<T, Color>) {
        return {.type = FieldType::F32, .count = 4};
    } else if constexpr (std::is_same_v<T, Entity>) {
        return {.type = FieldType::Entity};
    } else if constexpr (std::is_same_v<T, bool>) {
        return {.type = FieldType::Bool};
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return {.type = sizeof value == 4 ? FieldType::F32 : FieldType::F64};
    } else if constexpr (std::is_integral_v<T>) {
        const auto narrowest = static_cast<int>(std::is_signed_v<T> ? FieldType::I8 : FieldType::U8);
        return {.type = static_cast<FieldType>(narrowest + std::countr_zero(sizeof value))};
    } else {
        NativeField field = shapeOf(value[0]);
        field.count *= std::tuple_size_v<T>;
        return field;
    }
}

/// Gives the fields their names from a list such as "speed, angle".
void nameFields(std::span<NativeField> fields, std::string_view names);

} // namespace detail

/// The C++ script classes of a game, by name.
class NativeClasses {
public:
    template <PlainData T>
    NativeClasses& add(std::string_view name);

    [[nodiscard]] std::span<const NativeClass> all() const { return classes_; }

private:
    std::vector<NativeClass> classes_;
};

template <PlainData T>
NativeClasses& NativeClasses::add(std::string_view name) {
    static_assert(alignof(T) <= alignof(std::max_align_t));
    const T initial{};
    const auto bytes = std::as_bytes(std::span(&initial, 1));
    NativeClass type{.name = std::string(name), .type = &detail::kTypeTag<T>, .initial{bytes.begin(), bytes.end()}};

    if constexpr (requires { initial.tieFields(); }) {
        const auto addField = [&](const auto& field) {
            const std::ptrdiff_t offset = reinterpret_cast<const std::byte*>(&field) - bytes.data();
            type.fields.emplace_back(detail::shapeOf(field)).offset = static_cast<std::size_t>(offset);
        };
        std::apply([&](const auto&... fields) { (addField(fields), ...); }, initial.tieFields());
        detail::nameFields(type.fields, T::kFieldNames);
    }

    if constexpr (requires { T::kRunsWhilePaused; }) type.runsWhilePaused = T::kRunsWhilePaused;

    // Asking only for the name makes a wrong signature a compile error, where it would otherwise never be called.
#define RONDO_BIND(method)                                                                                             \
    if constexpr (requires { &T::method; })                                                                            \
    type.method = [](void* object, auto... arguments) { static_cast<T*>(object)->method(arguments...); }
    RONDO_BIND(initialize);
    RONDO_BIND(postInitialize);
    RONDO_BIND(update);
    RONDO_BIND(postUpdate);
    RONDO_BIND(onEnable);
    RONDO_BIND(onDisable);
    RONDO_BIND(onState);
    RONDO_BIND(onDestroy);
#undef RONDO_BIND

    classes_.push_back(std::move(type));
    return *this;
}

} // namespace rondo::scripts
