// How systems are compiled and run. Only the limits and the services can change a result.
#pragma once

#include <rondo/drift/services.hpp>

#include <cstdint>
#include <span>

namespace rondo {
class SourceFiles;
}

namespace rondo::drift {

struct NativeSystem;

struct Limits {
    /// For all systems in one tick. A unit is about one simple operation on one row, or on 16 in vector code.
    std::uint64_t work = 250'000'000;
    /// Bytes for records, lists and tasks, with all that one system makes and drops.
    std::uint64_t heap = 256 << 20;
    std::uint32_t tasks = 1'000'000; ///< Tasks and state machines at once.
};

enum class Backend : std::uint8_t {
    Auto,        ///< Native code where this machine can run it, else the interpreter.
    Native,      ///< Compiling fails where it cannot.
    Interpreter, ///< Portable, with vector code for the loops that allow it.
    RowByRow,    ///< The interpreter with no vector code: the reference, which counts more work for a loop.
};

struct Options {
    Limits limits;
    Backend backend = Backend::Auto;
    /// From 1 to 32, the caller's included. The others start when there is first enough work for them.
    std::uint32_t threads = 1;
    /// The least work that is worth sharing between threads. At 0, all that can be shared is.
    std::uint64_t parallelThreshold = 100'000;
    SourceFiles* imports = nullptr; ///< Where relative imports are read. Without it, they must be among the files.
    std::span<const NativeSystem> nativeSystems; ///< Ordered as if declared after the files' own. They are copied.
    Services services;
};

} // namespace rondo::drift
