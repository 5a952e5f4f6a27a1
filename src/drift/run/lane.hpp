// All that one thread needs to run a program's code.
#pragma once

#include "run/interpreter.hpp"

namespace rondo::drift {

struct Lane {
    Lane(Runtime& runtime, std::span<const Vectorized> kernels, std::span<const NativeKernel> nativeKernels)
        : ecs(runtime), batches(kernels, nativeKernels, ecs), interpreter(runtime.program, ecs, batches) {
        interpreter.setVectorCode(runtime.options.backend != Backend::RowByRow);
    }

    /// Runs any function on the chosen back end, with the work that `ecs` has left. It must not be running already.
    /// `arguments` are the parts of the parameters, and `result` takes as many parts of the result as it has room for.
    [[nodiscard]] Status run(const Function& function, std::span<const Slot> arguments = {},
                             std::span<Slot> result = {}) {
        return interpreter.run(function, arguments, result);
    }

    Ecs ecs;
    BatchRunner batches;
    Interpreter interpreter;
};

} // namespace rondo::drift
