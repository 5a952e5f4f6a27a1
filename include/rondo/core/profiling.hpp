// How the simulation says what it is busy with. It reads no clock: whoever listens does the timing.
//
//     const Zone zone(ZoneKind::Phase, "physics");
//     bodies.step();
//
// In normal play there is no profiler, and a zone is one test of a pointer.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace rondo {

enum class ZoneKind : std::uint8_t { Phase, System, ScriptClass, Behavior };

/// What a zone counted against a limit on work, with the zones inside it. Zero where nothing is counted.
struct Work {
    std::uint64_t done = 0, limit = 0;
};

/// Nothing that it does can change a result. Its texts last only for the call.
class Profiler {
public:
    [[nodiscard]] static Profiler* active() { return listening; }

    /// While it lasts, this thread's ticks report to `profiler`, or to nobody.
    class Scope {
    public:
        explicit Scope(Profiler* profiler) : outer_(std::exchange(listening, profiler)) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { listening = outer_; }

    private:
        Profiler* outer_;
    };

    virtual void enter(ZoneKind kind, std::string_view name) = 0;
    /// Ends the innermost zone.
    virtual void leave(Work work) = 0;
    /// How much is in use of what a key of the game's `limits` caps. A tick's last word on each stands.
    virtual void gauge(std::string_view what, std::string_view key, std::uint64_t used, std::uint64_t limit) = 0;

protected:
    ~Profiler() = default;

private:
    static inline constinit thread_local Profiler* listening = nullptr;
};

class Zone {
public:
    Zone(ZoneKind kind, std::string_view name) : profiler_(Profiler::active()) {
        if (profiler_) [[unlikely]]
            profiler_->enter(kind, name);
    }
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;
    ~Zone() {
        if (profiler_) [[unlikely]]
            profiler_->leave(work);
    }

    Work work;

private:
    Profiler* profiler_;
};

} // namespace rondo
