// Checks `@pure`, `@deterministic` and `@hot` against what code does, through every call.
#pragma once

#include "host/table.hpp"
#include "ir/program.hpp"
#include "syntax/ast.hpp"

namespace rondo::drift {

class EffectChecker {
public:
    explicit EffectChecker(const Program& program) : program_(program) {}

    /// The annotations of a function are promises. Those of a system, a task or a handler only earn a warning.
    void noteAnnotations(std::uint32_t function, std::span<const ast::Word> annotations, Severity ifBroken);
    /// A call that a constant took the place of, so that the IR does not show it.
    void noteFoldedCall(std::uint32_t function, const HostFunction& host, Span span);

    /// Once every body has its IR.
    void check(Diagnostics& diagnostics) const;

private:
    /// Something that a function does in its own body.
    struct Deed {
        std::uint32_t function = 0;
        Span span;
        Effect effect = Effect::Pure;
        const HostFunction* host = nullptr;
        const Instruction* access = nullptr; ///< A query, or a field of an entity. With neither, it is `costly`.
    };
    struct Promise {
        std::uint32_t function = 0;
        std::string_view annotation;
        Severity ifBroken = Severity::Error;
    };
    struct Rule;

    [[nodiscard]] std::vector<Deed> listDeeds() const;
    /// For each function, the nearest deed that breaks the rule, or null.
    [[nodiscard]] std::vector<const Deed*> findCulprits(const Rule& rule, std::span<const Deed> deeds) const;
    [[nodiscard]] Error explain(const Rule& rule, const Promise& promise, const Deed& deed) const;

    const Program& program_;
    std::vector<Promise> promises_;
    std::vector<Deed> folded_;
};

} // namespace rondo::drift
