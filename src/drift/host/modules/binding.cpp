#include "host/modules/binding.hpp"

namespace rondo::drift {

HostFunction& ModuleBuilder::append(std::string_view name, const About& about,
                                    std::vector<HostFunction::Parameter> parameters, HostFunction::Parameter result,
                                    HostFunction::Native native) {
    std::string_view names = about.parameters;
    for (HostFunction::Parameter& parameter : parameters) {
        parameter.name = names.substr(0, names.find(' '));
        names.remove_prefix(std::min(parameter.name.size() + 1, names.size()));
        RONDO_CHECK(!parameter.name.empty() && parameter.type != Type::Invalid);
    }
    RONDO_CHECK(names.empty() && parameters.size() <= HostFunction::kMostParameters && result.type != Type::Invalid);
    return table_.emplace_back(HostFunction{.module = path_,
                                            .name = name,
                                            .parameters = std::move(parameters),
                                            .result = result.type,
                                            .effect = about.effect,
                                            .native = native,
                                            .resultHostType = result.hostType,
                                            .isOrderFree = about.callers == Callers::Any,
                                            .isThreadSafe = about.callers == Callers::Any,
                                            .summary = about.summary});
}

void ModuleBuilder::addOperation(std::string_view name, Op op, std::string_view parameters, std::string_view summary,
                                 std::initializer_list<Type> types) {
    std::vector<HostFunction::Parameter> list(infoOf(op).operands + 1U);
    for (std::size_t i = 0; i < types.size(); i++) list[i].type = types.begin()[i];
    const HostFunction::Parameter result = list.back();
    list.pop_back();
    append(name, {parameters, Effect::Pure, summary, Callers::Any}, std::move(list), result, nullptr).op = op;
}

void ModuleBuilder::addConstant(std::string_view name, double value, std::string_view summary) {
    append(name, {{}, Effect::Pure, summary, Callers::Any}, {}, {}, nullptr).constant = value;
}

} // namespace rondo::drift
