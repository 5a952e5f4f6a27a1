// WebAssembly cannot run code that it generates, so every game is interpreted, and nothing here is reached but the
// first.
#include "native/scalar/runner.hpp"
#include "native/vector/kernels.hpp"

namespace rondo::drift {

bool canRunNativeCode() {
    return false;
}

void MachineCode::Unmap::operator()(std::uint8_t*) const {}

NativeKernels::NativeKernels(std::span<const Vectorized>) {}

std::optional<scalar::Code> scalar::Code::generate(const Program&) {
    return std::nullopt;
}

scalar::Runner::Runner(const Program& program, const Code& code, Ecs& ecs, BatchRunner& batches)
    : program_(program), code_(code), ecs_(ecs), batches_(batches), stackSize_(0) {}

Status scalar::Runner::run(const Function&, std::span<const Slot>, std::span<Slot>) {
    std::unreachable();
}

} // namespace rondo::drift
