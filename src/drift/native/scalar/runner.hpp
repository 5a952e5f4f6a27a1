// Runs scalar native code on one thread, with the interpreter's results, failures and work.
#pragma once

#include "batch/runner.hpp"
#include "native/scalar/code.hpp"

namespace rondo::drift::scalar {

class Runner {
public:
    Runner(const Program& program, const Code& code, Ecs& ecs, BatchRunner& batches);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    /// See `Lane::run`. An error has its place, entity and callers.
    [[nodiscard]] Status run(const Function& function, std::span<const Slot> arguments, std::span<Slot> result);

private:
    friend Slot callHost(Context& context, Slot function, Slot* frame);
    friend Slot allocate(Context& context, Slot shape, Slot* frame);
    friend Slot lookUp(Context& context, Slot component, Slot* frame);
    friend Slot beginLoop(Context& context, Slot loop, Slot* frame);
    friend Slot reportFailure(Context& context, Slot site, Slot* frame);

    /// Where a direct loop's entities were, when it last began.
    struct Rows {
        std::uint64_t layout = 0;
        std::size_t count = 0;
        std::vector<Run> runs;
        std::vector<std::byte*> columns; ///< By table, and then column.
    };
    /// One open call of code that has failed.
    struct Activation {
        const Site& site;
        const Slot* frame;
        const Slot* registers; ///< The machine's.
    };

    /// What C++ must know before it runs, and what the code must know after.
    void leaveCode();
    void enterCode();
    void forgetLookup(ComponentIndex component);
    [[nodiscard]] const Run* findRuns(std::uint32_t loop, std::span<const Entity> entities);

    // failure.cpp
    void explainFailure(const Site& site, const Slot* frame);
    [[nodiscard]] Error causeOf(const Activation& failed);
    [[nodiscard]] Slot read(const Activation& activation, Variable variable) const;
    /// That of its innermost open query loop, or none.
    [[nodiscard]] Entity entityOf(const Activation& activation) const;

    const Program& program_;
    const Code& code_;
    Ecs& ecs_;
    BatchRunner& batches_;
    Context context_;
    std::size_t stackSize_;
    std::unique_ptr<Slot[]> stack_; ///< Made on first use. The system only gives it the pages that it touches.
    std::vector<Slot> lookups_, registers_;
    std::vector<ComponentIndex> lookedUp_; ///< Since `layout_` changed.
    std::vector<bool> isLookedUp_;
    std::uint64_t layout_ = 0;
    std::vector<Rows> rows_; ///< By loop.
    std::vector<Entity> copies_;
    std::optional<Error> failure_;
};

} // namespace rondo::drift::scalar
