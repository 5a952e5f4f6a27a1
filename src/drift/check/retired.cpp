// A waiting task that a reload deletes finishes on its old code. Its old files are compiled into the new program,
// cut down to what the task can reach, so that they use today's components and share today's records.
#include "check/checker.hpp"
#include "check/modules.hpp"

#include <utility>

namespace rondo::drift {
namespace {

using Names = std::set<std::string_view>;

constexpr std::string_view kTaskPrefix = "task ";

void mention(const ast::Expr& expr, Names& names) {
    if (expr.kind == ast::Expr::Kind::Name) names.insert(expr.word.text);
    for (const ast::Expr& operand : expr.operands) mention(operand, names);
}

void mention(const ast::Block& block, Names& names) {
    for (const ast::Statement& statement : block) {
        for (const ast::Expr& value : statement.values) mention(value, names);
        for (const ast::Block& inner : statement.blocks) mention(inner, names);
    }
}

/// Adds the names that are used by the declarations of `names`, and by defaults.
void mention(const ast::File& file, Names& names) {
    for (const auto* functions : {&file.functions, &file.tasks})
        for (const ast::Function& function : *functions)
            if (names.contains(function.name.text)) mention(function.body, names);
    for (const ast::Constant& constant : file.constants)
        if (names.contains(constant.name.text)) mention(constant.value, names);
    for (const ast::Record& event : file.events)
        for (const ast::Field& field : event.fields)
            if (field.initial) mention(*field.initial, names);
}

/// Leaves the files their types and imports, and the code that the named tasks lead to.
void cutDown(std::vector<Module>& modules, Names names) {
    for (std::size_t count = 0; std::exchange(count, names.size()) < names.size();)
        for (const Module& module : modules) mention(module.syntax, names);
    for (Module& module : modules) {
        ast::File whole = std::exchange(module.syntax, {});
        ast::File& kept = module.syntax;
        const auto reached = [&](auto& declarations) {
            std::erase_if(declarations, [&](const auto& declared) { return !names.contains(declared.name.text); });
            return std::move(declarations);
        };
        kept = {.imports = std::move(whole.imports),
                .constants = reached(whole.constants),
                .records = std::move(whole.records),
                .events = std::move(whole.events),
                .enums = std::move(whole.enums),
                .functions = reached(whole.functions),
                .tasks = reached(whole.tasks)};
        for (auto* functions : {&kept.functions, &kept.tasks})
            for (ast::Function& function : *functions) function.annotations.clear();
    }
}

Module* findModule(std::span<Module> modules, const SourceFile& file) {
    const auto found =
        std::ranges::find(modules, file.path(), [](const Module& each) { return each.reporter.file().path(); });
    return found == modules.end() ? nullptr : &*found;
}

/// Each list of modules points into itself, so its links move with it.
std::vector<Module> join(std::span<std::vector<Module>> lists) {
    std::size_t count = 0;
    for (const std::vector<Module>& list : lists) count += list.size();
    std::vector<Module> all;
    all.reserve(count);
    for (std::vector<Module>& list : lists) {
        Module* const first = all.data() + all.size();
        for (Module& module : list) {
            for (auto& [name, origin] : module.origins) origin = first + (origin - list.data());
            all.push_back(std::move(module));
        }
    }
    return all;
}

} // namespace

void Checker::addRetiredModules() {
    const Program& old = predecessor_->program;
    std::map<std::uint32_t, Names> retired; // By place among the old program's sources.
    for (const std::uint32_t index : predecessor_->waiting) {
        const Function& task = old.functions[index];
        if (!task.name.starts_with(kTaskPrefix)) continue;
        const std::string_view name = task.name.substr(kTaskPrefix.size());
        if (task.retirement == 0) {
            const Module* home = findModule(modules_, *task.file);
            if (home && std::ranges::contains(home->syntax.tasks, name, [](const auto& own) { return own.name.text; }))
                continue;
            diagnostics_.warning("DS0938", format("the {} has gone, and finishes on its old code", task.name),
                                 {task.file->path()});
        }
        retired[task.retirement].insert(name);
        retiredTasks_.insert(name);
    }

    const std::size_t ownCount = modules_.size();
    std::vector<std::vector<Module>> lists;
    lists.push_back(std::move(modules_));
    for (const auto& [place, tasks] : retired) {
        std::vector<Module>& list = lists.emplace_back(loadModules(old.sources[place], nullptr, retiredDiagnostics_));
        cutDown(list, tasks);
        for (Module& module : list) module.retirement = static_cast<std::uint32_t>(program_.sources.size());
        program_.sources.push_back(old.sources[place]);
    }
    modules_ = join(lists);
    for (Module& module : std::span(modules_).subspan(ownCount))
        module.successor = findModule(std::span(modules_).first(ownCount), module.reporter.file());
}

void Checker::reportRetiredErrors() {
    const Error* error = retiredDiagnostics_.firstError();
    if (!error) return;
    std::string names;
    for (const std::string_view name : retiredTasks_) names += format("{}{}", names.empty() ? "" : ", ", name);
    diagnostics_.error("DS0935",
                       format("a deleted task ({}) cannot finish on its old code: at what was line {}, {}", names,
                              error->where.line, error->message),
                       {error->where.file}, "keep what it uses until it has finished, or start the game again");
}

} // namespace rondo::drift
