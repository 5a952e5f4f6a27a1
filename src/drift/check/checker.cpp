#include "check/checker.hpp"

#include "check/body_checker.hpp"
#include "check/modules.hpp"
#include "syntax/lexer.hpp"

#include <rondo/world/world.hpp>

#include <cmath>
#include <utility>

namespace rondo::drift {
namespace {

constexpr std::size_t kMostSystems = 1000;

void reportUnusedImports(const Module& module) {
    reportUnusedFileImports(module);
    for (const auto& [alias, imported] : module.namespaces)
        for (const auto& [name, used] : imported.members)
            if (!used) module.reporter.warning("DS0290", name.span, format("{}.{} is never used", alias, name.text));
}

} // namespace

std::optional<Program> checkProgram(std::span<const SourceFile* const> files, World& world, Diagnostics& diagnostics,
                                    const Options& options, const Predecessor* predecessor) {
    return Checker(world, diagnostics, options, predecessor).run(files);
}

std::optional<Program> Checker::run(std::span<const SourceFile* const> files) {
    const auto failed = [this, before = diagnostics_.errorCount()] { return diagnostics_.errorCount() > before; };
    modules_ = loadModules(files, options_.imports, diagnostics_);
    if (failed()) return std::nullopt;
    program_.sources.emplace_back();
    for (const Module& module : modules_) program_.sources[0].push_back(&module.reporter.file());
    if (predecessor_) addRetiredModules();

    for (Module& module : modules_) declareTypes(module);
    declareComponents();
    for (Module& module : modules_) declareEvents(module);
    defineTypes();
    for (Module& module : modules_) declareNames(module);
    for (Module& module : modules_) checkBodies(module);
    for (Module& module : modules_) checkTaskBodies(module);
    checkDefaults();
    for (SystemSource& source : systems_)
        BodyChecker(*this, *source.module, source.system.function).checkSystem(*source.syntax, source.system.period);
    emitDispatchers();
    if (!failed()) reportRetiredErrors();

    // These would be misled by code that is missing.
    if (!failed()) {
        for (const Module& module : modules_) reportUnusedImports(module);
        effects_.check(diagnostics_);
        for (SystemSource& source : systems_) checkAccess(source);
    }
    buildSchedule();
    if (failed()) return std::nullopt;
    shareConstants();
    return std::move(program_);
}

void Checker::declareNames(Module& module) {
    const auto repeated = [&](const char* code, std::string_view kind, ast::Word name) {
        module.reporter.error(code, name.span, format("there is already a {} {}", kind, quote(name.text)));
    };
    for (const ast::Import& import : module.syntax.imports)
        if (!import.isRelative()) declareImport(module, import);
    for (const ast::Constant& constant : module.syntax.constants)
        if (!module.constants.try_emplace(constant.name.text, &constant).second)
            repeated("DS0209", "constant", constant.name);
    for (const ast::Function& syntax : module.syntax.functions) {
        if (module.functions.try_emplace(syntax.name.text, signatureOf(module, syntax)).second)
            program_.functions.push_back(
                {.name = syntax.name.text, .file = &module.reporter.file(), .isDeclared = module.retirement == 0});
        else
            repeated("DS0209", "function", syntax.name);
    }
    declareTasks(module);
    for (const ast::Prefab& prefab : module.syntax.prefabs) {
        if (prefabs_.try_emplace(prefab.name.text, program_.prefabs.size()).second)
            declarePrefab(module, prefab);
        else
            repeated("DS0287", "prefab", prefab.name);
    }
    for (const ast::System& system : module.syntax.systems) {
        if (systems_.size() == kMostSystems)
            return module.reporter.error("DS0901", system.name.span,
                                         format("a game can have at most {} systems", kMostSystems));
        if (systemNames_.try_emplace(system.name.text, systems_.size()).second)
            declareSystem(module, system);
        else
            repeated("DS0287", "system", system.name);
    }
}

void Checker::declareSystem(Module& module, const ast::System& syntax) {
    System system{.function = static_cast<std::uint32_t>(program_.functions.size()), .runsWhilePaused = syntax.always};
    program_.functions.push_back({syntax.name.text, &module.reporter.file(), true});
    if (syntax.rate) {
        const double exact = world_.ticksPerSecond() / numberValue(syntax.rate.text), period = std::round(exact);
        if (period >= 1 && period < 0x1p53 && std::abs(exact - period) < 1e-9 * period)
            system.period = static_cast<std::uint64_t>(period);
        else
            module.reporter.error(
                "DS0133", syntax.rate.span,
                format("a system cannot run at this rate with {} ticks a second", world_.ticksPerSecond()),
                "the ticks from one run to the next must be a whole number");
    }
    systems_.push_back({&module, &syntax, std::move(system)});
}

void Checker::checkBodies(Module& module) {
    for (const ast::Constant& constant : module.syntax.constants)
        std::ignore = resolveConstant(module, module.find(&Module::constants, constant.name.text), constant.name.span);
    for (const ast::Function& syntax : module.syntax.functions) {
        const Module::Signature& signature = module.functions.at(syntax.name.text);
        if (signature.syntax == &syntax) BodyChecker(*this, module, signature.function).checkFunction(signature);
    }
}

Module::Signature Checker::signatureOf(Module& module, const ast::Function& syntax) {
    Module::Signature signature{&syntax, static_cast<std::uint32_t>(program_.functions.size())};
    for (const ast::Parameter& parameter : syntax.parameters)
        signature.parameters.push_back(resolveType(module, parameter.type));
    if (syntax.result) signature.result = resolveType(module, syntax.result);
    return signature;
}

const Prefab* Checker::findPrefab(std::string_view name) const {
    const auto found = prefabs_.find(name);
    return found == prefabs_.end() ? nullptr : &program_.prefabs[found->second];
}

} // namespace rondo::drift
