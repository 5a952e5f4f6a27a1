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
        Buffer,    ///< Like a column, but in scratch memory: the runner fills it, or reads it afterwards.
        Current,   ///< The same for every row, and read from the entity that an inner query has come to.
    };

    Kind kind = Kind::Temporary;
    Type type = Type::U64;
    ComponentIndex component = 0; ///< Of a column, or of a `Load`.
    std::uint32_t field = 0;      ///< Likewise; or the offset of a `HeapLoad`.
    bool isWritten = false;

    /// A uniform is `op` of earlier uniforms. `Move` takes `constant`, or `source` from the code around the loop.
    /// A current value is a `Load`, the entity itself (`Move`), or whether there is one (`QueryNext`).
    Op op = Op::Move;
    std::optional<std::uint32_t> source;
    Slot constant = 0;
    std::array<PlaceId, 3> in{};
    Evaluator evaluate = nullptr;
    std::uint32_t query = 0; ///< Of a current value.

    std::size_t offset = 0;                  ///< In scratch memory, for all but a column.
    std::size_t firstStep = 0, lastStep = 0; ///< Over which a temporary must keep its value.

    [[nodiscard]] bool isArray() const { return kind == Kind::Column || kind == Kind::Buffer; }
};

struct Step {
    enum class Kind : std::uint8_t {
        Compute, ///< out = op(in...)
        Fused,   ///< out = outer(in[2], op(in[0], in[1])), rounded after each
        Gather,  ///< out = field `detail` of component `target` of entity in[0]
        Fetch,   ///< out = heap slot in[0] + in[1] + `detail`
        Host,    ///< out = host function `target` of in...
        Split,   ///< Parks the active rows for which in[0] is false in mask `detail`, until step `target`.
        Leave,   ///< The same for all active rows.
        Join,    ///< Makes the rows in mask `detail` active again.
        Repeat,  ///< Goes back to step `target`.
        Open,    ///< Goes to the start of inner query `detail`. The active rows go through it in step.
        Next,    ///< Goes on to its next entity.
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
    std::uint32_t nextJoin = 0; ///< Where to go when no row is active.
    std::uint32_t work = 0;     ///< What a `Repeat` charges each active row.
    Evaluator evaluate = nullptr;

    [[nodiscard]] bool jumpsForward() const { return kind == Kind::Split || kind == Kind::Leave; }
};

/// `total = op(total, term)`, for a register from outside the loop that the loop uses in no other way.
/// Rows leave their terms in a buffer, and the runner takes them in one by one.
struct Fold {
    std::uint32_t total = 0;
    Op op = Op::Move; ///< `Move` sets the total to `constant` if a term, which is then a u32, is not zero.
    Type type = Type::Void;
    PlaceId terms = 0;
    Slot neutral = 0; ///< The term of a row that gives none.
    Slot constant = 0;
    bool isOrderFree = false; ///< Whether any order of terms gives the same total, or else a trap.
};

/// A query inside the loop. The runner lists what is read from its entities beforehand.
struct InnerQuery {
    std::uint32_t loop = 0;
    std::vector<PlaceId> values;  ///< Its current values.
    std::size_t cursorOffset = 0; ///< In scratch memory.
};

struct Kernel {
    /// Few enough that the columns and temporaries of a typical body stay in the first-level cache.
    static constexpr std::size_t kRows = 1024;
    /// The rows of one word of a mask. Steps work in whole words, and a uniform is repeated to fill one.
    static constexpr std::size_t kWordRows = 64;
    /// One unit of work pays for a simple step on this many rows.
    static constexpr std::int64_t kRowsPerWork = 16;

    std::vector<Place> places{Place{.kind = Place::Kind::Uniform}};
    std::vector<Step> steps;
    std::vector<Fold> folds;
    std::vector<InnerQuery> queries;
    PlaceId handles = 0; ///< The buffer of the rows' own entities, if a step reads it.
    std::uint32_t maskCount = 0;
    std::size_t masksOffset = 0, scratchSize = 0;

    bool hasLoops = false;
    bool canFail = false;    ///< Whether a row can trap, or run out of work in a loop.
    std::int64_t weight = 0; ///< The work of `kRowsPerWork` rows whichever branches they take, loops aside.

    [[nodiscard]] std::int64_t workOf(std::size_t rows) const {
        return (static_cast<std::int64_t>(rows) * weight + kRowsPerWork - 1) / kRowsPerWork;
    }
};

/// Why a loop cannot become vector code.
struct Obstacle {
    std::string reason;
    SourceLocation where;
};

using Vectorized = std::expected<Kernel, Obstacle>;

/// One result for each of the program's query loops.
[[nodiscard]] std::vector<Vectorized> vectorize(const Program& program);

/// Cuts out copies, fuses steps, lays out scratch memory, and weighs the work.
void optimize(Kernel& kernel);

/// One step a line. Temporaries are named by the memory that they get.
[[nodiscard]] std::string listKernel(const Kernel& kernel, const Program& program, const TextPool& texts);

} // namespace rondo::drift
