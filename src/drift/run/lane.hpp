// All that one thread needs to run a program's code.
#pragma once

#include "native/scalar/runner.hpp"
#include "run/interpreter.hpp"

namespace rondo::drift {

struct Lane {
    /// Without `code`, it interprets what is not a vector loop.
    Lane(Runtime& runtime, Heap& heap, std::span<const Vectorized> kernels, std::span<const NativeKernel> nativeKernels,
         const scalar::Code* code)
        : ecs(runtime, heap), batches(kernels, nativeKernels, ecs), interpreter(runtime.program, ecs, batches) {
        if (code) native.emplace(runtime.program, *code, ecs, batches);
    }

    /// Runs any function on the chosen back end, with the work that `ecs` has left. It must not be running already.
    /// `arguments` are the parts of the parameters, and `result` takes as many parts of the result as it has room for.
    [[nodiscard]] Status run(const Function& function, std::span<const Slot> arguments = {},
                             std::span<Slot> result = {}) {
        isRunning = true;
        // Only the interpreter knows the line of each write.
        Status status = native && !Tracer::active() ? native->run(function, arguments, result)
                                                    : interpreter.run(function, arguments, result);
        isRunning = false;
        return status;
    }

    Ecs ecs;
    BatchRunner batches;
    Interpreter interpreter;
    std::optional<scalar::Runner> native;
    bool isRunning = false;
};

} // namespace rondo::drift
