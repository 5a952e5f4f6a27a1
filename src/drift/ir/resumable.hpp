// Turns the code of a task into a function that can leave at an `await`, and later carry on from there.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

/// A task's first registers.
constexpr std::uint32_t kTaskRegister = 0, kPointRegister = 1, kFrameRegister = 2, kTaskRegisters = 3;

/// An `await`, as the checker leaves it: a call of "task.wait" that lacks only its frame.
struct Pause {
    struct Local {
        std::string_view name;
        FullType type;
        std::vector<Operand> parts;
    };

    std::uint32_t call = 0;    ///< Its place in the code.
    std::uint32_t await = 0;   ///< Its place in `TaskTables::awaits`.
    std::vector<Local> locals; ///< All that are in scope, whether or not they are used again.
};

/// `pauses` are in the order of the code, and none is inside a query loop. A loop is still entered only at its top.
void makeResumable(Program& program, std::uint32_t function, std::vector<Pause> pauses);

} // namespace rondo::drift
