#include "native/machine_code.hpp"

#include <cstring>

#include <sys/mman.h>

namespace rondo::drift {

bool canRunNativeCode() {
#ifdef __x86_64__
    static constexpr std::uint8_t kReturn[] = {0xc3};
    static const bool can =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && MachineCode::load(kReturn).has_value();
    return can;
#else
    return false;
#endif
}

std::optional<MachineCode> MachineCode::load(std::span<const std::uint8_t> bytes) {
    void* pages = mmap(nullptr, bytes.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return std::nullopt;
    MachineCode code(static_cast<std::uint8_t*>(pages), bytes.size());
    std::memcpy(pages, bytes.data(), bytes.size());
    if (mprotect(pages, bytes.size(), PROT_READ | PROT_EXEC) != 0) return std::nullopt;
    return code;
}

void MachineCode::Unmap::operator()(std::uint8_t* pages) const {
    munmap(pages, size);
}

} // namespace rondo::drift
