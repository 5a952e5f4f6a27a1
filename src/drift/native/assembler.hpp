// xbyak, set up for us: it throws nothing, and assembles into ordinary memory that grows. This header is heavy.
//
//     Assembler code;
//     code.mov(code.eax, 7);
//     code.ret();
//     const std::optional<MachineCode> seven = code.finish();
//
// The code moves when it is finished, so it must reach its own labels by relative jumps and `ptr[rip + label]`,
// and C++ through a register or a pointer in memory.
#pragma once

#include "native/machine_code.hpp"

#include <rondo/core/assert.hpp>

#define XBYAK_NO_EXCEPTION
#define XBYAK_DISABLE_AVX512
#include <xbyak/xbyak.h>

namespace rondo::drift {

class Assembler : public Xbyak::CodeGenerator {
public:
    Assembler() : CodeGenerator(kFirstSize, Xbyak::AutoGrow, &plainMemory()) { setDefaultJmpNEAR(true); }

    /// Nothing if the system refuses executable memory. An instruction that does not exist is our bug.
    [[nodiscard]] std::optional<MachineCode> finish() {
        ready();
        RONDO_CHECK(Xbyak::GetError() == 0);
        return MachineCode::load({getCode(), getSize()});
    }

private:
    static constexpr std::size_t kFirstSize = 16 << 10;

    struct PlainMemory final : Xbyak::Allocator {
        [[nodiscard]] bool useProtect() const override { return false; }
    };

    static PlainMemory& plainMemory() {
        static PlainMemory memory;
        return memory;
    }
};

} // namespace rondo::drift
