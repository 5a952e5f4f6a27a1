// Vector code: the body of a query loop whose rows are independent, as steps that each act on a batch of rows.
//
// All rows of a batch go through the steps in order. A mask says which are *active*. A jump parks rows at the
// `Join` that it leads to, and steps leave the values of parked rows alone where they will be needed again.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

/// A place in `Kernel::places`. Place 0 is a uniform zero, which stands in for operands that are not used.
using PlaceId = std::uint32_t;

/// Where a step finds or leaves one value for each row.
struct Place {
    enum class Kind : std::uint8_t {
        Uniform,   ///< The same for every row, and worked out before the loop.
        Column,    ///< A field of the loop's own entities, used where it lies. A bool's is a u8.
        Temporary, ///< A bool's is a mask.
    };

    Kind kind = Kind::Temporary;
    Type type = Type::U64;
    ComponentIndex component = 0; ///< Of a column, or of a uniform `Load`.
    std::uint32_t field = 0;
    bool isWritten = false;

    /// A uniform is `op` of earlier uniforms. `Move` takes `source` from the code around the loop.
    Op op = Op::Move;
    Operand source;
    std::array<PlaceId, 3> in{};
    Evaluator evaluate = nullptr;

    std::size_t offset = 0; ///< In scratch memory, for all but a column.
};

struct Step {
    enum class Kind : std::uint8_t {
        Compute, ///< out = op(in...)
        Fused,   ///< out = outer(in[2], op(in[0], in[1])), rounded after each
        Handles, ///< out = the row's entity
        Gather,  ///< out = field `detail` of component `target` of entity in[0]
        Host,    ///< out = host function `target` of in...
        Split,   ///< Parks the active rows for which in[0] is false in mask `detail`, until step `target`.
        Leave,   ///< The same for all active rows.
        Join,    ///< Makes the rows in mask `detail` active again.
        Repeat,  ///< Goes back to step `target`.
        Removed, ///< Only while optimising.
    };

    Kind kind = Kind::Compute;
    Op op = Op::Move, outer = Op::Move;
    Type type = Type::Void, result = Type::Void;
    bool merges = false; ///< Rows that are not active must keep what `out` holds.
    bool canTrap = false;
    PlaceId out = 0;
    std::array<PlaceId, 3> in{};
    std::uint32_t target = 0, detail = 0;
    std::uint32_t nextJoin = 0;         ///< Where to go when no row is active.
    const Function* function = nullptr; ///< With `span`, the source of a `Repeat`.
    Span span;

    [[nodiscard]] bool jumpsForward() const { return kind == Kind::Split || kind == Kind::Leave; }
};

struct Kernel {
    /// Few enough that the columns and temporaries of a typical body stay in the first-level cache.
    static constexpr std::size_t kRows = 1024;
    /// The rows of one word of a mask. Steps work in whole words, and a uniform is repeated to fill one.
    static constexpr std::size_t kWordRows = 64;

    std::vector<Place> places{Place{.kind = Place::Kind::Uniform}};
    std::vector<Step> steps;
    std::uint32_t maskCount = 0;
    std::size_t scratchSize = 0;
};

/// Why a loop cannot become vector code.
struct Obstacle {
    std::string reason;
    SourceLocation where;
};

using Vectorized = std::expected<Kernel, Obstacle>;

/// One result for each of the program's query loops.
[[nodiscard]] std::vector<Vectorized> vectorize(const Program& program);

/// Cuts out copies, fuses steps, and lays out scratch memory.
void optimize(Kernel& kernel);

/// One step a line. Temporaries are named by the memory that they get.
[[nodiscard]] std::string listKernel(const Kernel& kernel, const Program& program, const TextPool& texts);

} // namespace rondo::drift
