// What a host needs to say who wrote a value, in a traced run. See core/tracing.hpp and `Host::marked`.
#pragma once

#include <rondo/core/tracing.hpp>
#include <rondo/js/runtime.hpp>

namespace rondo::js {

/// The place of the innermost of the game's code that is running, and its callers. No place if there is none.
/// For an expression, `file` is left to the caller.
/// At a mark on an object literal, the place is that of the key that `path` leads to, as far as it is written there.
[[nodiscard]] Cause findRunningCode(const Runtime& runtime, std::string_view path = {});

/// An own data property, or undefined, as it is of a proxy. It runs no script and counts as no work.
[[nodiscard]] Value peekProperty(const Runtime& runtime, JSValueConst object, const std::string& name);

} // namespace rondo::js
