// Makes entries of the table from C++ lambdas, whose parameter and result types give the signature.
//
//     ModuleBuilder module("drift/input", table);
//     module.add("down", {"actions action", Effect::InputRead, "Whether it is held."},
//                [](Ecs& ecs, Actions, TextId action) { return ...; });
//
// A `Vec3` is three f32 parameters. A `Status` or a `Result` that holds an error traps.
#pragma once

#include "host/library.hpp"
#include "host/table.hpp"

#include <tuple>

namespace rondo::drift {

/// `F`: an f32 or an f64.
struct Real {
    double value = 0;
};

/// How a C++ type appears in a signature. A handle or an enum is a struct with its name in `kType`, and the type of
/// its one member in `kPart`.
template <class T>
inline constexpr HostFunction::Parameter kScalar = [] -> HostFunction::Parameter {
    if constexpr (std::is_void_v<T>) return {.type = Type::Void};
    if constexpr (std::is_same_v<T, bool>) return {.type = Type::Bool};
    if constexpr (std::is_same_v<T, std::int32_t>) return {.type = Type::I32};
    if constexpr (std::is_same_v<T, std::uint32_t>) return {.type = Type::U32};
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, Vec3>) return {.type = Type::F32};
    if constexpr (std::is_same_v<T, double>) return {.type = Type::F64};
    if constexpr (std::is_same_v<T, TextId>) return {.type = Type::String};
    if constexpr (std::is_same_v<T, Entity>) return {.type = Type::Entity};
    if constexpr (std::is_same_v<T, Real>) return {};
    if constexpr (requires { T::kType; }) return {.type = T::kPart, .hostType = T::kType};
    return {.type = Type::Invalid};
}();

/// The base of a handle that holds nothing, since there is only one of its type.
struct Resource {
    static constexpr Type kPart = Type::U32;
    std::uint32_t unused = 0;
};

namespace binding {

template <class T>
constexpr std::size_t kWidth = std::is_same_v<T, Vec3> ? 3 : 1;

template <class T>
T take(const Slot*& next) {
    const Slot* in = std::exchange(next, next + kWidth<T>);
    if constexpr (std::is_same_v<T, Vec3>)
        return {fromSlot<float>(in[0]), fromSlot<float>(in[1]), fromSlot<float>(in[2])};
    else
        return fromSlot<T>(*in);
}

/// A result's scalar, and how it reaches `out`.
template <class T>
struct Outcome {
    using Scalar = T;
    static constexpr bool kIsOptional = false;
    static void give(Ecs&, T value, Slot* out) { *out = toSlot(value); }
};

template <>
struct Outcome<void> {
    using Scalar = void;
    static constexpr bool kIsOptional = false;
};

template <class T>
struct Outcome<std::optional<T>> {
    using Scalar = T;
    static constexpr bool kIsOptional = true;
    static void give(Ecs&, std::optional<T> value, Slot* out) {
        out[0] = value ? kSome : kNone;
        out[1] = value ? toSlot(*value) : 0;
    }
};

template <class T>
struct Outcome<Result<T>> : Outcome<T> {
    static void give(Ecs& ecs, Result<T> result, Slot* out) {
        if (!result) return ecs.fail(std::move(result.error()));
        if constexpr (!std::is_void_v<T>) Outcome<T>::give(ecs, *result, out);
    }
};

template <class Lambda, class Method = decltype(&Lambda::operator())>
struct Bound;

template <class Lambda, class Value, class... Arguments>
struct Bound<Lambda, Value (Lambda::*)(Ecs&, Arguments...) const> {
    static Value call(Ecs& ecs, [[maybe_unused]] const Slot* in) {
        // Braces take the arguments in order.
        return std::apply(Lambda{}, std::tuple<Ecs&, Arguments...>{ecs, take<Arguments>(in)...});
    }

    static bool native(Ecs& ecs, const Slot* in, [[maybe_unused]] Slot* out) {
        if constexpr (std::is_void_v<Value>)
            call(ecs, in);
        else
            Outcome<Value>::give(ecs, call(ecs, in), out);
        return !ecs.failed();
    }

    /// Gives one coordinate of a `Vec3`, as an f32.
    template <double Vec3::* Coordinate>
    static bool coordinate(Ecs& ecs, const Slot* in, Slot* out) {
        *out = toSlot(static_cast<float>(call(ecs, in).*Coordinate));
        return !ecs.failed();
    }

    static std::vector<HostFunction::Parameter> parameters() {
        std::vector<HostFunction::Parameter> list;
        (list.insert(list.end(), kWidth<Arguments>, kScalar<Arguments>), ...);
        return list;
    }

    using Given = Outcome<Value>;
};

} // namespace binding

/// What may call a function, besides one row after another on one thread.
enum class Callers : std::uint8_t {
    Serial,
    Any, ///< Vector code, and several threads at once.
};

class ModuleBuilder {
public:
    /// What is said of a function. `parameters` has their names, with spaces between.
    struct About {
        std::string_view parameters;
        Effect effect = Effect::Pure;
        std::string_view summary;
        Callers callers = Callers::Serial;
    };

    ModuleBuilder(std::string_view path, std::vector<HostFunction>& table) : path_(path), table_(table) {}

    /// The reference is valid until the next is added.
    template <class Lambda>
    HostFunction& add(std::string_view name, const About& about, Lambda) {
        using Bound = binding::Bound<Lambda>;
        HostFunction& function =
            append(name, about, Bound::parameters(), kScalar<typename Bound::Given::Scalar>, &Bound::native);
        function.isOptional = Bound::Given::kIsOptional;
        return function;
    }

    /// A function for each coordinate of what the lambda gives, but for those with no name.
    template <class Lambda>
    void addVector(std::array<std::string_view, 3> names, About about, Lambda) {
        using Bound = binding::Bound<Lambda>;
        const std::array natives{&Bound::template coordinate<&Vec3::x>, &Bound::template coordinate<&Vec3::y>,
                                 &Bound::template coordinate<&Vec3::z>};
        for (std::size_t i = 0; i < names.size(); i++)
            if (!names[i].empty()) append(names[i], about, Bound::parameters(), kScalar<float>, natives[i]);
    }

    /// An operation of the IR. Without `types`, its parameters and result are all `F`; the result's is last.
    void addOperation(std::string_view name, Op op, std::string_view parameters, std::string_view summary,
                      std::initializer_list<Type> types = {});
    void addConstant(std::string_view name, double value, std::string_view summary);

private:
    HostFunction& append(std::string_view name, const About& about, std::vector<HostFunction::Parameter> parameters,
                         HostFunction::Parameter result, HostFunction::Native native);

    std::string_view path_;
    std::vector<HostFunction>& table_;
};

} // namespace rondo::drift
