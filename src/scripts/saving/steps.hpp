// Calls of the steps in js/saving/index.mjs.
#pragma once

#include "bridge.hpp"

namespace rondo::scripts {

/// Takes one step, with an allowance of work of its own, and gives its result as text. `arguments(bridge)` makes a
/// tuple of `js::Value`s.
template <class Arguments>
[[nodiscard]] Result<std::string> takeSavingStep(Director& director, std::string_view step, Arguments arguments) {
    std::string text;
    RONDO_TRY(director.enter(Director::Phase::Loading, [&] {
        Bridge& bridge = *director.bridge();
        const js::Runtime::Scope scope(bridge.runtime());
        js::Value result;
        const auto call = [&](const auto&... values) {
            return bridge.invoke(Entry::Saving, {bridge.string(step).get(), values.get()...}, &result);
        };
        if (!std::apply(call, arguments(bridge))) return false;
        if (!JS_IsUndefined(result.get())) text = js::Text(bridge.context(), result.get()).view();
        return true;
    }));
    return text;
}

[[nodiscard]] inline Result<std::string> takeSavingStep(Director& director, std::string_view step) {
    return takeSavingStep(director, step, [](Bridge&) { return std::tuple(); });
}

} // namespace rondo::scripts
