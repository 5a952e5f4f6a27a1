#include "parts.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <climits>
#include <cstring>

namespace rondo::js {
namespace {

/// What QuickJS sets its countdown to before it polls. Ours is lower, which tells these polls from a regex's.
constexpr int kEnginePeriod = 10'000;
constexpr int kLongestPeriod = 5'000;
constexpr std::uint64_t kWorkPerRegexPoll = 6'000;
constexpr std::size_t kBytesPerWork = 32;
constexpr std::size_t kCollectedBytesPerWork = 256;
/// How far past its budget a built-in may go on allocating, in the hope of a poll, which knows the exact line.
constexpr std::uint64_t kOverdraft = 1'000;
constexpr int kMostReprieves = 64;
/// A stopped runtime may allocate this much more. It is enough for a binding or the compiler to finish what it was
/// doing, so that only a runaway built-in sees an allocation fail.
constexpr std::uint64_t kWorkAfterStop = 2'000'000;
constexpr std::size_t kSmallAllocation = 64 << 10;
/// BigInts of 32 words and more; QuickJS allows a little over 16,000.
constexpr std::size_t kLargeBigInt = 256, kLargestBigInt = 132'000;

/// Leaves room for fragments, for reporting a limit, and for describing a full heap.
std::size_t capacityFor(const Limits& limits) {
    // With 32 bits, the most is one past the last size.
    RONDO_CHECK(limits.heapBytes >= Limits::kMinHeapBytes && limits.heapBytes - 1 <= Limits::kMaxHeapBytes - 1);
    RONDO_CHECK(limits.stackBytes >= Limits::kMinStackBytes && limits.stackBytes <= Limits::kMaxStackBytes);
    // A browser gives a page little address space, and its values are half the size.
    if (sizeof(void*) == 4) return limits.heapBytes / 4 * 5 + (16 << 20);
    return 3 * limits.heapBytes + 2 * kWorkAfterStop * kBytesPerWork;
}

Meter& meterOf(void* opaque) {
    return *static_cast<Meter*>(opaque);
}

} // namespace

Meter::Meter(Runtime& runtime, const Limits& limits) : runtime_(runtime), limits_(limits), arena_(capacityFor(limits)) {
    setWorkLimit(limits.work);
    createContext();
    findCountdown();
    JS_SetInterruptHandler(engine_, [](JSRuntime*, void* meter) -> int { return meterOf(meter).poll(); }, this);
    const Value global(context_, JS_GetGlobalObject(context_));
    errorConstructor_ = JS_GetPropertyStr(context_, global.get(), "Error");
}

void Meter::createContext() {
    static constexpr JSMallocFunctions kAllocator{
        [](JSMallocState* state, std::size_t size) { return meterOf(state->opaque).resize(state, nullptr, size); },
        [](JSMallocState* state, void* block) { meterOf(state->opaque).release(state, block); },
        [](JSMallocState* state, void* block, std::size_t size) -> void* {
            if (size > 0) return meterOf(state->opaque).resize(state, block, size);
            meterOf(state->opaque).release(state, block);
            return nullptr;
        },
        [](const void* block) { return block ? Arena::usableSize(block) : 0; }};
    engine_ = JS_NewRuntime2(&kAllocator, this);
    context_ = JS_NewContextRaw(engine_);
    JS_SetContextOpaque(context_, &runtime_);
    for (const auto add :
         {JS_AddIntrinsicBaseObjects, JS_AddIntrinsicDate, JS_AddIntrinsicEval, JS_AddIntrinsicStringNormalize,
          JS_AddIntrinsicRegExp, JS_AddIntrinsicJSON, JS_AddIntrinsicProxy, JS_AddIntrinsicMapSet,
          JS_AddIntrinsicTypedArrays, JS_AddIntrinsicPromise})
        add(context_);
    RONDO_CHECK(!JS_HasException(context_));
}

/// QuickJS has no call to set its countdown, so watch the context for the one number that a call lowers by one.
void Meter::findCountdown() {
    const Value nothing(
        context_, JS_NewCFunction(context_, [](JSContext*, JSValue, int, JSValue*) { return JS_UNDEFINED; }, "", 0));
    const std::span words(reinterpret_cast<int*>(context_), Arena::usableSize(context_) / sizeof(int));
    JS_Call(context_, nothing.get(), JS_UNDEFINED, 0, nullptr);
    const std::vector<int> before(words.begin(), words.end());
    JS_Call(context_, nothing.get(), JS_UNDEFINED, 0, nullptr);
    const auto [now, then] = std::ranges::mismatch(words, before);
    RONDO_CHECK(now != words.end() && *now == *then - 1);
    countdown_ = &*now;
}

void Meter::start() {
    paused_ = false;
    JS_SetMaxStackSize(engine_, limits_.stackBytes);
    counts_.collectAbove = limits_.heapBytes;
    beginTick();
}

void Meter::enter() {
    outer_ = std::exchange(running, this);
    JS_UpdateStackTop(engine_);
}

Meter::Pause::Pause(Meter& meter)
    : meter_(meter), counts_(meter.counts_), countdown_(std::exchange(*meter.countdown_, INT_MAX)),
      wasPaused_(std::exchange(meter.paused_, true)) {
    JS_SetMaxStackSize(meter_.engine_, 0);
    meter_.mallocState_->malloc_size = 0; // which QuickJS compares with its threshold for collecting
}

Meter::Pause::~Pause() {
    meter_.counts_ = counts_;
    *meter_.countdown_ = countdown_;
    meter_.paused_ = wasPaused_;
    if (wasPaused_) return;
    JS_SetMaxStackSize(meter_.engine_, meter_.limits_.stackBytes);
    meter_.mallocState_->malloc_size = meter_.arena_.liveBytes();
}

// Work

void Meter::beginTick() {
    if (runtime_.stopped_) return;
    newBlock_ = nullptr;
    counts_.work = 0;
    if (arena_.liveBytes() <= limits_.heapBytes) counts_.reprieves = 0;
    counts_.period = *countdown_ = static_cast<int>(std::min<std::uint64_t>(limits_.work + 1, kLongestPeriod));
    planCollection();
}

void Meter::setCountdown(int period) {
    counts_.work = workDone();
    counts_.period = *countdown_ = period;
}

/// Whether to interrupt the script.
bool Meter::poll() {
    if (paused_) return false;
    if (*countdown_ == kEnginePeriod)
        *countdown_ = 0;
    else
        counts_.work += kWorkPerRegexPoll;
    setCountdown(1);
    if (!runtime_.stopped_ && counts_.work > limits_.work) stopInGameCode(Resource::Work);

    if (runtime_.stopped_) {
        // QuickJS now makes an error, whose trace takes time in proportion to the depth. Only the first is of use.
        refuseNext_ = placing_ != Placing::AwaitingPoll;
        placing_ = refuseNext_ ? Placing::Done : Placing::AwaitingUnwind;
        return true;
    }
    if (counts_.work <= limits_.work)
        setCountdown(static_cast<int>(std::min<std::uint64_t>(limits_.work - counts_.work + 1, kLongestPeriod)));
    planCollection();
    return false;
}

bool Meter::overdraw() {
    if (paused_) return true;
    if (runtime_.stopped_ && limitStack_.empty()) limitStack_ = stackText(); // it was stopped quietly
    stop(Resource::Work);
    raise();
    return false;
}

bool Meter::chargeQuietly(std::uint64_t work) {
    if (paused_) return true;
    counts_.work += work;
    if (counts_.work > limits_.work && !runtime_.stopped_) {
        halt(describeLimit(Resource::Work), {});
        placing_ = Placing::AwaitingPoll;
    }
    return !runtime_.stopped_;
}

// Memory

void* Meter::resize(JSMallocState* state, void* block, std::size_t size) {
    if (newBlock_) [[unlikely]]
        chargeIfBigInt();
    const std::size_t had = block ? Arena::usableSize(block) : 0;
    if (size > had) {
        const std::size_t growth = std::min(size - had, limits_.heapBytes * 4);
        counts_.work += 1 + growth / kBytesPerWork;
        const bool routine =
            arena_.liveBytes() + growth <= counts_.collectAbove && counts_.work <= limits_.work && !runtime_.stopped_;
        if (!routine && !admit(growth)) return nullptr;
    }

    void* result = block ? arena_.reallocate(block, size) : arena_.allocate(size);
    if (paused_) {
        mallocState_ = state;
        return result;
    }
    state->malloc_size = arena_.liveBytes();
    if (!result) [[unlikely]] {
        stop(Resource::Heap);
    } else if (size >= kLargeBigInt && size <= kLargestBigInt && !block) {
        std::memset(result, 0, sizeof(std::uint64_t)); // what was there before must not decide a charge
        newBlock_ = result;
        newBlockSize_ = size;
    }
    return result;
}

void Meter::release(JSMallocState* state, void* block) {
    if (newBlock_) [[unlikely]]
        chargeIfBigInt();
    if (runtime_.stopped_) return; // the heap will be thrown away, and QuickJS's failure paths are its least tried
    arena_.release(block);
    if (!paused_) state->malloc_size = arena_.liveBytes();
}

/// Multiplying, dividing and printing BigInts take quadratic time, and call out to nothing but the allocator.
/// A BigInt's block is known by its second half-word, which counts all or nearly all of the words after the first.
void Meter::chargeIfBigInt() {
    std::uint32_t header[2];
    std::memcpy(header, std::exchange(newBlock_, nullptr), sizeof header);
    constexpr std::uint32_t kLimbsPerWord = sizeof(std::uint64_t) / sizeof(void*);
    const std::uint64_t words = header[1] / kLimbsPerWord, room = newBlockSize_ / sizeof(std::uint64_t) - 1;
    if (words <= room && words >= room - room / 16) counts_.work += words * words / 12;
}

bool Meter::admit(std::size_t growth) {
    if (paused_) return true;
    const std::size_t wanted = arena_.liveBytes() + growth;
    if (runtime_.stopped_) {
        // Nothing to decide.
    } else if (wanted > limits_.heapBytes) {
        if (growth > kSmallAllocation) counts_.reprieves = kMostReprieves;
        stopInGameCode(Resource::Heap);
    } else if (counts_.work > limits_.work + kOverdraft) {
        stopInGameCode(Resource::Work);
    } else if (counts_.work > limits_.work) {
        setCountdown(1);
    } else {
        // QuickJS would not collect until the heap had grown by half, which may be past the limit.
        JS_SetGCThreshold(engine_, 0);
        counts_.work += wanted / kCollectedBytesPerWork;
        counts_.collectAbove = std::min(limits_.heapBytes, wanted + limits_.heapBytes / 8);
    }
    return !runtime_.stopped_ || admitWhileStopped(growth);
}

bool Meter::admitWhileStopped(std::size_t growth) {
    // A function notes where it has got to only at calls, and when an exception reaches it. It then allocates for the
    // exception's trace, so this is the moment at which a loop's own line can be had.
    if (placing_ == Placing::AwaitingUnwind && JS_HasException(context_)) {
        placing_ = Placing::Done;
        std::string stack = stackText();
        const auto depth = [](const std::string& text) { return std::ranges::count(text, '\n'); };
        if (limitStack_.empty() || depth(stack) == depth(limitStack_)) limitStack_ = std::move(stack);
    }
    if (std::exchange(refuseNext_, false)) return false;
    return counts_.work <= workCeiling_ && growth / kBytesPerWork <= kWorkAfterStop;
}

/// Brings the next forced collection forward if the heap has shrunk.
void Meter::planCollection() {
    const std::size_t limit = limits_.heapBytes;
    counts_.collectAbove = std::min(counts_.collectAbove, std::max(limit / 4 * 3, arena_.liveBytes() + limit / 8));
}

// Stopping

/// Between promise jobs, or on the way into a call, there is no line to blame, so this waits a few steps for one.
void Meter::stopInGameCode(Resource resource) {
    std::string stack = stackText();
    if (counts_.reprieves++ < kMostReprieves && !runtime_.parts().loader.hasGameFrame(stack)) return;
    halt(describeLimit(resource), std::move(stack));
    placing_ = Placing::AwaitingPoll;
}

void Meter::stop(Resource resource) {
    if (runtime_.stopped_ || paused_) return;
    halt(describeLimit(resource), stackText());
    placing_ = Placing::AwaitingUnwind;
}

void Meter::stop(Error limit) {
    if (!runtime_.stopped_) halt(std::move(limit), stackText());
}

void Meter::halt(Error limit, std::string stack) {
    runtime_.stopped_ = true;
    limit_ = std::move(limit);
    limit_.severity = Severity::Limit;
    limitStack_ = std::move(stack);
    placing_ = Placing::Done;
    workCeiling_ = counts_.work + kWorkAfterStop;
    refuseNext_ = false;
    setCountdown(1);
}

JSValue Meter::raise() {
    JS_Throw(context_, JS_NULL);
    JS_SetUncatchableException(context_, true);
    return JS_EXCEPTION;
}

Error Meter::describeLimit(Resource resource) const {
    switch (resource) {
    case Resource::Work:
        return {
            .code = "js.work-limit",
            .message =
                format("scripts passed the work limit of {} steps in one tick (limits.scriptWork)", limits_.work),
            .hint =
                "look for a loop that never ends, spread the work over several ticks, or raise the limit in game.json"};
    case Resource::Heap:
        return {.code = "js.heap-limit",
                .message = format("scripts ran out of memory: the heap limit is {} MiB (limits.scriptHeapMiB)",
                                  limits_.heapBytes >> 20),
                .hint = "look for something that only ever grows, or raise the limit in game.json"};
    case Resource::Stack: break;
    }
    return {.code = "js.stack-limit",
            .message = format("calls are nested too deeply: the stack limit is {} KiB (limits.scriptStackKiB)",
                              limits_.stackBytes >> 10),
            .hint = "look for recursion that never ends, or raise the limit in game.json"};
}

Value Meter::captureStack() {
    const Pause pause(*this);
    // QuickJS makes an error object wherever an allocation fails, so it is safe to make one inside the allocator.
    const Value error(context_, JS_CallConstructor(context_, errorConstructor_, 0, nullptr));
    return ownData(context_, error.get(), "stack");
}

std::string Meter::stackText() {
    const Pause pause(*this);
    return stringOf(context_, captureStack().get());
}

// State

void Meter::save(SnapshotWriter& out) const {
    out.value(counts_);
    arena_.save(out);
}

void Meter::restore(SnapshotReader& in) {
    in.value(counts_);
    arena_.restore(in);
    newBlock_ = nullptr;
}

} // namespace rondo::js
