// What follows a dot, and calls.
#include "check/body_checker.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {

using ast::Expr;

Value BodyChecker::checkMember(const Expr& expr, Type expected) {
    if (Module::Namespace* imported = findNamespace(expr.operands[0])) {
        const HostFunction* host = resolveHost(expr, *imported);
        if (host && host->constant) return floatConstant(*host->constant, expected);
        if (host)
            reporter_.error("DS0205", expr.span, format("{} is a function, not a value", quote(host->name)),
                            "call it as " + host->signature());
        return {};
    }
    const auto place = selectField(expr, checkOwner(expr.operands[0]));
    return place ? load(*place, expr.span) : Value{};
}

Value BodyChecker::checkOwner(const Expr& expr) {
    if (expr.kind != Expr::Kind::Member || findNamespace(expr.operands[0])) return check(expr);
    const Value owner = checkOwner(expr.operands[0]);
    if (owner.type == Type::Entity) return selectComponent(expr, owner);
    const auto place = selectField(expr, owner);
    return place ? load(*place, expr.span) : Value{};
}

Value BodyChecker::selectComponent(const Expr& member, const Value& entity) {
    const Binding* binding = findBinding(member.operands[0]);
    const Program& program = checker_.program();
    const QueryLoop* loop = binding && binding->loop ? &program.loops[*binding->loop] : nullptr;
    if (loop && !checker_.findComponent(member.word.text)) {
        for (const ComponentIndex with : loop->with) {
            const ComponentDef& definition = program.components[with].definition;
            if (!definition.findField(member.word.text)) continue;
            if (module_.firstMiss(format("entity.{}", member.word.text)))
                reporter_.error(
                    "DS0286", member.word.span, format("{} is a field, not a component", quote(member.word.text)),
                    format("write {}.{}.{}", member.operands[0].word.text, definition.name, member.word.text));
            return {};
        }
    }
    const auto component = checker_.resolveComponent(module_, member.word);
    if (!component) return {};
    requireWorld(member.span, "reaching a component through an entity");
    if (loop && !std::ranges::contains(loop->with, *component) &&
        module_.firstMiss(format("{} in query {}", member.word.text, *binding->loop)))
        reporter_.error("DS0285", member.word.span, format("this loop's query does not require {}", member.word.text),
                        format("add {} to the query on line {}", member.word.text, reporter_.locate(loop->span).line));
    return {{Type::Row, *component}, entity.operand, entity.mayChange};
}

std::optional<BodyChecker::FieldPlace> BodyChecker::selectField(const Expr& member, const Value& owner) {
    if (owner.type == Type::Entity) {
        if (selectComponent(member, owner).valid())
            reporter_.error("DS0248", member.span, format("{} is not a value", quote(reporter_.text(member.span))),
                            format("name one of its fields, or pass it to a parameter of type {}", member.word.text));
    } else if (owner.type == Type::Row) {
        const auto field = checker_.resolveField(module_, owner.index, member.word);
        if (!field) return std::nullopt;
        // Reaching through an entity is an effect, and using a row that was handed over is not.
        Value handle = owner;
        if (member.operands[0].kind == Expr::Kind::Member) handle.type = Type::Entity;
        return FieldPlace{handle, owner.index, *field, checker_.program().components[owner.index].types[*field]};
    } else if (owner.valid()) {
        reporter_.error(
            "DS0203", member.word.span, format("a value of type {} has no fields or methods", checker_.spell(owner)),
            owner.type == Type::World ? "the functions of \"drift/ecs\" take the world as an argument" : "");
    }
    return std::nullopt;
}

Value BodyChecker::load(const FieldPlace& place, Span span) {
    const Value value = newRegister({place.type});
    emit({.op = Op::Load,
          .type = place.handle.type,
          .result = place.type,
          .out = value.operand,
          .in = {place.handle.operand},
          .target = place.component,
          .detail = place.field,
          .span = span});
    return value;
}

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

Value BodyChecker::checkCall(const Expr& call) {
    const Expr& callee = call.operands[0];
    if (&function_ == &scratch_) {
        reporter_.error("DS0239", callee.span, "a constant cannot call a function",
                        "build it from literals, operators and other constants");
        return {};
    }
    if (callee.kind == Expr::Kind::Member) {
        const Expr& owner = callee.operands[0];
        if (Module::Namespace* imported = findNamespace(owner)) {
            const HostFunction* host = resolveHost(callee, *imported);
            if (!host) return abandonCall(call);
            if (!host->constant) return callHost(call, *host);
        }
        const auto type = owner.kind == Expr::Kind::Name ? typeNamed(owner.word.text) : std::nullopt;
        if (type && isNumber(*type)) return convert(call, *type);
    } else if (callee.kind == Expr::Kind::Name) {
        const auto found = module_.functions.find(callee.word.text);
        if (found != module_.functions.end()) return callFunction(call, found->second);
    }
    if (check(callee).valid())
        reporter_.error("DS0205", callee.span, format("{} is not a function", quote(reporter_.text(callee.span))));
    return abandonCall(call);
}

Value BodyChecker::abandonCall(const Expr& call) {
    for (const Expr& argument : std::span(call.operands).subspan(1))
        if (!adapts(argument)) std::ignore = checkOwner(argument);
    return {};
}

Value BodyChecker::refuseArity(const Expr& call, std::size_t count, const std::string& signature) {
    const std::size_t given = call.operands.size() - 1;
    reporter_.error("DS0262", call.span,
                    format("{} takes {} argument{}, but is given {}", reporter_.text(call.operands[0].span), count,
                           count == 1 ? "" : "s", given),
                    "it is declared as " + signature);
    return abandonCall(call);
}

Value BodyChecker::callFunction(const Expr& call, const Module::Signature& signature) {
    const ast::Function& syntax = *signature.syntax;
    if (call.operands.size() - 1 != syntax.parameters.size()) {
        std::string list;
        for (const ast::Parameter& parameter : syntax.parameters)
            list += format("{}{}: {}", list.empty() ? "" : ", ", parameter.name.text, parameter.type.text);
        return refuseArity(call, syntax.parameters.size(), format("{}({})", syntax.name.text, list));
    }
    std::vector<Value> arguments;
    for (const FullType& type : signature.parameters) {
        const Expr& expr = call.operands[arguments.size() + 1];
        const std::string what = "parameter " + quote(syntax.parameters[arguments.size()].name.text);
        if (type.type == Type::Row || (type.type == Type::Invalid && !adapts(expr)))
            arguments.push_back(coerce(checkOwner(expr), expr, type, "DS0249", what));
        else
            arguments.push_back(checkAs(expr, type, "DS0263", what));
    }
    return emitCall(Op::Call, signature.function, signature.result, arguments, call.span);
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

Value BodyChecker::convert(const Expr& call, Type type) {
    static constexpr std::string_view kToFloat[] = {"nearest"}, kToInteger[] = {"clamp", "wrap"};
    const ast::Word method = call.operands[0].word;
    const auto methods = isFloat(type) ? std::span<const std::string_view>(kToFloat) : kToInteger;
    if (method.text == "checked" && isInteger(type)) {
        reporter_.unsupported(method.span, "options and results", format("use {0}.clamp or {0}.wrap", nameOf(type)));
        return abandonCall(call);
    }
    if (!std::ranges::contains(methods, method.text)) {
        reporter_.error("DS0236", method.span, format("{} has no conversion {}", nameOf(type), quote(method.text)),
                        suggestWord(method.text, methods));
        return abandonCall(call);
    }
    if (call.operands.size() != 2) return refuseArity(call, 1, format("{}(value)", method.text));

    const Expr& expr = call.operands[1];
    Value value = check(expr, Type::F64);
    if (!isNumber(value.type)) value = coerce(value, expr, {Type::F64}, "DS0259", "what is converted");
    if (value.type == type) return value;
    const Op op = isFloat(type) ? Op::ToNearest : method.text == "clamp" ? Op::ToClamped : Op::ToWrapped;
    return compute(op, type, {value}, call.span);
}

Value BodyChecker::emitCall(Op op, std::uint32_t target, FullType result, std::span<const Value> arguments, Span span) {
    const Value out = result.type == Type::Void ? Value{result} : newRegister(result);
    emit({.op = op,
          .result = result.type,
          .out = out.operand,
          .target = target,
          .detail = static_cast<std::uint32_t>(function_.arguments.size()),
          .span = span});
    for (const Value& argument : arguments) function_.arguments.push_back(argument.operand);
    return out;
}

} // namespace rondo::drift
