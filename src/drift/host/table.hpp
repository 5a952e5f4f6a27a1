// Everything that a program can import. One table drives the checker, every back end and the reference page.
#pragma once

#include "ir/operations.hpp"

#include <span>

namespace rondo::drift {

class Ecs;

/// What a call does besides giving a result. `@pure`, `@deterministic` and `@hot` are checked against these.
enum class Effect : std::uint8_t {
    Pure,
    Heap, ///< Works on the records and lists that it is given, and so counts as pure.
    Task, ///< Starts, stops or tells a task, a machine or a listener. Annotations do not count it either.
    EcsRead,
    EcsWrite,
    StepRead, ///< The one `clock.read` that is deterministic.
    ClockRead,
    InputRead,
    SceneRead,
    SceneWrite,
    PhysicsRead,
    PhysicsWrite,
    AudioWrite,
    HudWrite,
    DebugDraw,
    EffectsWrite,
    PersistenceRead,
    PersistenceWrite,
    Host,
};

/// As the language spells it: "ecs.read".
[[nodiscard]] std::string_view nameOf(Effect effect);
[[nodiscard]] bool isPure(Effect effect);
[[nodiscard]] bool isDeterministic(Effect effect);
/// Whether a `@hot` function may not have it in its own body.
[[nodiscard]] bool isSlow(Effect effect);
/// Whether a call can change fields, or add and remove rows.
[[nodiscard]] bool changesWorld(Effect effect);

struct HostFunction {
    /// Returns false for a trap or a limit, which it has given to `Ecs::fail`.
    /// `out` takes the parts of the result, of which there can be `kMostParts`.
    using Native = bool (*)(Ecs& ecs, const Slot* arguments, Slot* out);

    /// Each is one scalar. No type stands for `F`: f32 or f64, one width a call. A `Native` gets and gives an f64
    /// either way. A String called `component` or `prefab` names one.
    struct Parameter {
        std::string_view name;
        std::optional<Type> type;
        std::string_view hostType; ///< The handle or enum that the scalar stands for, if it stands for one.
    };

    static constexpr std::size_t kMostParameters = 9;

    std::string_view module, name;
    std::vector<Parameter> parameters;
    std::optional<Type> result;
    Op op = Op::CallHost; ///< A pure function can be an operation of the IR.
    Effect effect = Effect::Pure;
    Native native = nullptr;
    std::optional<double> constant; ///< For a number that is named and not called.

    std::string_view resultHostType; ///< As `Parameter::hostType`.
    bool isOptional = false;         ///< It gives an option of `result`: a tag, then that.
    /// The rows of a loop may call it in any order, so vector code can. It reads no field, has at most three
    /// parameters, and its result is one scalar.
    bool isOrderFree = false;
    /// It changes nothing but its `Ecs`, not even a cache, and reads nothing that another such call can change.
    bool isThreadSafe = false;
    bool isTickLength = false; ///< The checker puts a constant in its place.
    std::string_view summary;  ///< For the reference page.

    /// "clamp(x: F, low: F, high: F) -> F"
    [[nodiscard]] std::string signature() const;
};

[[nodiscard]] std::span<const HostFunction> hostFunctions();
/// The place of one that has no module: compiled code calls it, and programs cannot import it.
[[nodiscard]] std::uint32_t internalFunction(std::string_view name);

} // namespace rondo::drift
