// What scripts can call and read. Each leads to the `Call` that is running.
#pragma once

#include <rondo/js/value.hpp>

namespace rondo::behaviors::script {

/// The `input` of every call. None of its values is made until it is read.
[[nodiscard]] JSValue makeInput(JSContext* context, bool is3d, bool isFromNodeTool);
/// Adds the keys that only some calls have.
void extendInput(JSContext* context, JSValueConst input, bool hasParams, bool hasLoads);

// Each of these makes an object of globals, for `defineGlobals`.
[[nodiscard]] JSValue makeWorld(JSContext* context);
[[nodiscard]] JSValue makeTimers(JSContext* context);

/// False if that threw.
[[nodiscard]] bool defineGlobals(JSContext* context, JSValueConst globals);

} // namespace rondo::behaviors::script
