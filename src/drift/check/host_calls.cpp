// Names from the modules of the host.
#include "check/body_checker.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {

using ast::Expr;

Module::Namespace* BodyChecker::findNamespace(const Expr& expr) const {
    if (expr.kind != Expr::Kind::Name || findBinding(expr)) return nullptr;
    const auto found = module_.namespaces.find(expr.word.text);
    return found == module_.namespaces.end() ? nullptr : &found->second;
}

const HostFunction* BodyChecker::resolveHost(const Expr& member, Module::Namespace& imported) {
    if (imported.path.empty()) return nullptr;
    const std::string_view name = member.word.text;
    bool listed = false;
    for (Module::Member& entry : imported.members)
        if (entry.name.text == name) listed = entry.used = true;
    const auto unreported = [&] { return module_.firstMiss(format("{}.{}", member.operands[0].word.text, name)); };

    std::vector<std::string_view> offered;
    for (const HostFunction& host : hostFunctions()) {
        if (host.module != imported.path) continue;
        offered.push_back(host.name);
        if (host.name != name) continue;
        if (!listed && unreported())
            reporter_.error("DS0235", member.word.span, format("{} is not imported", quote(name)),
                            format("add it to the import from \"{}\"", imported.path));
        return &host;
    }
    if (unreported())
        reporter_.error("DS0236", member.word.span, format("{} has no {}", imported.path, quote(name)),
                        suggestWord(name, offered));
    return nullptr;
}

Value BodyChecker::checkHostConstant(const Expr& member, Module::Namespace& imported, Type expected) {
    const HostFunction* host = resolveHost(member, imported);
    if (host && host->constant) return floatConstant(*host->constant, expected);
    if (host)
        reporter_.error("DS0205", member.span, format("{} is a function, not a value", quote(host->name)),
                        "call it as " + host->signature());
    return {};
}

Value BodyChecker::callHost(const Expr& call, const HostFunction& host) {
    const std::span<const Expr> exprs = std::span(call.operands).subspan(1);
    if (exprs.size() != host.parameters.size()) return refuseArity(call, host.parameters.size(), host.signature());

    // The first argument that does not adapt sets the width, so those that do are checked last.
    std::vector<Value> arguments(exprs.size());
    std::optional<Type> width;
    for (const bool adapting : {false, true}) {
        for (std::size_t i = 0; i < exprs.size(); i++) {
            if (adapts(exprs[i]) != adapting) continue;
            const auto& [name, fixed, hostType] = host.parameters[i];
            const Value value = check(exprs[i], fixed.value_or(width.value_or(Type::F32)));
            if (!fixed && !width) width = isFloat(value.type) || !value.valid() ? value.type : Type::F32;
            arguments[i] = coerce(value, exprs[i], {fixed ? *fixed : *width}, "DS0263", "parameter " + quote(name));
            if (!fixed && !arguments[i].valid()) width = Type::Invalid;
        }
    }
    const Type result = host.result.value_or(width.value_or(Type::F32));
    if (!host.native) return compute(host.op, result, arguments, call.span);

    for (std::size_t i = 0; i < arguments.size(); i++) {
        const auto& [name, fixed, hostType] = host.parameters[i];
        Value& argument = arguments[i];
        if (!fixed) argument = compute(Op::ToNearest, Type::F64, {argument}, exprs[i].span);
        if ((name == "component" || name == "prefab") && argument.valid() && !argument.operand.isRegister()) {
            const auto text = fromSlot<TextId>(checker_.program().constants[argument.operand.index]);
            checker_.checkName(module_, name, checker_.world().texts()[text], exprs[i].span);
        }
    }
    return emitCall(Op::CallHost, static_cast<std::uint32_t>(&host - hostFunctions().data()), {result}, arguments,
                    call.span);
}

} // namespace rondo::drift
