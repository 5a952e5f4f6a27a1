// Runs the IR one row at a time. This is the reference for what a program means.
#pragma once

#include "batch/runner.hpp"

#include <rondo/core/tracing.hpp>

namespace rondo::drift {

class Interpreter {
public:
    Interpreter(const Program& program, Ecs& ecs, BatchRunner& batches)
        : program_(program), ecs_(ecs), batches_(batches) {}

    /// See `Lane::run`. An error has its place, entity and callers.
    [[nodiscard]] Status run(const Function& body, std::span<const Slot> arguments, std::span<Slot> result);

private:
    struct Frame {
        const Function* function = nullptr;
        std::size_t base = 0;              ///< Of its registers in `stack_`.
        std::size_t cursors = 0;           ///< How many were open when it was called.
        const Instruction* call = nullptr; ///< The one that it is waiting at.
    };
    /// A query loop's progress through its part of `visits_`.
    struct Cursor {
        std::size_t first = 0, next = 0, end = 0;
    };

    [[nodiscard]] bool enter(const Function& function, std::size_t base);
    /// Whether vector code ran the whole loop. If not, a cursor is open on the entities that are left.
    [[nodiscard]] Result<bool> openCursor(const Instruction& instruction);
    void closeCursors(std::size_t keep);
    /// Says where `error` arose: at `span` of the running function.
    [[nodiscard]] std::unexpected<Error> stop(Error error, Span span) const;
    /// Blames `span` of the running function, if the value that a tracer watches has changed.
    [[gnu::cold]] void trace(Span span) const;

    const Program& program_;
    Ecs& ecs_;
    BatchRunner& batches_;
    std::vector<Slot> stack_;
    std::vector<Frame> frames_;
    std::vector<Cursor> cursors_;
    std::vector<Entity> visits_;
};

} // namespace rondo::drift
