#include "native/vector/plan.hpp"

#include <algorithm>

namespace rondo::drift::avx {
namespace {

using Kind = Step::Kind;

/// In units of work: what a test for an empty mask costs, and what a branch that goes the unexpected way does.
constexpr int kTestCost = 4, kSurpriseCost = 40;
constexpr int kMostHistories = 4;

class Planner {
public:
    explicit Planner(const Kernel& kernel) : kernel_(kernel), steps_(kernel.steps) {
        plan_.places.resize(kernel.places.size());
        plan_.masks.resize(kernel.maskCount);
        plan_.points.resize(steps_.size() + 1, {.isCommon = true});
    }

    Plan run() {
        findCommonSteps();
        findMaskLives();
        findColumnLives();
        assignVectors();
        for (std::size_t at = 0; at < steps_.size(); at++)
            if (steps_[at].jumpsForward() || steps_[at].kind == Kind::Join) planSkip(at);
        assignAddresses();
        return std::move(plan_);
    }

private:
    /// Something that could live in registers.
    struct Claim {
        Plan::Home* home;
        std::size_t halves;
    };

    void findCommonSteps() {
        depths_.resize(steps_.size());
        for (std::size_t at = 0; at < steps_.size(); at++) {
            const Step& step = steps_[at];
            if (step.jumpsForward()) {
                jumps_.push_back(at);
                for (std::size_t inside = at + 1; inside < step.target; inside++) plan_.points[inside].isCommon = false;
            } else if (step.kind == Kind::Repeat) {
                for (std::size_t inside = step.target; inside <= at; inside++) {
                    plan_.points[inside].isCommon = false;
                    depths_[inside]++;
                }
            }
        }
    }

    /// A mask is cleared at a step that is never skipped. A `Join` that every row reaches needs none.
    void findMaskLives() {
        for (const std::size_t at : jumps_) {
            const Step& jump = steps_[at];
            Plan::Home& mask = plan_.masks[jump.detail];
            if (plan_.points[jump.target].isCommon || mask.isUsed) continue;
            mask = {.first = at, .last = jump.target, .isUsed = true};
            while (mask.first > 0 && !plan_.points[mask.first].isCommon) mask.first--;
            while (mask.last < steps_.size() && depths_[mask.last] > 0) mask.last++;
            claims_.push_back({&mask, 1});
        }
    }

    /// A column that every row touches, and then touches again, is worth keeping in registers.
    void findColumnLives() {
        uses_.resize(kernel_.places.size());
        for (std::size_t at = 0; at < steps_.size(); at++) {
            const Step& step = steps_[at];
            for (const PlaceId id : {step.in[0], step.in[1], step.in[2], step.out}) {
                Plan::Home& home = plan_.places[id];
                if (!home.isUsed) home = {.first = at, .isUsed = true};
                home.last = at;
                uses_[id] += 1 << 2 * std::min(depths_[at], 4);
            }
            if (plan_.points[at].isCommon) plan_.places[step.out].isStoredLast = true;
        }
        for (PlaceId id = 0; id < kernel_.places.size(); id++) {
            const Place& place = kernel_.places[id];
            Plan::Home& home = plan_.places[id];
            if (!home.isUsed) continue;
            if (place.kind == Place::Kind::Temporary) {
                home.first = place.firstStep;
                home.last = place.lastStep;
                claims_.push_back({&home, halvesOf(place.type)});
            } else if (place.isArray() && plan_.points[home.first].isCommon && home.last > home.first) {
                while (home.last < steps_.size() && (home.isStoredLast || depths_[home.last] > 0)) home.last++;
                claims_.push_back({&home, halvesOf(place.type)});
            }
        }
    }

    /// Linear scan. When registers run out, what lives longest moves to memory.
    void assignVectors() {
        std::ranges::stable_sort(claims_, {}, [](const Claim& claim) { return claim.home->first; });
        std::vector<int> free;
        for (int index = kActiveRegister; index-- > kWorkingRegisters;) free.push_back(index);
        std::vector<Claim> held; // The longest-lived last.
        const auto release = [&](const Claim& claim) {
            free.insert(free.end(), claim.home->vectors.begin(), claim.home->vectors.begin() + claim.halves);
        };
        for (const Claim& claim : claims_) {
            for (; !held.empty() && held.front().home->last < claim.home->first; held.erase(held.begin()))
                release(held.front());
            for (; free.size() < claim.halves && held.back().home->last > claim.home->last; held.pop_back()) {
                release(held.back());
                held.back().home->vectors.fill(kInMemory);
            }
            if (free.size() < claim.halves) continue;
            for (std::size_t half = 0; half < claim.halves; half++, free.pop_back())
                claim.home->vectors[half] = free.back();
            const auto lastOf = [](const Claim& other) { return other.home->last; };
            held.insert(std::ranges::upper_bound(held, claim.home->last, {}, lastOf), claim);
        }
    }

    /// Rows wait where an earlier jump leads, and where one leads out of a loop that this step is in.
    [[nodiscard]] std::size_t nextArrival(std::size_t at) const {
        std::size_t loopEnd = at;
        for (std::size_t later = at; later < steps_.size() && depths_[later] > 0; later++) {
            if (steps_[later].kind != Kind::Repeat || steps_[later].target > at) continue;
            loopEnd = later;
        }
        std::size_t arrival = steps_.size();
        for (const std::size_t jump : jumps_)
            if (const std::size_t target = steps_[jump].target; jump <= loopEnd && target > at)
                arrival = std::min(arrival, target);
        return arrival;
    }

    [[nodiscard]] int costOf(const Step& step) const {
        if (step.kind == Kind::Repeat || step.kind == Kind::Next || step.kind == Kind::Fetch || !hasInstructions(step))
            return kSurpriseCost + 1;
        int cost = infoOf(step.op).work >= 8 ? kSurpriseCost + 1 : infoOf(step.op).work;
        for (const PlaceId id : {step.in[0], step.in[1], step.in[2], step.out}) {
            const Plan::Home& home = plan_.places[id];
            const bool isAtHand = home.isInRegisters() && (id != step.out || home.isStoredLast);
            if (kernel_.places[id].isArray() && !isAtHand) cost += kTestCost;
        }
        return cost;
    }

    void planSkip(std::size_t at) {
        Plan::Point& point = plan_.points[at];
        if (steps_[at].kind == Kind::Join && point.isCommon) return;
        point.skipTo = nextArrival(at);
        int cost = 0;
        for (std::size_t next = at + 1; next < point.skipTo && cost <= kSurpriseCost; next++)
            cost += costOf(steps_[next]);
        if (cost <= kTestCost) return;
        const bool remembers = cost <= kSurpriseCost && general_ < kMostHistories && steps_[at].kind != Kind::Leave;
        point.skip = remembers ? Plan::Skip::WhenRare : Plan::Skip::WhenEmpty;
        if (remembers) point.history = general_++;
    }

    void assignAddresses() {
        std::vector<PlaceId> arrays;
        for (PlaceId id = 0; id < kernel_.places.size(); id++)
            if (kernel_.places[id].isArray() && plan_.places[id].isUsed) arrays.push_back(id);
        std::ranges::stable_sort(arrays, std::greater(), [this](PlaceId id) { return uses_[id]; });
        for (const PlaceId id : arrays)
            if (general_ < kGeneralRegisters) plan_.places[id].address = general_++;
    }

    const Kernel& kernel_;
    const std::vector<Step>& steps_;
    Plan plan_;
    std::vector<std::size_t> jumps_;
    std::vector<int> depths_; ///< By step: how many loops it is in.
    std::vector<int> uses_;   ///< By place, with more weight inside loops.
    std::vector<Claim> claims_;
    int general_ = 0;
};

bool hasConversion(const Step& step) {
    if (!isNumber(step.type)) return false;
    const bool fromWide = isInteger(step.type) && sizeOf(step.type) == 8;
    const bool toWide = isInteger(step.result) && sizeOf(step.result) == 8;
    if (fromWide) return isInteger(step.result) && step.op != Op::ToClamped;
    return !toWide || isInteger(step.type);
}

} // namespace

Plan planKernel(const Kernel& kernel) {
    return Planner(kernel).run();
}

bool hasInstructions(const Step& step) {
    if (step.kind != Kind::Compute) return step.kind != Kind::Gather && step.kind != Kind::Host;
    const bool isWide = sizeOf(step.type) == 8;
    switch (step.op) {
    case Op::ToNearest:
    case Op::ToClamped:
    case Op::ToWrapped: return hasConversion(step);
    case Op::Remainder: return isInteger(step.type) && !isWide;
    case Op::Multiply:
    case Op::Divide: return isFloat(step.type) || !isWide;
    case Op::AddSaturating:
    case Op::SubtractSaturating:
    case Op::MultiplySaturating: return !isWide;
    case Op::ShiftRight: return step.type != Type::I64;
    default:
        if (step.op >= Op::Abs && step.op <= Op::Pow) return isFloat(step.type);
        return step.op <= Op::CheckIndex;
    }
}

} // namespace rondo::drift::avx
