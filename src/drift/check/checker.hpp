// Checks the files of a program together, and lowers them to the IR.
#pragma once

#include "host/table.hpp"
#include "ir/program.hpp"
#include "syntax/ast.hpp"

#include <map>
#include <set>

namespace rondo {
class World;
}

namespace rondo::drift {

/// Nothing if an error was reported. The world gains the program's strings, and is otherwise only read.
[[nodiscard]] std::optional<Program> checkProgram(std::span<const SourceFile* const> files, World& world,
                                                  Diagnostics& diagnostics, SourceFiles* imports = nullptr);

/// What an expression gives.
struct Value : FullType {
    Operand operand;
    bool mayChange = false; ///< Its register is assigned more than once, so keeping the value takes a copy.

    [[nodiscard]] bool valid() const { return type != Type::Invalid; }
};

/// One file and the names that only it sees.
struct Module {
    struct Member {
        ast::Word name;
        bool used = false;
    };
    struct Namespace {
        std::string path; ///< Empty if the import was refused.
        std::vector<Member> members;
    };
    struct Constant {
        const ast::Constant* syntax = nullptr;
        bool underway = false;
        std::optional<Value> value;
    };
    struct Signature {
        const ast::Function* syntax = nullptr;
        std::uint32_t function = 0;
        std::vector<FullType> parameters;
        FullType result{Type::Void};
    };

    Reporter reporter;
    ast::File syntax;
    std::map<std::string_view, Namespace> namespaces;
    std::map<std::string_view, Constant> constants;
    std::map<std::string_view, Signature> functions;
    std::map<std::string_view, Module*> origins; ///< The file that each name is imported from.
    std::set<std::string> missing;

    /// An entry of one of the tables above, and the module that declares it, in which its syntax is resolved.
    template <class Entry>
    struct Found {
        Module* home = nullptr;
        Entry* entry = nullptr;

        explicit operator bool() const { return entry != nullptr; }
    };
    /// What a name means here: this file's own declaration, or else an imported one.
    template <class Entry>
    [[nodiscard]] Found<Entry> find(std::map<std::string_view, Entry> Module::* table, std::string_view name) {
        const auto origin = (this->*table).contains(name) ? origins.end() : origins.find(name);
        Module* home = origin == origins.end() ? this : origin->second;
        const auto found = (home->*table).find(name);
        return {home, found == (home->*table).end() ? nullptr : &found->second};
    }

    /// True only the first time, so that one missing declaration is one message.
    [[nodiscard]] bool firstMiss(std::string name) {
        return !reporter.flooded() && missing.insert(std::move(name)).second;
    }
};

template <class Mapped>
[[nodiscard]] std::vector<std::string_view> namesIn(const std::map<std::string_view, Mapped>& map) {
    std::vector<std::string_view> names;
    names.reserve(map.size());
    for (const auto& entry : map) names.push_back(entry.first);
    return names;
}

/// The declarations of a program, and the names that its files share.
class Checker {
public:
    Checker(World& world, Diagnostics& diagnostics, SourceFiles* imports)
        : world_(world), diagnostics_(diagnostics), imports_(imports) {}

    [[nodiscard]] std::optional<Program> run(std::span<const SourceFile* const> files);

    // For `BodyChecker`. Each reports what it cannot find.
    [[nodiscard]] Program& program() { return program_; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] FullType resolveType(Module& module, ast::Word name);
    [[nodiscard]] std::optional<ComponentIndex> resolveComponent(Module& module, ast::Word name);
    /// A component, or all those that an `entity` stands for. Empty if it is neither.
    [[nodiscard]] std::vector<ComponentIndex> resolveTerm(Module& module, ast::Word name);
    [[nodiscard]] std::optional<std::uint32_t> resolveField(Module& module, ComponentIndex component, ast::Word name);
    [[nodiscard]] Value resolveConstant(Module& module, Module::Constant& constant, Span use);
    [[nodiscard]] std::optional<ComponentIndex> findComponent(std::string_view name) const;
    [[nodiscard]] const Prefab* findPrefab(std::string_view name) const;
    /// Warns of a string that names no `kind`, which is "component" or "prefab".
    void checkName(Module& module, std::string_view kind, std::string_view name, Span span);
    [[nodiscard]] std::string_view spell(FullType type) const;
    /// Expressions being checked, those of the constants that they lead to included.
    [[nodiscard]] int& expressionDepth() { return expressionDepth_; }

private:
    struct SystemSource {
        Module* module = nullptr;
        const ast::System* syntax = nullptr;
        System system;
    };
    struct Use;

    // checker.cpp
    void declareImport(Module& module, const ast::Import& import);
    void declareNames(Module& module);
    void declareSystem(Module& module, const ast::System& syntax);
    void checkBodies(Module& module);

    // components.cpp
    void declareComponents();
    [[nodiscard]] Component describeComponent(Module& module, const ast::Component& syntax);
    void declareComponent(Module& module, const ast::Component& syntax);
    void checkHostComponent(Module& module, const ast::Component& syntax);
    void declareEntityKind(Module& module, const ast::EntityKind& syntax);
    void declarePrefab(Module& module, const ast::Prefab& syntax);
    [[nodiscard]] Slot literal(Module& module, const ast::Expr& expr, Type type, bool inPrefab);

    // access.cpp
    [[nodiscard]] std::vector<Use> inferAccess(std::uint32_t function) const;
    void noteNamedComponents(const Function& function, const Instruction& call, std::vector<Use>& uses) const;
    void checkAccess(SystemSource& source);
    void checkPurity();

    // schedule.cpp
    void buildSchedule();

    World& world_;
    Diagnostics& diagnostics_;
    SourceFiles* imports_;
    Program program_;
    std::vector<Module> modules_;
    std::vector<SystemSource> systems_;
    std::map<std::string_view, std::uint32_t> components_, prefabs_, systemNames_;
    std::map<std::string_view, std::vector<ComponentIndex>> entityKinds_;
    int expressionDepth_ = 0, nameWarnings_ = 0;
};

} // namespace rondo::drift
