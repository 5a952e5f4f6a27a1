#include "native/vector/kernels.hpp"

#include "native/vector/emitter.hpp"

namespace rondo::drift {

NativeKernels::NativeKernels(std::span<const Vectorized> kernels) {
    if (std::ranges::none_of(kernels, [](const Vectorized& kernel) { return kernel.has_value(); })) return;
    if (!canRunNativeCode()) return;
    Assembler assembler;
    std::vector<std::size_t> offsets;
    for (const Vectorized& kernel : kernels) {
        offsets.push_back(assembler.getSize());
        if (kernel) avx::Emitter(assembler, *kernel).writeFunction();
    }
    code_ = assembler.finish();
    for (std::size_t loop = 0; code_ && loop < kernels.size(); loop++)
        entries_.push_back(kernels[loop] ? code_->entry<bool(Batch&)>(offsets[loop]) : nullptr);
}

} // namespace rondo::drift
