// What a `Runtime` is made of.
#pragma once

#include "failures.hpp"
#include "loader.hpp"
#include "meter.hpp"
#include "reflection.hpp"

namespace rondo::js {

/// In order of construction: each may use those before it.
struct Runtime::Parts {
    Parts(Runtime& runtime, SourceFiles& files, RuntimeOptions options)
        : meter(runtime, options.limits), reflection(meter.context()),
          loader(runtime, meter.context(), files, std::move(options)), failures(runtime, meter.context()) {}

    Meter meter;
    Reflection reflection;
    Loader loader;
    Failures failures;
    Snapshot heapCopy; ///< A `Describer`'s, kept for its memory.
};

/// Adds `console` and `performance`, and gives `Math.random` to the host.
void installGlobals(JSContext* context);
/// Makes the built-ins whose time grows with their input pay for it.
void chargeBuiltins(JSContext* context);
/// For a traced run: the function that marked scripts call.
void installWriteMarker(JSContext* context);

} // namespace rondo::js
