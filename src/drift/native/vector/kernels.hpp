// A program's kernels as AVX2 machine code, which any number of threads may run.
#pragma once

#include "batch/batch.hpp"
#include "native/machine_code.hpp"

namespace rondo::drift {

class NativeKernels {
public:
    NativeKernels() = default;
    /// `kernels` is by loop, and must outlive this. There is no code unless `canRunNativeCode`.
    explicit NativeKernels(std::span<const Vectorized> kernels);

    /// By loop, and null for one that is not vector code. Empty if there is no code.
    [[nodiscard]] std::span<const NativeKernel> entries() const { return entries_; }

private:
    std::optional<MachineCode> code_;
    std::vector<NativeKernel> entries_;
};

} // namespace rondo::drift
