// Every step is a pass over memory, so these passes exist to leave fewer steps.
#include "batch/kernel.hpp"

#include <map>

namespace rondo::drift {
namespace {

using Kind = Step::Kind;

class Optimizer {
public:
    explicit Optimizer(Kernel& kernel) : kernel_(kernel), steps_(kernel.steps) {}

    void run() {
        for (std::size_t at = 0; at < steps_.size(); at++) keepAcrossTurns(at);
        for (std::size_t at = 0; at < steps_.size(); at++) readInPlace(at);
        for (std::size_t at = 0; at < steps_.size(); at++) writeInPlace(at);
        for (std::size_t at = steps_.size(); at-- > 0;) removeIfUnused(at);
        compact();
        for (std::size_t at = 1; at < steps_.size(); at++) fuse(at);
        compact();
        layOut();
        weigh();
    }

private:
    /// The steps over which a temporary must keep its value.
    struct Life {
        std::size_t first = 0, last = 0;
        int reads = 0, writes = 0;
    };

    [[nodiscard]] bool isTemporary(PlaceId place) const { return kernel_.places[place].kind == Place::Kind::Temporary; }
    [[nodiscard]] static bool isCopy(const Step& step) {
        return step.kind == Kind::Compute && step.op == Op::Move && step.type == step.result;
    }

    [[nodiscard]] Life lifeOf(PlaceId place) const {
        Life life;
        for (std::size_t at = 0; at < steps_.size(); at++) {
            const Step& step = steps_[at];
            const int reads = (step.in[0] == place) + (step.in[1] == place) + (step.in[2] == place);
            if (reads == 0 && step.out != place) continue;
            if (life.reads + life.writes == 0) life.first = at;
            life.last = at;
            life.reads += reads;
            life.writes += step.out == place;
        }
        // What crosses the edge of a loop lives through all of it.
        for (std::size_t at = life.first; at < steps_.size(); at++) {
            if (steps_[at].kind != Kind::Repeat) continue;
            const std::size_t top = steps_[at].target;
            if (life.first < top && life.last >= top) life.last = std::max(life.last, at);
            if (life.first >= top && life.last > at) life.first = top;
        }
        return life;
    }

    /// The steps after `from` and before `to`.
    [[nodiscard]] std::span<const Step> between(std::size_t from, std::size_t to) const {
        return std::span(steps_).subspan(from + 1, std::max(to, from + 1) - from - 1);
    }
    [[nodiscard]] static bool writes(std::span<const Step> steps, PlaceId place) {
        return std::ranges::contains(steps, place, &Step::out);
    }
    [[nodiscard]] static bool reads(std::span<const Step> steps, PlaceId place) {
        return std::ranges::any_of(steps, [place](const Step& step) { return std::ranges::contains(step.in, place); });
    }

    /// Whether the rows that reach one step are exactly those that reach a later one.
    [[nodiscard]] bool sameRows(std::size_t from, std::size_t to) const {
        for (std::size_t at = 0; at < steps_.size(); at++) {
            if (!steps_[at].jumpsForward() && steps_[at].kind != Kind::Repeat) continue;
            const auto inside = [&](std::size_t index) { return index > from && index <= to; };
            if (inside(at) != inside(steps_[at].target)) return false;
        }
        return true;
    }

    void rename(PlaceId from, PlaceId to) {
        for (Step& step : steps_) {
            std::ranges::replace(step.in, from, to);
            if (step.out == from) step.out = to;
        }
    }

    /// Rows that have left a loop must keep what is read after it, even from the first step that writes it.
    void keepAcrossTurns(std::size_t at) {
        if (steps_[at].kind != Kind::Repeat) return;
        for (std::size_t inside = steps_[at].target; inside < at; inside++) {
            Step& step = steps_[inside];
            if (step.out != 0 && !step.merges) step.merges = reads(between(at, steps_.size()), step.out);
        }
    }

    /// `t = x`, where neither changes while `t` lives: read `x` itself.
    void readInPlace(std::size_t at) {
        const Step copy = steps_[at];
        if (!isCopy(copy) || !isTemporary(copy.out)) return;
        const Life life = lifeOf(copy.out);
        if (life.writes > 1 || life.first < at || writes(between(at, life.last), copy.in[0])) return;
        steps_[at] = {.kind = Kind::Removed};
        rename(copy.out, copy.in[0]);
    }

    /// `x = t`, where `x` is not touched while `t` is made: make it in `x` itself.
    void writeInPlace(std::size_t at) {
        const Step copy = steps_[at];
        const PlaceId source = copy.in[0];
        if (!isCopy(copy) || !isTemporary(source) || source == copy.out) return;
        const Life life = lifeOf(source);
        const auto before = between(life.first, at), after = between(at, life.last + 1);
        if (life.first >= at || steps_[life.first].out != source || !sameRows(life.first, at)) return;
        if (reads(before, copy.out) || writes(before, copy.out) || writes(after, copy.out) || writes(after, source))
            return;
        steps_[life.first].merges |= copy.merges;
        steps_[at] = {.kind = Kind::Removed};
        rename(source, copy.out);
    }

    void removeIfUnused(std::size_t at) {
        const Step& step = steps_[at];
        const bool toItself = isCopy(step) && step.in[0] == step.out;
        if (toItself || (isTemporary(step.out) && !step.canTrap && !reads(steps_, step.out)))
            steps_[at] = {.kind = Kind::Removed};
    }

    /// `t = a * b` or `t = a / b`, then `x = c + t` or `x = c - t`.
    void fuse(std::size_t at) {
        const Step &inner = steps_[at - 1], &outer = steps_[at];
        if (inner.kind != Kind::Compute || outer.kind != Kind::Compute || !isFloat(inner.type)) return;
        if ((inner.op != Op::Multiply && inner.op != Op::Divide) || (outer.op != Op::Add && outer.op != Op::Subtract))
            return;
        const bool onRight = outer.in[1] == inner.out, onLeft = outer.in[0] == inner.out && outer.op == Op::Add;
        if (!isTemporary(inner.out) || (!onRight && !onLeft)) return;
        if (const Life life = lifeOf(inner.out); life.reads != 1 || life.writes != 1) return;
        Step fused = outer;
        fused.kind = Kind::Fused;
        fused.op = inner.op;
        fused.outer = outer.op;
        fused.in = {inner.in[0], inner.in[1], outer.in[onRight ? 0 : 1]};
        steps_[at] = fused;
        steps_[at - 1] = {.kind = Kind::Removed};
    }

    void compact() {
        // Nothing follows these, so it does not matter which rows they leave active.
        for (auto step = steps_.rbegin(); step != steps_.rend() && step->out == 0 && step->kind != Kind::Repeat; ++step)
            step->kind = Kind::Removed;
        std::vector<std::uint32_t> renumbered{0};
        for (const Step& step : steps_) renumbered.push_back(renumbered.back() + (step.kind != Kind::Removed));
        std::erase_if(steps_, [](const Step& step) { return step.kind == Kind::Removed; });
        auto nextJoin = static_cast<std::uint32_t>(steps_.size());
        for (std::uint32_t at = nextJoin; at-- > 0;) {
            Step& step = steps_[at];
            if (step.jumpsForward() || step.kind == Kind::Repeat) step.target = renumbered[step.target];
            step.nextJoin = nextJoin;
            if (step.kind == Kind::Join) nextJoin = at;
        }
    }

    std::size_t claim(std::size_t size) {
        constexpr std::size_t kLine = 64; // The gap keeps buffers from competing for the same cache sets.
        const std::size_t offset = kernel_.scratchSize;
        kernel_.scratchSize += size + kLine;
        return offset;
    }

    /// Temporaries whose lives do not overlap share memory. A step may leave its result where an operand ends.
    void layOut() {
        struct Buffer {
            std::size_t offset, size, busyUntil;
        };
        std::multimap<std::size_t, PlaceId> lives;
        for (PlaceId id = 0; id < kernel_.places.size(); id++) {
            Place& place = kernel_.places[id];
            if (place.kind == Place::Kind::Column) continue;
            if (!isTemporary(id)) {
                place.offset = claim((place.isArray() ? Kernel::kRows : Kernel::kWordRows) * sizeOf(place.type));
            } else if (const Life life = lifeOf(id); life.reads + life.writes > 0) {
                place.firstStep = life.first;
                place.lastStep = life.last;
                lives.emplace(life.first, id);
            }
        }
        for (InnerQuery& query : kernel_.queries) query.cursorOffset = claim(0);
        kernel_.masksOffset = claim(kernel_.maskCount * Kernel::kRows / 8);
        std::vector<Buffer> buffers;
        for (const auto& [first, id] : lives) {
            Place& place = kernel_.places[id];
            const std::size_t size = place.type == Type::Bool ? Kernel::kRows / 8 : Kernel::kRows * sizeOf(place.type);
            auto buffer =
                std::ranges::find_if(buffers, [&](const Buffer& b) { return b.size == size && b.busyUntil <= first; });
            if (buffer == buffers.end()) buffer = buffers.insert(buffer, {claim(size), size, 0});
            buffer->busyUntil = std::max(place.lastStep, first + 1);
            place.offset = buffer->offset;
        }
    }

    /// Against a simple step on a full vector.
    [[nodiscard]] static std::int64_t weightOf(const Step& step) {
        const std::int64_t work = infoOf(step.op).work;
        if (step.kind == Kind::Gather || step.kind == Kind::Host) return work * Kernel::kRowsPerWork;
        return work >= 8 ? 4 * work : work + (step.kind == Kind::Fused);
    }

    /// A turn of a loop may be for a single row, so it costs as much as it does in scalar code.
    void weigh() {
        std::vector<Step*> loops;
        kernel_.weight = 1;
        for (std::size_t at = steps_.size(); at-- > 0;) {
            Step& step = steps_[at];
            std::erase_if(loops, [at](const Step* repeat) { return repeat->target > at; });
            if (step.kind == Kind::Repeat) loops.push_back(&step);
            if (loops.empty())
                kernel_.weight += weightOf(step);
            else
                loops.back()->work += infoOf(step.op).work;
            kernel_.hasLoops |= !loops.empty();
            kernel_.canFail |= step.canTrap || !loops.empty();
        }
        if (!reads(steps_, kernel_.handles)) kernel_.handles = 0;
    }

    Kernel& kernel_;
    std::vector<Step>& steps_;
};

} // namespace

void optimize(Kernel& kernel) {
    Optimizer(kernel).run();
}

} // namespace rondo::drift
