// Decides whether the rows of a query loop are independent, while turning its IR into steps.
#include "batch/folds.hpp"
#include "host/table.hpp"
#include "ir/flow.hpp"

#include <map>
#include <utility>

namespace rondo::drift {
namespace {

/// How many instructions may be taken in, calls included: by one loop, and by a whole program.
constexpr std::size_t kLongestLoop = 1500, kLongestProgram = 100'000;
constexpr std::size_t kDeepestInlining = 32;

class Vectorizer {
public:
    Vectorizer(const Program& program, const QueryLoop& loop, std::span<const std::uint32_t> firstWrites,
               std::size_t& allowance)
        : program_(program), loop_(loop), firstWrites_(firstWrites), allowance_(allowance) {}

    Vectorized run() {
        const Function& function = program_.functions[loop_.function];
        Scope scope{.function = function, .begin = loop_.begin + 2, .end = loop_.end - 1};
        kernel_.handles = addPlace({.kind = Place::Kind::Buffer, .type = Type::Entity});
        scope.places[function.code[loop_.begin + 1].out.index] = kernel_.handles;
        translate(scope);
        for (const auto& [owner, load] : foreignLoads_) {
            const auto column = columns_.find({load->target, load->detail});
            if (column != columns_.end() && kernel_.places[column->second].isWritten)
                refuse(*owner, load->span,
                       format("it reads {} of another entity, and also writes that field",
                              program_.fieldName(load->target, load->detail)));
        }
        if (obstacle_) return std::unexpected(std::move(*obstacle_));
        optimize(kernel_);
        return std::move(kernel_);
    }

private:
    /// The loop's body, or one call taken in.
    struct Scope {
        const Function& function;
        std::uint32_t begin = 0, end = 0;
        bool isCall = false;
        std::map<std::uint32_t, PlaceId> results;                  ///< By part.
        std::map<std::uint32_t, PlaceId> places;                   ///< By register.
        std::map<std::uint32_t, int> writes;                       ///< By register.
        std::map<std::uint32_t, std::vector<std::uint32_t>> jumps; ///< The steps that lead to an instruction.
        std::vector<std::uint32_t> firstSteps;                     ///< By instruction, from `begin`.
    };

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(kernel_.steps.size()); }
    [[nodiscard]] bool isUniform(PlaceId place) const { return kernel_.places[place].kind == Place::Kind::Uniform; }

    void refuse(const Function& function, Span span, std::string reason) {
        if (!obstacle_) obstacle_ = {std::move(reason), function.locate(span)};
    }

    PlaceId addPlace(const Place& place) {
        kernel_.places.push_back(place);
        return static_cast<PlaceId>(kernel_.places.size() - 1);
    }

    PlaceId constant(Type type, Slot value) {
        const auto [entry, added] = constants_.try_emplace({type, value});
        if (added) entry->second = addPlace({.kind = Place::Kind::Uniform, .type = type, .constant = value});
        return entry->second;
    }

    PlaceId read(Scope& scope, Operand operand, Type type) {
        if (!operand.isRegister()) return constant(type, program_.constants[operand.index]);
        const auto [entry, added] = scope.places.try_emplace(operand.index);
        if (added) entry->second = addPlace({.kind = Place::Kind::Uniform, .type = type, .source = operand.index});
        return entry->second;
    }

    /// A step that gives the active rows a value, and leaves the others alone.
    void assign(PlaceId out, Type type, PlaceId value) {
        kernel_.steps.push_back({.type = type,
                                 .result = kernel_.places[out].type,
                                 .merges = true,
                                 .out = out,
                                 .in = {value},
                                 .evaluate = evaluatorOf(Op::Move, type, type)});
    }

    /// Adds `step`, with its result going to the instruction's register.
    void define(Scope& scope, const Instruction& instruction, Step step) {
        const auto [entry, added] = scope.places.try_emplace(instruction.out.index);
        if (added) entry->second = addPlace({.type = instruction.result});
        step.result = instruction.result;
        step.out = entry->second;
        step.merges = !added;
        step.evaluate = evaluatorOf(step.op, step.type, step.result);
        kernel_.steps.push_back(step);
    }

    /// Whether the instruction's register takes no other value, so that it can be another name for a place.
    static bool isOnlyWrite(Scope& scope, const Instruction& instruction) {
        return scope.writes[instruction.out.index] == 1;
    }

    void translate(Scope& scope) {
        const std::size_t length = scope.end - scope.begin + 1;
        if (length > std::min(kLongestLoop - length_, allowance_) || calls_.size() > kDeepestInlining)
            return refuse(program_.functions[loop_.function], loop_.span,
                          "it is too long, with the functions that it calls");
        length_ += length;
        allowance_ -= length;

        const std::span code = std::span(scope.function.code).subspan(scope.begin, scope.end - scope.begin);
        for (const Instruction& instruction : code)
            if (instruction.out.isRegister()) scope.writes[instruction.out.index]++;
        for (std::uint32_t index = 0; scope.isCall && index < scope.function.parameterCount; index++) {
            if (scope.writes[index]++ == 0) continue;
            const Type type = scope.function.registers[index].type;
            const PlaceId argument = std::exchange(scope.places[index], addPlace({.type = type}));
            assign(scope.places[index], type, argument);
            kernel_.steps.back().merges = false;
        }
        for (std::uint32_t at = scope.begin; at < scope.end && !obstacle_; at++) {
            join(scope, at);
            scope.firstSteps.push_back(here());
            translate(scope, scope.function.code[at]);
        }
        join(scope, scope.end);
    }

    void translate(Scope& scope, const Instruction& instruction) {
        const auto refuseHere = [&](std::string reason) {
            refuse(scope.function, instruction.span, std::move(reason));
        };
        if (!scope.isCall && instruction.out.isRegister() && firstWrites_[instruction.out.index] <= loop_.begin)
            return fold(scope, instruction);
        switch (instruction.op) {
        case Op::Load: return load(scope, instruction);
        case Op::Store: return store(scope, instruction);
        case Op::Call: return call(scope, instruction);
        case Op::CallHost: return callHost(scope, instruction);
        case Op::Allocate: return refuseHere("it makes a record or a list");
        case Op::HeapStore: return refuseHere("it changes a record or a list");
        case Op::HeapLoad: return fetch(scope, instruction);
        case Op::SetResult:
            return scope.isCall ? giveResult(scope, instruction, instruction.detail)
                                : refuseHere("'return' ends it early");
        case Op::GetResult: return copy(scope, instruction, lastResults_[instruction.detail]);
        case Op::QueryBegin: return openQuery(instruction);
        case Op::QueryNext: return advanceQuery(scope, instruction);
        case Op::QueryEnd: return;
        case Op::Return: return scope.isCall ? leaveCall(scope, instruction) : refuseHere("'return' ends it early");
        case Op::Jump:
            if (instruction.target > scope.end) return refuseHere("'break' ends it early");
            return jump(scope, instruction.target, {.kind = Step::Kind::Leave});
        case Op::JumpUnless:
            if (instruction.target > scope.end) return refuseHere("'break' ends it early");
            return jump(scope, instruction.target,
                        {.kind = Step::Kind::Split, .in = {read(scope, instruction.in[0], Type::Bool)}});
        case Op::Repeat:
            return kernel_.steps.push_back(
                {.kind = Step::Kind::Repeat, .target = scope.firstSteps[instruction.target - scope.begin]});
        default: return compute(scope, instruction);
        }
    }

    void jump(Scope& scope, std::uint32_t target, const Step& step) {
        hasBranched_ = true;
        scope.jumps[target].push_back(here());
        kernel_.steps.push_back(step);
    }

    void join(Scope& scope, std::uint32_t at) {
        const auto arriving = scope.jumps.find(at);
        if (arriving == scope.jumps.end()) return;
        for (const std::uint32_t jump : arriving->second) {
            kernel_.steps[jump].target = here();
            kernel_.steps[jump].detail = kernel_.maskCount;
        }
        kernel_.steps.push_back({.kind = Step::Kind::Join, .detail = kernel_.maskCount++});
    }

    void compute(Scope& scope, const Instruction& instruction) {
        Step step{.op = instruction.op, .type = instruction.type};
        for (std::size_t i = 0; i < infoOf(step.op).operands; i++)
            step.in[i] = read(scope, instruction.in[i], operandType(step.op, step.type, i));
        if (step.op == Op::Move) return copy(scope, instruction, step.in[0]);
        step.canTrap = mayTrap(program_, instruction);
        // After a branch, one that can trap may be on a path that no row takes, so it must wait for a row.
        if ((step.canTrap && hasBranched_) ||
            !std::ranges::all_of(step.in, [this](PlaceId place) { return isUniform(place); }))
            return define(scope, instruction, step);
        copy(scope, instruction,
             addPlace({.kind = Place::Kind::Uniform,
                       .type = instruction.result,
                       .op = step.op,
                       .in = step.in,
                       .evaluate = instruction.evaluate}));
    }

    void copy(Scope& scope, const Instruction& instruction, PlaceId source) {
        const bool isCurrent = kernel_.places[source].kind == Place::Kind::Current;
        if (isOnlyWrite(scope, instruction) && (source == kernel_.handles || isCurrent || isUniform(source)))
            scope.places[instruction.out.index] = source;
        else
            define(scope, instruction, {.type = instruction.result, .in = {source}});
    }

    /// The column, if the instruction names a field of the loop's own entity that its query vouches for.
    std::optional<PlaceId> ownColumn(Scope& scope, const Instruction& access) {
        if (read(scope, access.in[0], access.type) != kernel_.handles ||
            !std::ranges::contains(loop_.with, access.target))
            return std::nullopt;
        const auto [entry, added] = columns_.try_emplace({access.target, access.detail});
        const Type type = access.result == Type::Bool ? Type::U8 : access.result;
        if (added) entry->second = addPlace({Place::Kind::Column, type, access.target, access.detail});
        return entry->second;
    }

    void load(Scope& scope, const Instruction& instruction) {
        if (const auto column = ownColumn(scope, instruction)) {
            if (instruction.result != Type::Bool) return copy(scope, instruction, *column);
            return define(scope, instruction,
                          {.op = Op::NotEqual, .type = Type::U8, .in = {*column, read(scope, {}, Type::U8)}});
        }
        foreignLoads_.emplace_back(&scope.function, &instruction);
        const PlaceId handle = read(scope, instruction.in[0], instruction.type);
        if (const Place& of = kernel_.places[handle]; of.kind == Place::Kind::Current && of.op == Op::Move)
            return copy(scope, instruction,
                        current(of.query, Op::Load, instruction.result, instruction.target, instruction.detail));
        if (isUniform(handle))
            return copy(scope, instruction,
                        addPlace({.kind = Place::Kind::Uniform,
                                  .type = instruction.result,
                                  .component = instruction.target,
                                  .field = instruction.detail,
                                  .op = Op::Load,
                                  .in = {handle}}));
        define(scope, instruction,
               {.kind = Step::Kind::Gather,
                .op = Op::Load,
                .in = {handle},
                .target = instruction.target,
                .detail = instruction.detail});
    }

    void store(Scope& scope, const Instruction& instruction) {
        const auto column = ownColumn(scope, instruction);
        if (!column)
            return refuse(scope.function, instruction.span,
                          format("it writes {} of an entity that its query does not give it",
                                 program_.fieldName(instruction.target, instruction.detail)));
        const PlaceId value = read(scope, instruction.in[1], instruction.result);
        kernel_.places[*column].isWritten = true;
        assign(*column, instruction.result, value);
    }

    /// Nothing in the loop changes the heap. But on a path that no row takes, a Ref may lead nowhere.
    void fetch(Scope& scope, const Instruction& instruction) {
        const std::array<PlaceId, 3> in{read(scope, instruction.in[0], Type::Ref),
                                        read(scope, instruction.in[1], Type::U32)};
        if (hasBranched_ || !isUniform(in[0]) || !isUniform(in[1]))
            return define(scope, instruction,
                          {.kind = Step::Kind::Fetch, .op = Op::HeapLoad, .in = in, .detail = instruction.detail});
        copy(scope, instruction,
             addPlace({.kind = Place::Kind::Uniform,
                       .type = instruction.result,
                       .field = instruction.detail,
                       .op = Op::HeapLoad,
                       .in = in}));
    }

    void fold(Scope& scope, const Instruction& instruction) {
        std::optional<Fold> found = recognizeFold(program_, loop_, instruction);
        if (!found) {
            const std::string_view name = scope.function.registers[instruction.out.index].name;
            return refuse(
                scope.function, instruction.span,
                format("it assigns to {}, which outlives one entity's turn", name.empty() ? "a value" : quote(name)));
        }
        const Operand term = instruction.in[instruction.in[0] == instruction.out ? 1 : 0];
        const PlaceId value = found->op == Op::Move ? constant(found->type, 1) : read(scope, term, found->type);
        found->terms = addPlace({.kind = Place::Kind::Buffer, .type = found->type});
        assign(found->terms, found->type, value);
        kernel_.folds.push_back(*found);
        kernel_.canFail |= canTrap(found->op, found->type);
    }

    PlaceId current(std::uint32_t query, Op op, Type type, ComponentIndex component = 0, std::uint32_t field = 0) {
        std::vector<PlaceId>& values = kernel_.queries[query].values;
        for (const PlaceId id : values)
            if (const Place& known = kernel_.places[id];
                known.op == op && known.component == component && known.field == field)
                return id;
        return values.emplace_back(addPlace({.kind = Place::Kind::Current,
                                             .type = type,
                                             .component = component,
                                             .field = field,
                                             .op = op,
                                             .query = query}));
    }

    void openQuery(const Instruction& instruction) {
        kernel_.steps.push_back(
            {.kind = Step::Kind::Open, .detail = static_cast<std::uint32_t>(kernel_.queries.size())});
        kernel_.queries.push_back({.loop = instruction.target});
    }

    void advanceQuery(Scope& scope, const Instruction& instruction) {
        const auto query = static_cast<std::uint32_t>(kernel_.queries.size() - 1);
        kernel_.steps.push_back({.kind = Step::Kind::Next, .detail = query});
        jump(scope, instruction.target, {.kind = Step::Kind::Split, .in = {current(query, Op::QueryNext, Type::Bool)}});
        copy(scope, instruction, current(query, Op::Move, Type::Entity));
    }

    void callHost(Scope& scope, const Instruction& instruction) {
        const HostFunction& host = hostFunctions()[instruction.target];
        if (host.effect == Effect::Heap && !host.isOrderFree)
            return refuse(scope.function, instruction.span, "it changes, copies or compares a record or a list");
        if (!host.isOrderFree)
            return refuse(scope.function, instruction.span,
                          format("the order of its calls to {} matters", quote(host.name)));
        Step step{.kind = Step::Kind::Host, .op = Op::CallHost, .canTrap = true, .target = instruction.target};
        for (std::size_t i = 0; i < host.parameters.size(); i++)
            step.in.at(i) = read(scope, scope.function.arguments[instruction.detail + i],
                                 host.parameters[i].type.value_or(Type::F64));
        define(scope, instruction, step);
    }

    void call(Scope& scope, const Instruction& instruction) {
        const Function& callee = program_.functions[instruction.target];
        if (instruction.target == loop_.function || std::ranges::contains(calls_, instruction.target))
            return refuse(scope.function, instruction.span, format("{} is recursive", callee.name));
        Scope inner{.function = callee, .end = static_cast<std::uint32_t>(callee.code.size()), .isCall = true};
        for (std::uint32_t i = 0; i < callee.parameterCount; i++)
            inner.places[i] = read(scope, scope.function.arguments[instruction.detail + i], callee.registers[i].type);
        calls_.push_back(instruction.target);
        translate(inner);
        calls_.pop_back();
        lastResults_ = std::move(inner.results);
        if (instruction.out.isRegister()) copy(scope, instruction, lastResults_[0]);
    }

    void giveResult(Scope& scope, const Instruction& instruction, std::uint32_t part) {
        const PlaceId value = read(scope, instruction.in[0], instruction.type);
        const auto [entry, added] = scope.results.try_emplace(part, value);
        if (added && &instruction == &scope.function.code.back()) return;
        if (added) entry->second = addPlace({.type = instruction.type});
        assign(entry->second, instruction.type, value);
    }

    void leaveCall(Scope& scope, const Instruction& instruction) {
        const bool isLast = &instruction == &scope.function.code.back();
        if (instruction.type != Type::Void) giveResult(scope, instruction, 0);
        if (!isLast) jump(scope, scope.end, {.kind = Step::Kind::Leave});
    }

    const Program& program_;
    const QueryLoop& loop_;
    std::span<const std::uint32_t> firstWrites_;
    std::size_t& allowance_;
    std::size_t length_ = 0;
    bool hasBranched_ = false;
    Kernel kernel_;
    std::map<std::uint32_t, PlaceId> lastResults_;
    std::optional<Obstacle> obstacle_;
    std::map<std::pair<Type, Slot>, PlaceId> constants_;
    std::map<std::pair<ComponentIndex, std::uint32_t>, PlaceId> columns_;
    std::vector<std::pair<const Function*, const Instruction*>> foreignLoads_;
    std::vector<std::uint32_t> calls_;
};

/// By register: the first instruction that gives it a value. One that has a value before a loop outlives its turns.
std::vector<std::uint32_t> findFirstWrites(const Function& function) {
    std::vector<std::uint32_t> firstWrites(function.registers.size(), ~0U);
    for (auto at = static_cast<std::uint32_t>(function.code.size()); at-- > 0;)
        if (const Operand out = function.code[at].out; out.isRegister()) firstWrites[out.index] = at;
    std::fill_n(firstWrites.begin(), function.parameterCount, 0);
    return firstWrites;
}

} // namespace

std::vector<Vectorized> vectorize(const Program& program) {
    std::vector<Vectorized> results;
    results.reserve(program.loops.size());
    std::size_t allowance = kLongestProgram;
    std::map<std::uint32_t, std::vector<std::uint32_t>> firstWrites; // By function.
    for (const QueryLoop& loop : program.loops) {
        const auto [entry, added] = firstWrites.try_emplace(loop.function);
        if (added) entry->second = findFirstWrites(program.functions[loop.function]);
        results.push_back(Vectorizer(program, loop, entry->second, allowance).run());
    }
    return results;
}

} // namespace rondo::drift
