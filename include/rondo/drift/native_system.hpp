// Systems written in C++, which take their turn among those of DriftScript. See docs/driftscript-cpp.md.
//
//     const drift::NativeSystem drag{
//         .name = "Drag",
//         .reads = {"Air"},
//         .writes = {"Ball.speed"},
//         .update = [](drift::SystemContext& system) {
//             return system.each({{"Ball.speed", "Air.drag"}}, [](float& speed, float drag) { speed *= 1 - drag; });
//         }};
#pragma once

#include <rondo/world/tick.hpp>

#include <functional>
#include <utility>

namespace rondo::drift {

class SystemContext;

struct NativeSystem {
    std::string name;
    /// Components ("Ball") or single fields ("Ball.y"). What it writes it may also read.
    std::vector<std::string> reads, writes;
    std::vector<std::string> after; ///< Systems of either language.
    std::uint64_t period = 1;       ///< It runs on the ticks that are multiples of this.
    /// Gives it the whole world, and the caller's thread with no other system running.
    bool runsAlone = false;
    std::uint32_t rowWork = 2; ///< About how many simple operations a row takes, to judge whether threads would pay.
    /// It must keep all its state in components: ticks run again, and so may a system that ran beside one that failed.
    std::function<Status(SystemContext&)> update;
    bool runsWhilePaused = false;
};

/// The active entities that have the components of `fields`, all of `with` and none of `without`.
struct Rows {
    /// Each is like "Ball.y". "Ball.target?" is whether an optional field is present, and "entity" is the row's own.
    std::initializer_list<std::string_view> fields;
    std::initializer_list<std::string_view> with, without;
    bool areIndependent = false; ///< Lets several threads visit them at once.
};

/// The type of field that a `T` can stand for. An enum stands for its underlying type.
template <class T>
[[nodiscard]] consteval FieldType fieldTypeFor() {
    if constexpr (std::is_enum_v<T> && !std::is_same_v<T, TextId>) return fieldTypeFor<std::underlying_type_t<T>>();
    for (FieldType type{}; type <= FieldType::Text;
         type = FieldType{static_cast<std::uint8_t>(std::to_underlying(type) + 1)})
        if (visitFieldType(type, []<class Held>(Held) { return std::is_same_v<Held, T>; })) return type;
    std::unreachable();
}

/// For a `ComponentDef`: `{"Air", {field("drag", 0.01F)}}`.
template <class T>
[[nodiscard]] FieldDef field(std::string name, T initial) {
    return {std::move(name), fieldTypeFor<T>(), FieldValue(initial)};
}

/// One field of any entity, for as long as the `update` that asked for it.
template <class T>
class Column {
public:
    Column(World& world, ComponentId component, std::size_t field)
        : world_(&world), component_(component), field_(field) {}

    /// Null if the entity is stale or lacks the component.
    [[nodiscard]] T* find(Entity entity) const {
        if (!world_->has(entity, component_)) return nullptr;
        return reinterpret_cast<T*>(world_->tableOf(entity).data(component_, field_)) + world_->rowOf(entity);
    }

private:
    World* world_;
    ComponentId component_;
    std::size_t field_;
};

/// What a C++ system sees while it runs. Asking for a field that is unknown, undeclared or of another type is an error.
class SystemContext {
public:
    struct Setting;
    explicit SystemContext(Setting& setting) : setting_(setting) {}

    [[nodiscard]] std::uint64_t tick() const;
    /// The seconds from one run of this system to the next.
    [[nodiscard]] double dt() const;
    [[nodiscard]] const InputFrame& input() const;
    /// Only for a system that `runsAlone`. It must not add or remove entities or components inside `each`.
    [[nodiscard]] TickContext& whole() const;

    /// Calls `body` for each row, with a `T&` for each field that it writes and a `T` for each that it reads.
    /// The order of rows is repeatable, but is not that of creation.
    template <class Body>
    [[nodiscard]] Status each(const Rows& rows, const Body& body) {
        return [&]<class... Parameters>(void (Body::*)(Parameters...) const) {
            return eachBlock(rows, [&](std::span<Element<Parameters>>... columns) {
                const std::size_t count = std::array{columns.size()...}[0];
                for (std::size_t row = 0; row < count; row++) body(columns[row]...);
            });
        }(&Body::operator());
    }

    /// Calls `body` for each block of rows, with a `std::span<T>` or `std::span<const T>` for each field.
    template <class Body>
    [[nodiscard]] Status eachBlock(const Rows& rows, const Body& body) {
        return [&]<class... T>(void (Body::*)(std::span<T>...) const) {
            static_assert(sizeof...(T) > 0 && sizeof...(T) <= kMostFields);
            const auto call = [&](std::byte* const* columns, std::size_t count) {
                [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                    body(std::span<T>(reinterpret_cast<T*>(columns[Index]), count)...);
                }(std::index_sequence_for<T...>());
            };
            return visit(rows, std::array{useOf<T>()...}, std::cref(call));
        }(&Body::operator());
    }

    /// A field to reach through handles: `column<const float>("Ball.y")` to read it.
    template <class T>
    [[nodiscard]] Result<Column<T>> column(std::string_view path) {
        return resolve(path, useOf<T>()).transform([](Place at) {
            return Column<T>(*at.world, at.component, at.field);
        });
    }

private:
    static constexpr std::size_t kMostFields = 32;

    struct Use {
        FieldType type{};
        bool writes = false;
    };
    struct Place {
        World* world = nullptr; ///< Null for "entity".
        ComponentId component{};
        std::size_t field = 0;
    };
    using BlockBody = std::function<void(std::byte* const* columns, std::size_t count)>;
    template <class Parameter>
    using Element =
        std::conditional_t<std::is_reference_v<Parameter>, std::remove_reference_t<Parameter>, const Parameter>;

    template <class T>
    static constexpr Use useOf() {
        return {fieldTypeFor<std::remove_const_t<T>>(), !std::is_const_v<T>};
    }
    [[nodiscard]] Result<Place> resolve(std::string_view path, Use use);
    [[nodiscard]] Status visit(const Rows& rows, std::span<const Use> uses, const BlockBody& body);

    Setting& setting_;
};

} // namespace rondo::drift
