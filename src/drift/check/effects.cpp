#include "check/effects.hpp"

#include <utility>

namespace rondo::drift {

struct EffectChecker::Rule {
    std::string_view annotation;
    const char* code;
    bool followsCalls;
    bool (*isBrokenBy)(const Deed& deed);
    const char* hint;
};

void EffectChecker::noteAnnotations(std::uint32_t function, std::span<const ast::Word> annotations, Severity ifBroken) {
    for (auto mark = annotations.begin(); mark != annotations.end(); ++mark)
        if (std::ranges::find(annotations, mark->text, &ast::Word::text) == mark)
            promises_.push_back({function, mark->text, ifBroken});
}

void EffectChecker::noteFoldedCall(std::uint32_t function, const HostFunction& host, Span span) {
    folded_.push_back({function, span, host.effect, &host});
}

std::vector<EffectChecker::Deed> EffectChecker::listDeeds() const {
    std::vector<Deed> deeds;
    for (std::uint32_t index = 0; index < program_.functions.size(); index++) {
        const Function& function = program_.functions[index];
        if (!function.costly.empty()) deeds.push_back({index, function.costlyAt});
        for (const Instruction& instruction : function.code) {
            const Op op = instruction.op;
            // A row is an argument, which a pure function may read, and change if it is `mut`.
            if (op == Op::QueryBegin || ((op == Op::Load || op == Op::Store) && instruction.type != Type::Row)) {
                const Effect effect = op == Op::Store ? Effect::EcsWrite : Effect::EcsRead;
                deeds.push_back({index, instruction.span, effect, nullptr, &instruction});
            } else if (op == Op::CallHost) {
                const HostFunction& host = hostFunctions()[instruction.target];
                deeds.push_back({index, instruction.span, host.effect, &host});
            }
        }
    }
    deeds.append_range(folded_);
    return deeds;
}

std::vector<const EffectChecker::Deed*> EffectChecker::findCulprits(const Rule& rule,
                                                                    std::span<const Deed> deeds) const {
    std::vector<const Deed*> culprits(program_.functions.size());
    std::vector<std::uint32_t> guilty;
    const auto blame = [&](std::uint32_t function, const Deed* deed) {
        if (culprits[function]) return;
        culprits[function] = deed;
        guilty.push_back(function);
    };
    for (const Deed& deed : deeds)
        if (rule.isBrokenBy(deed)) blame(deed.function, &deed);
    if (!rule.followsCalls || guilty.empty()) return culprits;

    std::vector<std::vector<std::uint32_t>> callers(culprits.size());
    for (std::uint32_t function = 0; function < callers.size(); function++)
        for (const Instruction& instruction : program_.functions[function].code)
            // What a task or a handler does is its own doing, and not that of whoever starts it.
            if (instruction.op == Op::Call && !program_.functions[instruction.target].isTaskOrHandler)
                callers[instruction.target].push_back(function);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < guilty.size(); next++)
        for (const std::uint32_t caller : callers[guilty[next]]) blame(caller, culprits[guilty[next]]);
    return culprits;
}

Error EffectChecker::explain(const Rule& rule, const Promise& promise, const Deed& deed) const {
    const Function& doer = program_.functions[deed.function];
    std::string act;
    if (deed.host && rule.annotation == "@hot" && rule.followsCalls)
        act = format("calls {}, which makes an option", quote(deed.host->name));
    else if (deed.host)
        act = format("calls {}, which has the effect {}", quote(deed.host->name), nameOf(deed.effect));
    else if (!deed.access)
        act = format("has {}", doer.costly);
    else if (deed.access->op == Op::QueryBegin)
        act = "runs a query";
    else
        act = format("{} {} of an entity", deed.effect == Effect::EcsRead ? "reads" : "writes",
                     program_.fieldName(deed.access->target, deed.access->detail));

    const std::string through = deed.function == promise.function ? "" : format(", through {},", doer.name);
    return {rule.code,
            format("{} is marked {}, but{} it {}", program_.functions[promise.function].name, rule.annotation, through,
                   act),
            doer.locate(deed.span), rule.hint, promise.ifBroken};
}

void EffectChecker::check(Diagnostics& diagnostics) const {
    static constexpr Rule kRules[] = {
        {"@pure", "DS0260", true, [](const Deed& deed) { return !isPure(deed.effect); },
         "pass in the values that it needs, or drop the annotation"},
        {"@deterministic", "DS0261", true, [](const Deed& deed) { return !isDeterministic(deed.effect); },
         "leave that call to a caller that has no such annotation"},
        {"@hot", "DS0401", false, [](const Deed& deed) { return isSlow(deed.effect); },
         "note what is wanted in a field, and make the call from code that is not hot"},
        {"@hot", "DS0400", true, [](const Deed& deed) { return deed.host ? deed.host->isOptional : !deed.access; },
         "do that beforehand and pass in the result, or drop the annotation"},
    };
    if (promises_.empty()) return;
    const std::vector<Deed> deeds = listDeeds();
    std::vector<const Deed*> reported(promises_.size());
    for (const Rule& rule : kRules) {
        if (!std::ranges::contains(promises_, rule.annotation, &Promise::annotation)) continue;
        const std::vector<const Deed*> culprits = findCulprits(rule, deeds);
        for (std::size_t i = 0; i < promises_.size(); i++) {
            const Deed* culprit = culprits[promises_[i].function];
            if (promises_[i].annotation == rule.annotation && culprit && std::exchange(reported[i], culprit) != culprit)
                diagnostics.add(explain(rule, promises_[i], *culprit));
        }
    }
}

} // namespace rondo::drift
