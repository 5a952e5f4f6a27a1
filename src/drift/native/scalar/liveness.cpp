#include "native/scalar/plan.hpp"

#include <numeric>
#include <utility>

namespace rondo::drift::scalar {
namespace {

/// The sum of all ranges' lengths can grow with the square of a function's. Past this it gets no registers.
constexpr std::size_t kMostPositions = 20'000'000;

bool isWrite(std::uint32_t position) {
    return position % 2 == 1;
}

} // namespace

/// Follows one variable at a time, back from where it is read to where it is written.
class Liveness::Tracer {
public:
    explicit Tracer(const Function& function) : blockOf_(function.code.size() + 1) {
        const Flow flow(function);
        const std::vector<Instruction>& code = function.code;
        for (std::uint32_t at = 0; at < code.size(); at++) {
            if (at == 0 || flow.isLabel(at) || jumpsForward(code[at - 1].op) || !fallsThrough(code[at - 1].op))
                blocks_.push_back({.first = 2 * at});
            blocks_.back().last = 2 * at + 1;
            blockOf_[at] = static_cast<std::uint32_t>(blocks_.size() - 1);
        }
        for (std::uint32_t block = 0; block < blocks_.size(); block++) {
            const Instruction& last = code[blocks_[block].last / 2];
            if (fallsThrough(last.op) && block + 1 < blocks_.size()) blocks_[block + 1].sources.push_back(block);
            if ((jumpsForward(last.op) || last.op == Op::Repeat) && last.target < code.size())
                blocks_[blockOf_[last.target]].sources.push_back(block);
        }
    }

    /// Appends the variable's ranges, in order.
    void trace(std::span<const std::uint32_t> uses, std::vector<Range>& ranges) {
        stamp_++;
        touched_.clear();
        for (const std::uint32_t position : uses) {
            const std::uint32_t block = blockOf_[position / 2];
            touch(block);
            if (isWrite(position)) blocks_[block].writes = stamp_;
            markLiveOnEntry(block);
        }
        while (!pending_.empty()) {
            const Block& block = blocks_[pending_.back()];
            pending_.pop_back();
            for (const std::uint32_t source : block.sources) {
                touch(source);
                blocks_[source].liveOnExit = stamp_;
                markLiveOnEntry(source);
            }
        }
        std::ranges::sort(touched_);
        auto use = uses.begin();
        for (const std::uint32_t index : touched_) {
            const Block& block = blocks_[index];
            if (block.liveOnEntry == stamp_) ranges.push_back({block.first, block.first});
            for (; use != uses.end() && *use <= block.last; ++use) {
                if (isWrite(*use)) ranges.push_back({*use});
                ranges.back().last = *use;
            }
            if (block.liveOnExit == stamp_) ranges.back().last = block.last;
        }
    }

private:
    /// Each flag is true while it equals `stamp_`.
    struct Block {
        std::uint32_t first = 0, last = 0; ///< Positions.
        std::vector<std::uint32_t> sources;
        std::uint32_t touched = 0, writes = 0, liveOnEntry = 0, liveOnExit = 0;
    };

    void touch(std::uint32_t block) {
        if (std::exchange(blocks_[block].touched, stamp_) != stamp_) touched_.push_back(block);
    }
    /// Unless the block writes it.
    void markLiveOnEntry(std::uint32_t index) {
        Block& block = blocks_[index];
        if (block.writes != stamp_ && std::exchange(block.liveOnEntry, stamp_) != stamp_) pending_.push_back(index);
    }

    std::vector<Block> blocks_;
    std::vector<std::uint32_t> blockOf_; ///< By instruction.
    std::uint32_t stamp_ = 0;
    std::vector<std::uint32_t> touched_, pending_;
};

Liveness::Liveness(const Program& program, const ProgramPlan& plan, std::uint32_t function) : firstRanges_{0} {
    collectUses(program, plan, function);
    const Function& source = program.functions[function];
    Tracer tracer(source);
    std::size_t positions = 0;
    for (Variable variable = 0; variable < plan.variableCounts[function] && isKnown_; variable++) {
        const std::span<const std::uint32_t> uses = usesOf(variable);
        // A loop's own variables last as long as it does, since a failure anywhere in it reads them.
        if (variable < source.registers.size())
            tracer.trace(uses, ranges_);
        else if (!uses.empty())
            ranges_.push_back({uses.front(), uses.back()});
        firstRanges_.push_back(static_cast<std::uint32_t>(ranges_.size()));
        for (const Range range : rangesOf(variable)) positions += range.last - range.first + 1;
        isKnown_ = positions <= kMostPositions;
    }
}

void Liveness::collectUses(const Program& program, const ProgramPlan& plan, std::uint32_t function) {
    const Function& source = program.functions[function];
    std::vector<std::pair<Variable, std::uint32_t>> found;
    std::vector<const LoopPlan*> open;
    const auto noteLoop = [&](const LoopPlan& loop, std::uint32_t position) {
        for (Variable variable = loop.row; variable < loop.firstColumn + loop.columns.size(); variable++)
            if (variable != loop.entities || (loop.isDirect && loop.needsEntity))
                found.emplace_back(variable, position);
    };
    for (std::uint32_t at = 0; at < source.code.size(); at++) {
        const Instruction& instruction = source.code[at];
        const auto reads = [&](Variable variable) { found.emplace_back(variable, 2 * at); };
        const auto readsOperand = [&](Operand input) {
            if (input.isRegister()) reads(input.index);
        };
        if (const auto& column = plan.columns[function][at]) {
            reads(column->base);
            reads(column->row);
            readsOperand(instruction.in[1]);
        } else {
            forEachInput(program, source, instruction, readsOperand);
        }
        if (instruction.op == Op::QueryBegin) noteLoop(*open.emplace_back(&plan.loops[instruction.target]), 2 * at + 1);
        if (instruction.op == Op::QueryNext) {
            const LoopPlan& loop = *open.back();
            for (const Variable variable : {loop.row, loop.row, loop.end}) reads(variable);
            if (!loop.needsEntity) continue;
            if (loop.isDirect) reads(loop.entities);
        }
        if (instruction.op == Op::QueryEnd) {
            noteLoop(*open.back(), 2 * at);
            open.pop_back();
        }
        if (instruction.out.isRegister()) found.emplace_back(instruction.out.index, 2 * at + 1);
    }

    firstUses_.resize(plan.variableCounts[function] + 1);
    for (const auto& [variable, position] : found) firstUses_[variable]++;
    std::partial_sum(firstUses_.begin(), firstUses_.end(), firstUses_.begin());
    uses_.resize(found.size());
    for (std::size_t i = found.size(); i-- > 0;) uses_[--firstUses_[found[i].first]] = found[i].second;
}

bool Liveness::isLive(Variable variable, std::uint32_t position) const {
    if (!isKnown_) return true;
    const std::span<const Range> ranges = rangesOf(variable);
    const auto range = std::ranges::lower_bound(ranges, position, {}, &Range::last);
    return range != ranges.end() && range->first <= position;
}

} // namespace rondo::drift::scalar
