// The C++ that native kernels call.
#pragma once

#include "batch/batch.hpp"
#include "native/vector/plan.hpp"

namespace rondo::drift::avx {

/// A step's operands for one group, as they are in registers. The result takes the place of the first.
struct alignas(kVectorBytes) Lanes {
    using Values = std::array<std::byte, 2 * kVectorBytes>;

    std::array<Values, 3> operands;
};

/// Does any step that has a result, for the lanes whose bits are set. False if one traps.
[[nodiscard]] bool computeLanes(Lanes& lanes, std::uint32_t active, Batch& batch, const Step& step);

using ElementaryFunction = void (*)(Lanes& lanes);

/// For `sin` and its kin; null for other operations.
[[nodiscard]] ElementaryFunction elementaryFunction(Op op, Type type);

} // namespace rondo::drift::avx
