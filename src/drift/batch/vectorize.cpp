// Decides whether the rows of a query loop are independent, while turning its IR into steps.
#include "batch/kernel.hpp"
#include "host/table.hpp"

#include <map>
#include <utility>

namespace rondo::drift {
namespace {

/// How many instructions may be taken in, calls included: by one loop, and by a whole program.
constexpr std::size_t kLongestLoop = 1500, kLongestProgram = 100'000;
constexpr std::size_t kDeepestInlining = 32;

class Vectorizer {
public:
    Vectorizer(const Program& program, const QueryLoop& loop, std::size_t& allowance)
        : program_(program), loop_(loop), allowance_(allowance) {}

    Vectorized run() {
        const Function& function = program_.functions[loop_.function];
        const Operand binding = function.code[loop_.begin + 1].out;
        Scope scope{.function = function, .begin = loop_.begin + 2, .end = loop_.end - 1, .firstOwn = binding.index};
        self_ = scope.places[binding.index] = addPlace({.type = Type::Entity});
        kernel_.steps.push_back({.kind = Step::Kind::Handles, .result = Type::Entity, .out = self_});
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
        std::uint32_t firstOwn = 0; ///< Registers before this belong to the code around the loop.
        bool isCall = false;
        std::optional<PlaceId> result;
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

    PlaceId read(Scope& scope, Operand operand, Type type) {
        const Place outer{.kind = Place::Kind::Uniform, .type = type, .source = operand};
        const auto known = [&](auto& places, auto key) {
            const auto [entry, added] = places.try_emplace(key);
            return added ? entry->second = addPlace(outer) : entry->second;
        };
        return operand.isRegister() ? known(scope.places, operand.index)
                                    : known(constants_, std::pair(type, program_.constants[operand.index]));
    }

    /// Adds `step`, with its result going to the instruction's register.
    void define(Scope& scope, const Instruction& instruction, Step step) {
        const auto [entry, added] = scope.places.try_emplace(instruction.out.index);
        if (added) entry->second = addPlace({.type = instruction.result});
        step.result = instruction.result;
        step.out = entry->second;
        step.merges = !added;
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
            kernel_.steps.push_back({.type = type, .result = type, .out = scope.places[index], .in = {argument}});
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
        if (instruction.out.isRegister() && instruction.out.index < scope.firstOwn)
            return refuseHere(format("it assigns to {}, which outlives one entity's turn",
                                     quote(scope.function.registers[instruction.out.index].name)));
        switch (instruction.op) {
        case Op::Load: return load(scope, instruction);
        case Op::Store: return store(scope, instruction);
        case Op::Call: return call(scope, instruction);
        case Op::CallHost: return callHost(scope, instruction);
        case Op::Allocate:
        case Op::HeapLoad:
        case Op::HeapStore: return refuseHere("it uses a record or a list");
        case Op::SetResult:
        case Op::GetResult: return refuseHere("it calls a function that returns a variant with a payload");
        case Op::QueryBegin: return refuseHere("it holds another query");
        case Op::Return: return scope.isCall ? leaveCall(scope, instruction) : refuseHere("'return' ends it early");
        case Op::Jump:
            if (instruction.target > scope.end) return refuseHere("'break' ends it early");
            return jump(scope, instruction.target, {.kind = Step::Kind::Leave});
        case Op::JumpUnless:
            return jump(scope, instruction.target,
                        {.kind = Step::Kind::Split, .in = {read(scope, instruction.in[0], Type::Bool)}});
        case Op::Repeat:
            return kernel_.steps.push_back({.kind = Step::Kind::Repeat,
                                            .target = scope.firstSteps[instruction.target - scope.begin],
                                            .function = &scope.function,
                                            .span = instruction.span});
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

    [[nodiscard]] bool mayTrap(const Instruction& instruction) const {
        const Op op = instruction.op;
        if (!canTrap(op, instruction.type)) return false;
        if (instruction.in[1].isRegister() || op == Op::Add || op == Op::Subtract || op == Op::Multiply ||
            op == Op::Negate || op == Op::CheckIndex)
            return true;
        // A division or shift that works on the least value of its type works on all.
        const Slot least = isSigned(instruction.type) ? Slot{1} << (8 * sizeOf(instruction.type) - 1) : 0;
        Slot ignored = 0;
        return !instruction.evaluate(least, program_.constants[instruction.in[1].index], 0, ignored);
    }

    void compute(Scope& scope, const Instruction& instruction) {
        Step step{.op = instruction.op, .type = instruction.type};
        for (std::size_t i = 0; i < infoOf(step.op).operands; i++)
            step.in[i] = read(scope, instruction.in[i], operandType(step.op, step.type, i));
        if (step.op == Op::Move) return copy(scope, instruction, step.in[0]);
        step.canTrap = mayTrap(instruction);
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
        if (isOnlyWrite(scope, instruction) && (source == self_ || isUniform(source)))
            scope.places[instruction.out.index] = source;
        else
            define(scope, instruction, {.type = instruction.result, .in = {source}});
    }

    /// The column, if the instruction names a field of the loop's own entity that its query vouches for.
    std::optional<PlaceId> ownColumn(Scope& scope, const Instruction& access) {
        if (read(scope, access.in[0], access.type) != self_ || !std::ranges::contains(loop_.with, access.target))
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
        kernel_.steps.push_back({.type = instruction.result,
                                 .result = kernel_.places[*column].type,
                                 .merges = true,
                                 .out = *column,
                                 .in = {value}});
    }

    void callHost(Scope& scope, const Instruction& instruction) {
        const HostFunction& host = hostFunctions()[instruction.target];
        if (host.effect == Effect::Heap) return refuse(scope.function, instruction.span, "it uses a record or a list");
        if (!host.isOrderFree)
            return refuse(scope.function, instruction.span,
                          format("the order of its calls to {} matters", quote(host.name)));
        Step step{.kind = Step::Kind::Host, .op = Op::CallHost, .canTrap = true, .target = instruction.target};
        for (std::size_t i = 0; i < host.parameters.size(); i++)
            step.in.at(i) = read(scope, scope.function.arguments[instruction.detail + i], *host.parameters[i].type);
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
        if (inner.result) copy(scope, instruction, *inner.result);
    }

    void leaveCall(Scope& scope, const Instruction& instruction) {
        const bool isLast = &instruction == &scope.function.code.back();
        if (const Type type = instruction.type; type != Type::Void) {
            const PlaceId value = read(scope, instruction.in[0], type);
            if (isLast && !scope.result) {
                scope.result = value;
                return;
            }
            if (!scope.result) scope.result = addPlace({.type = type});
            kernel_.steps.push_back(
                {.type = type, .result = type, .merges = true, .out = *scope.result, .in = {value}});
        }
        if (!isLast) jump(scope, scope.end, {.kind = Step::Kind::Leave});
    }

    const Program& program_;
    const QueryLoop& loop_;
    std::size_t& allowance_;
    std::size_t length_ = 0;
    bool hasBranched_ = false;
    Kernel kernel_;
    PlaceId self_ = 0;
    std::optional<Obstacle> obstacle_;
    std::map<std::pair<Type, Slot>, PlaceId> constants_;
    std::map<std::pair<ComponentIndex, std::uint32_t>, PlaceId> columns_;
    std::vector<std::pair<const Function*, const Instruction*>> foreignLoads_;
    std::vector<std::uint32_t> calls_;
};

} // namespace

std::vector<Vectorized> vectorize(const Program& program) {
    std::vector<Vectorized> results;
    results.reserve(program.loops.size());
    std::size_t allowance = kLongestProgram;
    for (const QueryLoop& loop : program.loops) results.push_back(Vectorizer(program, loop, allowance).run());
    return results;
}

} // namespace rondo::drift
