// How rules own up to what they write, when a game is run again to find out why a value is what it is.
//
//     body.step();
//     traceChange([] { return Cause{"physics"}; });
//
// A tracer watches one value. Code that may have written it calls `traceChange`, and is blamed if the value is not what
// it last was. In normal play there is no tracer, and that is one test of a pointer.
#pragma once

#include <rondo/core/source.hpp>

namespace rondo {

/// A value as JSON text, with NaN and the infinities as the strings "NaN", "Infinity" and "-Infinity". Nothing stands
/// for a field that is not there.
using FieldText = std::optional<std::string>;

struct Cause {
    std::string rule;                 ///< "script 'spin'", "system Fall", "physics".
    const SourceFile* file = nullptr; ///< The version of `where.file` that ran.
    SourceLocation where;
    std::string entity;               ///< The one that the rule ran on, if it has one.
    std::vector<std::string> callers; ///< As in `Error::trace`.
};

/// From its construction to its end, it is the tracer of its thread.
class Tracer {
public:
    /// `marksScripts` is whether JavaScript that is compiled meanwhile reports each assignment and call.
    explicit Tracer(bool marksScripts);
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    virtual ~Tracer();

    [[nodiscard]] static bool marksScripts() { return present && present->marksScripts_; }
    /// Null outside the ticks that are traced.
    [[nodiscard]] static Tracer* active() { return watching; }

    /// Suspends tracing while the engine remakes the game, and the value cannot be looked at.
    class Pause {
    public:
        Pause() : paused_(watching) { watching = nullptr; }
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() { watching = paused_; }

    private:
        Tracer* paused_;
    };

    /// Whether the value belongs to the entity with this `Entity::number`.
    [[nodiscard]] virtual bool watches(std::uint64_t entity) const = 0;
    /// The path of the value within the state of the behavior with this index, if it lies there.
    [[nodiscard]] virtual std::optional<std::string_view> pathInState(std::uint32_t behavior) const = 0;

    /// Looks at the value. If it has changed, the next call is `blame`.
    [[nodiscard]] virtual bool changed() = 0;
    virtual void blame(Cause cause) = 0;
    /// For a rule that works on a copy: a value that it held on the way.
    virtual void record(FieldText value, Cause cause) = 0;
    /// The value as it was last seen or recorded.
    [[nodiscard]] virtual const FieldText& value() const = 0;

protected:
    void setActive(bool on) { watching = on ? this : nullptr; }

private:
    static inline constinit thread_local Tracer *present = nullptr, *watching = nullptr;

    bool marksScripts_;
};

/// `findCause` gives a `Cause`. It is called only if the watched value has changed.
inline void traceChange(const auto& findCause) {
    if (Tracer* tracer = Tracer::active()) [[unlikely]] {
        if (tracer->changed()) tracer->blame(findCause());
    }
}

/// For a part of the engine, which has no line to show.
void traceChangeBy(std::string_view rule);

} // namespace rondo
