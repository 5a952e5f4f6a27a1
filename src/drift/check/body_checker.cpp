// Bodies, their scopes, and what a name means in them.
#include "check/body_checker.hpp"

#include <rondo/world/world.hpp>

#include <utility>

namespace rondo::drift {

using ast::Expr;

BodyChecker::BodyChecker(Checker& checker, Module& module, std::uint32_t function)
    : Emitter(checker.program(), &checker.program().functions[function]), checker_(checker), module_(module),
      reporter_(module.reporter), functionIndex_(function) {}

BodyChecker::BodyChecker(Checker& checker, Module& module)
    : Emitter(checker.program(), nullptr), checker_(checker), module_(module), reporter_(module.reporter) {}

void BodyChecker::setResult(FullType type) {
    function_.resultType = type;
    function_.result = shapes_.partsOf(type)[0];
}

void BodyChecker::beginFunction(const Module::Signature& signature) {
    setResult(signature.result);
    function_.parameterTypes.append_range(signature.parameters);
    for (std::size_t index = 0; index < signature.parameters.size(); index++) {
        const ast::Parameter& parameter = signature.syntax->parameters[index];
        if (bindings_.contains(parameter.name.text))
            reporter_.error("DS0206", parameter.name.span,
                            format("there is already a parameter {}", quote(parameter.name.text)),
                            "give this one another name");
        Value value = newValue(signature.parameters[index], parameter.name.text);
        value.mayChange = parameter.isMutable;
        worlds_ += value.type == Type::World;
        reportedNoWorld_ |= !value.valid();
        bind(parameter.name.text,
             {parameter.isMutable ? Binding::Kind::MutableParameter : Binding::Kind::Parameter, value});
    }
    function_.parameterCount = static_cast<std::uint32_t>(function_.registers.size());
}

void BodyChecker::checkFunction(const Module::Signature& signature) {
    const ast::Function& syntax = *signature.syntax;
    checker_.effects().noteAnnotations(functionIndex_, syntax.annotations, Severity::Error);
    beginFunction(signature);
    if (checkBlock(syntax.body)) return;
    if (syntax.result)
        reporter_.error("DS0251", syntax.name.span,
                        format("{} can reach its end without returning a value", syntax.name.text),
                        "end it with 'return', or with an 'if' and 'else' that both do");
    emit({.op = Op::Return, .span = syntax.name.span});
}

void BodyChecker::checkSystem(const ast::System& syntax, std::uint64_t period) {
    dt_ = static_cast<double>(period) / checker_.world().ticksPerSecond();
    worlds_ = 1;
    checker_.effects().noteAnnotations(functionIndex_, syntax.annotations, Severity::Warning);
    for (const ast::Parameter& resource : syntax.uses) bindResource(resource);
    checkBlock(syntax.body);
    emit({.op = Op::Return, .span = syntax.name.span});
}

void BodyChecker::bind(std::string_view name, const Binding& binding) {
    bindings_[name].push_back(binding);
    bound_.push_back(name);
}

void BodyChecker::unbindDownTo(std::size_t count) {
    for (; bound_.size() > count; bound_.pop_back()) {
        const auto entry = bindings_.find(bound_.back());
        entry->second.pop_back();
        if (entry->second.empty()) bindings_.erase(entry);
    }
}

const BodyChecker::Binding* BodyChecker::findBinding(const Expr& expr) const {
    const auto entry = expr.kind == Expr::Kind::Name ? bindings_.find(expr.word.text) : bindings_.end();
    return entry == bindings_.end() ? nullptr : &entry->second.back();
}

bool BodyChecker::isFree(const Expr& expr, std::string_view name) const {
    return expr.kind == Expr::Kind::Name && expr.word.text == name && !findBinding(expr) &&
           !module_.find(&Module::constants, name);
}

bool BodyChecker::isSupplied(const Expr& expr, std::string_view name) const {
    return dt_ > 0 && isFree(expr, name);
}

Value BodyChecker::checkName(const Expr& expr, FullType expected) {
    if (const Binding* binding = findBinding(expr)) return binding->value;
    if (const auto found = module_.find(&Module::constants, expr.word.text))
        return checker_.resolveConstant(module_, found, expr.span);
    if (expr.word.text == "none")
        return expected.type == Type::Option ? zero(expected) : refuseUntyped(expr, expected, "DS0224", "f32?");
    if (isSupplied(expr, "world")) return {Type::World};
    if (isSupplied(expr, "dt")) return floatConstant(dt_, expected.type);
    if (isSupplied(expr, "tick")) {
        Value tick = newValue(Type::U32);
        emit({.op = Op::Tick, .result = Type::U32, .out = tick.operand, .span = expr.span});
        return tick;
    }
    reportUndefined(expr.word);
    return {};
}

void BodyChecker::reportUndefined(const ast::Word& name) {
    const std::string_view text = name.text;
    if (!module_.firstMiss(std::string(text))) return;

    const auto notAValue = [&](std::string_view kind, std::string hint) {
        reporter_.error("DS0205", name.span, format("{} is a {}, not a value", quote(text), kind), std::move(hint));
    };
    if (module_.find(&Module::functions, text) || findPredefined(text))
        return notAValue("function", format("call it: {}(...)", text));
    if (module_.tasks.contains(text)) return notAValue("task", format("start it with 'spawn {}(...)'", text));
    if (module_.events.contains(text))
        return notAValue("kind of event", format("send one with 'emit {} {{ ... }}'", text));
    if (module_.states.contains(text)) return notAValue("state", format("go to it with 'become {}'", text));
    if (module_.namespaces.contains(text)) return notAValue("module", "");
    if (typeNamed(text)) return notAValue("type", "convert a number with f32.nearest(x), i32.clamp(x) or i32.wrap(x)");
    if (checker_.findPrefab(text)) return notAValue("prefab", format("name it with a string: \"{}\"", text));
    if (checker_.findComponent(text))
        return notAValue("component",
                         format("reach it through an entity, as in 'e.{0}.field', or name it as \"{0}\"", text));
    if (const auto type = checker_.findType(module_, text))
        return notAValue("type", type->type == Type::Enum ? format("name a variant, as in {}.Variant", text)
                                 : type->type == Type::Record
                                     ? format("make one with {} {{ field: value }}, which needs parentheses around it "
                                              "in the head of an 'if', a loop or a 'match'",
                                              text)
                                     : "a system gets one with 'uses'");

    std::vector<std::string_view> names = namesIn(bindings_);
    names.append_range(namesIn(module_.origins));
    names.append_range(namesIn(module_.types));
    names.append_range(namesIn(module_.constants));
    names.append_range(namesIn(module_.functions));
    names.append_range(namesIn(module_.namespaces));
    if (dt_ > 0) names.insert(names.end(), {"world", "dt", "tick"});
    std::string hint = nearestWord(text, names) ? suggestWord(text, names) : "";
    for (const auto& [imported, origin] : module_.origins)
        if (origin->functions.contains(text) || origin->constants.contains(text))
            hint = format("{} declares it: add it to the import", origin->reporter.file().path());
    if (text == "world" || text == "dt" || text == "tick")
        hint = format("only systems, handlers and states see {}: pass it in as a parameter", quote(text));
    if (text == "null" || text == "nil" || text == "None" || text == "Some")
        hint = "an option is written some(value) or none";
    for (const auto& [owner, type] : module_.types)
        if (type.type == Type::Enum && shapes_[type.index].find(text)) hint = format("write {}.{}", owner, text);
    for (const HostFunction& host : hostFunctions()) {
        const std::string_view alias = host.module.substr(host.module.find('/') + 1);
        if (alias == text) hint = format("import what you need: import {{ ... }} from \"{}\"", host.module);
        if (host.name == text)
            hint = format("write {0}.{1}, with 'import {{ {1} }} from \"{2}\"'", alias, text, host.module);
    }
    reporter_.error("DS0205", name.span, format("{} is not defined", quote(text)), hint);
}

void BodyChecker::requireWorld(Span span, std::string_view what) {
    if (worlds_ > 0 || std::exchange(reportedNoWorld_, true)) return;
    reporter_.error("DS0295", span, format("{} needs a world", what),
                    format("give {} a parameter 'world: World'", function_.name));
}

void BodyChecker::noteCostly(Span span, std::string_view what) {
    if (!function_.costly.empty()) return;
    function_.costly = what;
    function_.costlyAt = span;
}

bool BodyChecker::refuseInConstant(Span span, std::string_view what) {
    if (inConstant())
        reporter_.error("DS0239", span, format("a constant cannot {}", what),
                        "build it from literals, operators and other constants");
    return inConstant();
}

} // namespace rondo::drift
