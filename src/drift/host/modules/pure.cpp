// The modules that need no world.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <numbers>

namespace rondo::drift {
namespace {

void addMath(ModuleBuilder module) {
    const auto add = [&](std::initializer_list<Op> ops, std::string_view parameters, std::string_view summary) {
        for (const Op op : ops) module.addOperation(infoOf(op).name, op, parameters, summary);
    };
    add({Op::Abs, Op::Sign}, "x", "Its size; -1, 0 or 1.");
    add({Op::Floor, Op::Ceil, Op::Round}, "x", "A whole number. `round` sends halves up.");
    add({Op::Sqrt, Op::Exp, Op::Log}, "x", "`log` is the natural logarithm.");
    add({Op::Pow}, "base exponent", "The base to that power.");
    add({Op::Sin, Op::Cos, Op::Tan, Op::Asin, Op::Acos}, "x", "Angles are in radians.");
    add({Op::Atan2}, "y x", "The angle of that point, from -π to π.");
    add({Op::Min, Op::Max}, "a b", "NaN if either is.");
    add({Op::Clamp}, "x low high", "`min(high, max(low, x))`");
    add({Op::Lerp}, "a b t", "`a + (b - a) * t`, rounded once.");
    module.addConstant("PI", std::numbers::pi, "Like a literal, it is an `f64` where one is expected.");
}

void addDurations(ModuleBuilder module) {
    module.addOperation("seconds", Op::Move, "duration", "A duration is in seconds already, so this is the same.");
    module.add("milliseconds", {"duration", Effect::Pure, "A thousand times as much.", Callers::Any},
               [](Ecs&, Real duration) { return Real{duration.value * 1000}; });
    module.add("progress",
               {"elapsed total", Effect::Pure, "Their ratio, kept from 0 to 1. It is 1 if `total` is 0.", Callers::Any},
               [](Ecs&, Real elapsed, Real total) {
                   return Real{total.value == 0 ? 1 : std::clamp(elapsed.value / total.value, 0.0, 1.0)};
               });
}

void addRandom(ModuleBuilder module) {
    using enum Type;
    module.addOperation("unit", Op::RandomUnit, "seed", "From 0 up to 1.", {U32, F32});
    module.addOperation("range", Op::RandomRange, "seed low high", "From `low` up to `high`.", {U32, F32, F32, F32});
    module.addOperation("index", Op::RandomIndex, "seed count", "Below `count`, or 0 if that is 0.", {U32, U32, U32});
}

} // namespace

void addPureModules(std::vector<HostFunction>& table) {
    addMath({"std/math", table});
    addDurations({"std/time", table});
    addRandom({"drift/random", table});
}

} // namespace rondo::drift
