// A whole program as scalar x86-64, and what that code expects of the thread that runs it.
//
// It runs on a stack of its own, so the depth of recursion does not depend on the thread's, and goes back to the
// thread's to call C++. Nothing tests for failure after a call: a failing site hands its number to C++, which reads
// the open calls and loops from the stack, and then all frames are dropped at once.
#pragma once

#include "native/machine_code.hpp"
#include "native/scalar/plan.hpp"

namespace rondo::drift::scalar {

class Runner;

/// Rows that follow each other in one table, and in creation order. An empty one ends a list of them.
struct Run {
    std::uint32_t first = 0, end = 0;
    std::uintptr_t entities = 0;         ///< Where the entity of row 0 would be.
    std::byte* const* columns = nullptr; ///< As in `LoopPlan::columns`.
};

struct Context {
    /// What the code calls C++ through. `frame` is the calling function's. Zero means failure.
    using Service = Slot (*)(Context& context, Slot argument, Slot* frame);

    std::array<Slot, kMostParts> results{};
    std::array<Slot, 3> operands{};
    std::int64_t work = 0; ///< While in C++.
    Slot tick = 0;
    Slot* heap = nullptr;
    Slot* lookups = nullptr;   ///< See `LookupPlan`.
    Slot* registers = nullptr; ///< What a vector loop reads and writes of the function around it.
    std::uint64_t visits = 0;  ///< How many entities the open query loops have.
    Entity* copies = nullptr;  ///< The entities of loops that are not direct, each from its `LoopPlan::visits`.
    bool movedTransforms = false;
    void *threadStack = nullptr, *ownStack = nullptr;
    Runner* runner = nullptr;
    std::array<Slot, kMachineRegisters> saved{}; ///< While in C++, those that are in use.
};

// The services, which the `Runner` provides.

/// Applies an `Evaluator` to `operands`, and leaves the value in the first.
Slot evaluate(Context& context, Slot evaluator, Slot* frame);
Slot callHost(Context& context, Slot function, Slot* frame);
/// Gives the Ref.
Slot allocate(Context& context, Slot shape, Slot* frame);
/// Looks up the entity in `operands[0]`.
Slot lookUp(Context& context, Slot component, Slot* frame);
/// Gives `kLoopFinished` if vector code ran it all, or else a direct loop's first `Run`, or else `kLoopCopied`.
Slot beginLoop(Context& context, Slot loop, Slot* frame);
constexpr Slot kLoopFinished = 1, kLoopCopied = 2;
/// All machine registers are in `saved`.
Slot reportFailure(Context& context, Slot site, Slot* frame);

/// How much deeper calls may go: frames in the low bits, and registers above them. Neither may go below zero.
constexpr int kRoomShift = 16;

/// A place in the code that can fail, or that a call returns to.
struct Site {
    enum class Kind : std::uint8_t { Trap, Work, Stack, Service, Return };

    Kind kind = Kind::Trap;
    std::uint32_t function = 0, instruction = 0;
    std::int32_t debt = 0;    ///< Work that has been done, and not yet taken from what is left.
    std::uint32_t offset = 0; ///< In the code. It rises from each site to the next.
};

struct Code {
    /// `stack` points at the arguments. False for a failure.
    using Entry = bool(Context* context, const void* function, std::int64_t room, Slot* stack);

    /// Nothing if the system refuses executable memory. The program must outlive the result.
    [[nodiscard]] static std::optional<Code> generate(const Program& program);

    ProgramPlan plan;
    std::optional<MachineCode> machine;
    std::uint32_t entry = 0;           ///< The offset of the `Entry`.
    std::vector<std::uint32_t> starts; ///< By function.
    std::vector<Frame> frames;         ///< By function.
    std::vector<Site> sites;
};

} // namespace rondo::drift::scalar
