// Handlers, `emit` and `become`.
#include "check/body_checker.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {

using ast::Statement;

Value BodyChecker::addParameter(FullType type) {
    Value value = newValue(type);
    function_.parameterTypes.push_back(type);
    function_.parameterCount = static_cast<std::uint32_t>(function_.registers.size());
    return value;
}

void BodyChecker::supplyWorld() {
    dt_ = 1.0 / checker_.world().ticksPerSecond();
    worlds_ = 1;
}

void BodyChecker::supplySelf() {
    self_ = addParameter(Type::Entity);
    // The program's own name wins, but an await must still keep the entity.
    bind(module_.find(&Module::constants, "self") ? "$self" : "self", {Binding::Kind::Parameter, *self_});
}

void BodyChecker::checkHandler(const ast::Handler& syntax, const Module::Event* event, bool inState) {
    checker_.effects().noteAnnotations(functionIndex_, syntax.annotations, Severity::Warning);
    supplyWorld();
    if (inState) {
        machine_ = addParameter(Type::U32);
        supplySelf();
    }
    const Value record =
        addParameter(event ? FullType{Type::Record, program_.tasks.events[event->index].shape} : FullType{});
    if (syntax.binding) bind(syntax.binding.text, {Binding::Kind::Pattern, record});
    if (!checkBlock(syntax.body)) emitReturn({}, syntax.event.span);
}

void BodyChecker::checkEmit(const Statement& statement) {
    noteCostly(statement.span, "an emit");
    const ast::Expr& literal = statement.values[0];
    Module::Event* event = checker_.resolveEvent(module_, statement.name);
    FullType type;
    if (event) type = {Type::Record, program_.tasks.events[event->index].shape};
    if (event && !fitsEvent(literal, shapes_[type.index])) type = {};
    const Value record = checkRecord(literal, type, true);
    if (!record.valid()) return;
    event->isEmitted = true;
    emitCall(Op::Call, event->dispatcher, Type::Void, {&record, 1}, statement.name.span);
}

bool BodyChecker::fitsEvent(const ast::Expr& literal, const Shape& event) {
    std::vector<bool> given(event.members.size());
    for (const ast::Expr& init : literal.operands) {
        const auto field = event.find(init.word.text);
        if (!field) {
            reporter_.error("DS0271", init.word.span,
                            format("the event {} has no field {}", event.name, quote(init.word.text)),
                            suggestWord(init.word.text, event.memberNames()));
            return false;
        }
        given[*field] = true;
    }
    std::string missing;
    for (std::size_t field = 0; field < given.size(); field++)
        if (!given[field] && !event.members[field].initial)
            missing += (missing.empty() ? "" : ", ") + quote(event.members[field].name);
    if (!missing.empty())
        reporter_.error("DS0271", literal.word.span, format("this {} leaves out {}", event.name, missing),
                        "give a value to each field that has no default");
    return missing.empty();
}

void BodyChecker::emitDispatcher(const Module::Event& event, std::span<const EventType* const> receivers) {
    const EventType& own = program_.tasks.events[event.index];
    const Value record = addParameter({Type::Record, own.shape}), index = constant(Type::U32, event.index);
    callInternal("event.publish", Type::Void, {index, record}, event.span);
    for (const EventType* receiver : receivers) {
        const Value given = receiver == &own ? record : translateEvent(record, *receiver, event.span);
        for (const std::uint32_t handler : receiver->handlers)
            emitCall(Op::Call, handler, Type::Void, {&given, 1}, event.span);
    }
    callInternal("event.notify", Type::Void, {index, record}, event.span);
    emitReturn({}, event.span);
}

Value BodyChecker::translateEvent(const Value& record, const EventType& receiver, Span span) {
    const Shape &from = shapes_[record.index], &to = shapes_[receiver.shape];
    Value copy = allocate({Type::Record, receiver.shape}, span);
    for (const Shape::Member& field : to.members) {
        const auto source = from.find(field.name);
        const FullType type = source ? from.members[*source].type : field.type;
        if (type.type == Type::Invalid || field.type.type == Type::Invalid) continue;
        if (type != field.type) {
            reporter_.error("DS0271", span,
                            format("{}.{} is of type {} here, but of {}type {} in {}, which handles it", to.name,
                                   field.name, checker_.spell(type),
                                   checker_.spell(type) == checker_.spell(field.type) ? "another " : "",
                                   checker_.spell(field.type), receiver.where.file),
                            "give it one type in both; a record or an enum is shared by importing it");
            continue;
        }
        storeField(copy, field,
                   source          ? loadField(record, from.members[*source], span)
                   : field.initial ? emitCall(Op::Call, *field.initial, type, {}, span)
                                   : blank(type, span),
                   span);
    }
    return copy;
}

bool BodyChecker::checkBecome(const Statement& statement) {
    if (!self_) {
        reporter_.error("DS0283", statement.span, "'become' is not inside a state",
                        "write it in a state's 'enter' or in one of its handlers");
        return false;
    }
    const auto found = module_.states.find(statement.name.text);
    if (found == module_.states.end()) {
        reporter_.error("DS0281", statement.name.span, format("there is no state {}", quote(statement.name.text)),
                        suggestWord(statement.name.text, namesIn(module_.states)));
        return false;
    }
    const Span span = statement.span.through(statement.name.span);
    const Value machine = task_ ? callInternal("task.owner", Type::U32, {*task_}, span) : *machine_;
    callInternal("machine.setState", Type::Void, {machine, constant(Type::U32, found->second)}, span);
    if (const auto enter = program_.tasks.states[found->second].enter)
        startTask(*enter, {machine, 0, false}, {&*self_, 1}, span);
    emitReturn({}, span);
    return true;
}

} // namespace rondo::drift
