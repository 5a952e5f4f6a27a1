// The optimiser, which runs before every back end, so that they all count the same work.
//
// It keeps every result, every trap with its place and callers, every function and every query loop, and the shape of
// control flow that `ir/program.hpp` promises. It only lowers the work, heap and call depth that a program needs,
// but for what it takes out of a loop that then makes no turn.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

void optimize(Program& program);

} // namespace rondo::drift
