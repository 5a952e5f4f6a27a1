// The vector instructions behind steps, chosen for this processor.
#pragma once

#include "batch/batch.hpp"

namespace rondo::drift {

/// Carries out a step, and returns false if a row trapped. A sparse batch must be listed first.
using Routine = bool (*)(const Step& step, Batch& batch);

/// Null for a step that has no vector instructions, and must visit its rows one by one.
[[nodiscard]] Routine vectorRoutineFor(const Step& step);
void listActiveRows(Batch& batch);

} // namespace rondo::drift
