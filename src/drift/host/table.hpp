// Everything that a program can import. One table drives the checker and every back end.
#pragma once

#include "ir/operations.hpp"

#include <span>

namespace rondo::drift {

class Ecs;

enum class Effect : std::uint8_t {
    Pure,
    EcsRead,  ///< Reads which entities exist and what they have. Rows of a loop may do so in any order.
    EcsOrder, ///< Changes the world, or reads fields by name, so the order of calls matters.
    Heap,     ///< Works on the records and lists that it is given, and so counts as pure.
};

struct HostFunction {
    /// Returns false for a trap or a limit, which it has given to `Ecs::fail`.
    /// `out` takes the parts of the result, of which there can be `kMostParts`.
    using Native = bool (*)(Ecs& ecs, const Slot* arguments, Slot* out);

    /// No type stands for `F`: f32 or f64, one width a call. A `Native` gets an f64 either way.
    /// A String called `component` or `prefab` names one.
    struct Parameter {
        std::string_view name;
        std::optional<Type> type;
    };

    static constexpr std::size_t kMostParameters = 9;

    std::string_view module, name;
    std::vector<Parameter> parameters;
    std::optional<Type> result;
    Op op = Op::CallHost; ///< A pure function is an operation of the IR.
    Effect effect = Effect::Pure;
    Native native = nullptr;
    std::optional<double> constant; ///< For a number that is named and not called.

    /// "clamp(x: F, low: F, high: F) -> F"
    [[nodiscard]] std::string signature() const;
};

[[nodiscard]] std::span<const HostFunction> hostFunctions();
/// The place of one that has no module: compiled code calls it, and programs cannot import it.
[[nodiscard]] std::uint32_t internalFunction(std::string_view name);

} // namespace rondo::drift
