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

Type BodyChecker::checkHostArguments(std::span<const Expr> exprs, const HostFunction& host,
                                     std::vector<Value>& arguments) {
    // The first argument that does not adapt sets the width, so those that do are checked last.
    arguments.resize(exprs.size());
    std::optional<Type> width;
    for (const bool adapting : {false, true}) {
        for (std::size_t i = 0; i < exprs.size(); i++) {
            if (adapts(exprs[i]) != adapting) continue;
            const auto& [name, fixed, hostType] = host.parameters[i];
            FullType type = checker_.hostType(hostType).value_or(fixed.value_or(width.value_or(Type::F32)));
            const Value value = check(exprs[i], type);
            if (!fixed && !width) type = width.emplace(isFloat(value.type) || !value.valid() ? value.type : Type::F32);
            arguments[i] = coerce(value, exprs[i], type, "DS0263", "parameter " + quote(name));
            if (!fixed && !arguments[i].valid()) width = Type::Invalid;
        }
    }
    return width.value_or(Type::F32);
}

Value BodyChecker::callHost(const Expr& call, const HostFunction& host) {
    const std::span<const Expr> exprs = std::span(call.operands).subspan(1);
    if (exprs.size() != host.parameters.size()) return refuseArity(call, host.parameters.size(), host.signature());
    std::vector<Value> arguments;
    const Type width = checkHostArguments(exprs, host, arguments);
    if (!host.native) return compute(host.op, host.result.value_or(width), arguments, call.span);
    if (host.isTickLength) {
        checker_.effects().noteFoldedCall(functionIndex_, host, call.span);
        return floatConstant(checker_.world().dt(), Type::F32);
    }

    for (std::size_t i = 0; i < arguments.size(); i++) {
        const HostFunction::Parameter& parameter = host.parameters[i];
        Value& argument = arguments[i];
        if (!parameter.type) argument = compute(Op::ToNearest, Type::F64, {argument}, exprs[i].span);
        if (const auto text = argument.type == Type::String ? known(argument.operand) : std::nullopt)
            checker_.checkName(module_, parameter.name, checker_.world().texts()[fromSlot<TextId>(*text)],
                               exprs[i].span);
    }
    const FullType type = checker_.hostType(host.resultHostType).value_or(host.result.value_or(Type::F64));
    Value result = emitCall(Op::CallHost, static_cast<std::uint32_t>(&host - hostFunctions().data()),
                            host.isOptional ? shapes_.optionOf(type) : type, arguments, call.span);
    if (host.result || width == Type::F64) return result;
    return width == Type::F32 ? compute(Op::ToNearest, width, {result}, call.span) : Value{};
}

void BodyChecker::bindResource(const ast::Parameter& resource) {
    if (bindings_.contains(resource.name.text))
        reporter_.error("DS0209", resource.name.span, format("this system already uses {}", quote(resource.name.text)),
                        "give this one another name");
    const auto [type, bits] = checker_.resolveResource(module_, resource.type);
    const Value value =
        type.type == Type::Invalid ? Value{} : Value{type, constant(shapes_.partsOf(type)[0], bits).operand};
    bind(resource.name.text, {Binding::Kind::Let, value});
}

} // namespace rondo::drift
