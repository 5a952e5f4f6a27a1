// The solver's module, physics.wasm, is the desktop's adapter (jolt/) joined to the WebAssembly of the npm package
// `jolt-physics` by web/link_physics.mjs. The two share one memory and one table of functions, so Jolt's inline and
// virtual functions work as on the desktop. The files here stand in for the rest, with what the package exports.
#pragma once

/// Declares a function of the package, by its name in the package's JavaScript or in link_physics.mjs.
#define RONDO_FROM_JOLT(Result, name, ...)                                                                             \
    extern "C" [[clang::import_module("jolt"), clang::import_name(#name)]] Result name(__VA_ARGS__)

namespace rondo::physics::rigid {

/// Throws a JavaScript error through the player.
[[noreturn, clang::import_module("env"), clang::import_name("stop")]] void stop(const char* reason);

/// Makes the settings of shapes and joints that this code constructs use the package's virtual functions.
void adoptVirtualTables();

} // namespace rondo::physics::rigid
