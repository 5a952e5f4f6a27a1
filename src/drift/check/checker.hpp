// Checks the files of a program together, and lowers them to the IR.
#pragma once

#include "check/effects.hpp"
#include "check/emitter.hpp"
#include "syntax/ast.hpp"

#include <rondo/drift/options.hpp>

#include <map>
#include <set>

namespace rondo {
class World;
}

namespace rondo::drift {

/// The program that a reload replaces.
struct Predecessor {
    const Program& program;
    std::set<std::uint32_t> waiting; ///< The functions of its suspended tasks.
};

/// Nothing if an error was reported. The world gains the program's strings, and is otherwise only read.
[[nodiscard]] std::optional<Program> checkProgram(std::span<const SourceFile* const> files, World& world,
                                                  Diagnostics& diagnostics, const Options& options = {},
                                                  const Predecessor* predecessor = nullptr);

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
    struct Event {
        std::uint32_t index = 0;      ///< In `TaskTables::events`.
        std::uint32_t dispatcher = 0; ///< The function that `emit` calls.
        Span span;
        bool isEmitted = false;
    };

    Reporter reporter;
    ast::File syntax;
    std::map<std::string_view, Namespace> namespaces;
    std::map<std::string_view, FullType> types;
    std::map<std::string_view, Constant> constants;
    std::map<std::string_view, Signature> functions;
    std::map<std::string_view, Signature> tasks; ///< These three are never imported.
    std::map<std::string_view, Event> events;
    std::map<std::string_view, std::uint32_t> states;
    std::map<std::string_view, Module*> origins; ///< The file that each name is imported from.
    /// By component and field, where this file restates one with an enum of its own.
    std::map<std::pair<ComponentIndex, std::uint32_t>, FullType> fieldTypes;
    std::set<std::string> missing;
    /// Above 0, it is an earlier program's file, cut down to what its deleted tasks need: see `Program::sources`.
    std::uint32_t retirement = 0;
    Module* successor = nullptr; ///< Of such a one: today's file of that path, whose types and events it shares.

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
    Checker(World& world, Diagnostics& diagnostics, const Options& options, const Predecessor* predecessor)
        : world_(world), diagnostics_(diagnostics), options_(options), predecessor_(predecessor) {}

    [[nodiscard]] std::optional<Program> run(std::span<const SourceFile* const> files);

    // For `BodyChecker`. Each reports what it cannot find.
    [[nodiscard]] Program& program() { return program_; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] FullType resolveType(Module& module, const ast::Type& syntax);
    /// `type`, unless it is one that no record, list or variant can hold.
    [[nodiscard]] FullType storable(Module& module, FullType type, Span span) const;
    [[nodiscard]] Module::Signature signatureOf(Module& module, const ast::Function& syntax);
    [[nodiscard]] std::optional<ComponentIndex> resolveComponent(Module& module, ast::Word name);
    /// A component, or all those that an `entity` stands for. Empty if it is neither.
    [[nodiscard]] std::vector<ComponentIndex> resolveTerm(Module& module, ast::Word name);
    [[nodiscard]] std::optional<std::uint32_t> resolveField(Module& module, ComponentIndex component, ast::Word name);
    [[nodiscard]] Value resolveConstant(Module& user, Module::Found<Module::Constant> found, Span use);
    [[nodiscard]] std::optional<FullType> findType(Module& module, std::string_view name);
    [[nodiscard]] std::optional<FullType> hostType(std::string_view name);
    [[nodiscard]] FullType fieldType(const Module& module, ComponentIndex component, std::uint32_t field) const;
    /// Notes that code assigns to, adds to or removes from a record or list of this shape.
    void noteChanged(std::uint32_t shape) { changedShapes_.insert(shape); }
    [[nodiscard]] std::optional<ComponentIndex> findComponent(std::string_view name) const;
    [[nodiscard]] Module::Event* resolveEvent(Module& module, ast::Word name);
    [[nodiscard]] const Prefab* findPrefab(std::string_view name) const;
    /// Warns of a string that names no `kind`, if that is "component", "prefab" or "action".
    void checkName(Module& module, std::string_view kind, std::string_view name, Span span);
    /// What `uses` gives for this type.
    [[nodiscard]] std::pair<FullType, Slot> resolveResource(Module& module, const ast::Type& syntax);
    [[nodiscard]] EffectChecker& effects() { return effects_; }
    [[nodiscard]] std::string_view spell(FullType type) const;
    /// Expressions being checked, those of the constants that they lead to included.
    [[nodiscard]] int& expressionDepth() { return expressionDepth_; }

private:
    struct SystemSource {
        Module* module = nullptr;
        const ast::System* syntax = nullptr;
        System system;
    };
    struct RecordSource {
        enum class Stage : std::uint8_t { Declared, Underway, Defined };

        Module* module = nullptr;
        const ast::Record* syntax = nullptr;
        Stage stage = Stage::Declared;
        std::size_t bases = 0;
        std::vector<std::pair<const ast::Field*, std::size_t>> defaults; ///< With their places among its members.
    };
    struct PayloadSource {
        Module* module = nullptr;
        const ast::Type* syntax = nullptr;
        std::uint32_t shape = 0;
        std::size_t variant = 0;
    };
    struct Use;

    // checker.cpp
    void declareNames(Module& module);
    void declareSystem(Module& module, const ast::System& syntax);
    void checkBodies(Module& module);

    // types.cpp. Every file's types are declared before any is defined.
    void declareTypes(Module& module);
    /// It does not enter the name.
    FullType declareRecord(Module& module, const ast::Record& syntax);
    FullType declareEnum(Module& module, const ast::Enum& syntax);
    void defineTypes();
    void defineRecord(std::uint32_t index, std::size_t heirs);
    void inherit(RecordSource& source, Shape& shape, std::size_t heirs);
    /// For a record or a component. False if the field was refused.
    bool addField(Module& module, Shape& shape, const ast::Field& field, std::size_t inherited);
    /// One that the program does not declare.
    std::uint32_t addFunction(Module& module, std::string name);
    void checkDefaults();
    [[nodiscard]] FullType resolveStorable(Module& module, const ast::Type& syntax);
    void reportUnknownType(Module& module, const ast::Type& syntax) const;

    // library.cpp
    void declareImport(Module& module, const ast::Import& import);

    // constants.cpp
    void shareConstants();

    // components.cpp
    void declareComponents();
    void adoptComponent(ComponentId id);
    [[nodiscard]] Component describeComponent(Module& module, const ast::Component& syntax);
    void declareComponent(Module& module, const ast::Component& syntax);
    /// Without defaults: the value, and for an option its flag. None if no column can hold the type.
    [[nodiscard]] std::vector<FieldDef> columnsOf(std::string_view name, FullType type) const;
    void checkHostComponent(Module& module, const ast::Component& syntax);
    void declareEntityKind(Module& module, const ast::EntityKind& syntax);
    void declarePrefab(Module& module, const ast::Prefab& syntax);
    [[nodiscard]] Slot literal(Module& module, const ast::Expr& expr, FullType type, bool inPrefab);

    // task_declarations.cpp
    void declareEvents(Module& module);
    /// Its states, and the component that gives an entity the machine.
    void declareMachine(Module& module);
    void declareTasks(Module& module);
    std::uint32_t addTaskFunction(Module& module, std::string name);
    void checkTaskBodies(Module& module);
    void checkState(Module& module, const ast::State& syntax);
    /// Once every handler and every `emit` is known.
    void emitDispatchers();

    // access.cpp
    [[nodiscard]] std::vector<Use> inferAccess(std::uint32_t function, bool throughTasks) const;
    void noteNamedComponents(const Function& function, const Instruction& call, std::vector<Use>& uses) const;
    void checkAccess(SystemSource& source);

    // retired.cpp
    /// Adds the old code of the waiting tasks that the files no longer declare.
    void addRetiredModules();
    void reportRetiredErrors();

    // schedule.cpp
    void buildSchedule();

    World& world_;
    Diagnostics& diagnostics_;
    const Options& options_;
    const Predecessor* predecessor_;
    Diagnostics retiredDiagnostics_; ///< Their places are in texts that the user no longer has.
    std::set<std::string_view> retiredTasks_;
    Program program_;
    EffectChecker effects_{program_};
    std::vector<Module> modules_;
    std::vector<SystemSource> systems_;
    std::map<std::string_view, std::uint32_t> components_, prefabs_, systemNames_;
    std::map<std::string_view, std::vector<ComponentIndex>> entityKinds_;
    std::map<std::uint32_t, RecordSource> records_; ///< By shape.
    std::vector<PayloadSource> payloads_;
    std::map<std::string_view, FullType> hostTypes_;
    std::set<std::uint32_t> changedShapes_;
    int expressionDepth_ = 0, nameWarnings_ = 0;
};

} // namespace rondo::drift
