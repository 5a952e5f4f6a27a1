// Owns QuickJS and its arena, counts work and memory, and stops the runtime at a limit.
//
// QuickJS polls a handler when a countdown of calls and branches runs out, and the handler can raise an exception that
// `catch` ignores. Async functions and promise executors do swallow it, so a stopped meter holds the countdown at zero:
// the very next call or branch fails as well. Loops inside QuickJS end because their allocations or lookups fail.
// Nothing is jumped over, so the heap stays sound and C++ frames unwind in the ordinary way.
#pragma once

#include <rondo/core/arena.hpp>
#include <rondo/js/runtime.hpp>

namespace rondo::js {

enum class Resource : std::uint8_t { Work, Heap, Stack };

class Meter {
    struct Counts {
        std::uint64_t work = 0;       ///< This tick's, without the polls since the countdown was set.
        std::size_t collectAbove = 0; ///< The heap size at which to collect cycles before giving up on memory.
        int period = 0;               ///< What the countdown was set to.
        int reprieves = 0;            ///< How often a stop was put off to find a line of the game's to blame.
    };

public:
    /// Lifts every limit, and holds off collection, while the engine looks at the heap. No script may run meanwhile.
    class Pause {
    public:
        explicit Pause(Meter& meter);
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause();

    private:
        Meter& meter_;
        Counts counts_;
        int countdown_;
        bool wasPaused_;
    };

    /// Makes the QuickJS context. Nothing is limited until `start`.
    Meter(Runtime& runtime, const Limits& limits);
    void start();

    /// The meter of the runtime that this thread is running, for hooks that QuickJS gives no context.
    [[nodiscard]] static Meter* current() { return running; }
    void enter();
    void leave() { running = outer_; }

    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    [[nodiscard]] JSContext* context() const { return context_; }
    [[nodiscard]] Arena& arena() { return arena_; }

    void setWorkLimit(std::uint64_t work) { limits_.work = std::min(work, kLargestCharge - 1); }
    void beginTick();
    [[nodiscard]] std::uint64_t workDone() const { return counts_.work + counts_.period - *countdown_; }
    /// False, with an exception pending, if the runtime has stopped.
    [[nodiscard]] bool charge(std::uint64_t work) {
        counts_.work += std::min(work, kLargestCharge);
        return (counts_.work <= limits_.work && !runtime_.stopped_) || overdraw();
    }
    /// Takes back what was charged for work that turned out not to be needed.
    void refund(std::uint64_t work) { counts_.work -= std::min(work, counts_.work); }
    /// Takes back the step that the running call cost.
    void refundCall() { ++*countdown_; }
    /// Like `charge`, where QuickJS must not be entered. The script fails at its next step.
    bool chargeQuietly(std::uint64_t work);

    void stop(Resource resource);
    void stop(Error limit);
    /// Throws what no script can catch.
    JSValue raise();
    [[nodiscard]] const Error& limit() const { return limit_; }
    /// The calls that were in progress when it stopped.
    [[nodiscard]] const std::string& limitStack() const { return limitStack_; }
    /// The calls in progress, as a string like `Error.stack`.
    [[nodiscard]] Value captureStack();

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    static constexpr std::uint64_t kLargestCharge = std::uint64_t{1} << 56;
    static inline thread_local Meter* running = nullptr;

    /// How far the search for the exact place of a stop has got.
    enum class Placing : std::uint8_t { Done, AwaitingPoll, AwaitingUnwind };

    void createContext();
    void findCountdown();
    void setCountdown(int period);
    bool poll();
    bool overdraw();
    void stopInGameCode(Resource resource);
    void halt(Error limit, std::string stack);
    [[nodiscard]] Error describeLimit(Resource resource) const;
    [[nodiscard]] std::string stackText();

    void* resize(JSMallocState* state, void* block, std::size_t size);
    void release(JSMallocState* state, void* block);
    bool admit(std::size_t growth);
    bool admitWhileStopped(std::size_t growth);
    void planCollection();
    void chargeIfBigInt();

    Runtime& runtime_;
    Limits limits_;
    Arena arena_;
    JSRuntime* engine_ = nullptr;
    JSContext* context_ = nullptr;
    JSMallocState* mallocState_ = nullptr;
    JSValue errorConstructor_ = JS_UNDEFINED;
    int* countdown_ = nullptr; ///< Inside the context.
    Meter* outer_ = nullptr;

    Counts counts_;
    bool paused_ = true;
    const void* newBlock_ = nullptr; ///< The last allocation, if it has the size of a large BigInt.
    std::size_t newBlockSize_ = 0;

    Error limit_;
    std::string limitStack_;
    Placing placing_ = Placing::Done;
    std::uint64_t workCeiling_ = 0; ///< Once stopped, allocations fail above this.
    bool refuseNext_ = false;
};

} // namespace rondo::js
