// Scalar native code against the reference evaluators, for every operation, type and place that an operand can be in.
#include "native/scalar/runner.hpp"

#include "game.hpp"
#include "run/lane.hpp"

#include <cmath>
#include <fstream>
#include <limits>

#include <pthread.h>

namespace rondo::drift {
namespace {

constexpr Type kTypes[] = {Type::Bool, Type::I8,  Type::I16, Type::I32, Type::I64, Type::U8,
                           Type::U16,  Type::U32, Type::U64, Type::F32, Type::F64};

std::vector<Slot> edgesOf(Type type) {
    if (type == Type::Bool) return {0, 1};
    return withNumberType(type, []<class T>(T) {
        using Range = std::numeric_limits<T>;
        std::vector<Slot> edges{toSlot(Range::lowest()), toSlot(Range::max())};
        if constexpr (std::is_floating_point_v<T>) {
            for (const double value : {0.0, -0.0, 0.5, -0.5, -0.3, 1.0, 2.5, -129.0, 3e9, -0x1p63, 0x1p63, 1e30})
                edges.push_back(toSlot(static_cast<T>(value)));
            edges.insert(edges.end(), {toSlot(Range::quiet_NaN()), toSlot(-Range::infinity())});
        } else {
            for (const int value : {0, 1, 2, 3, 7, 16, 100, -1, -2, -21, -32})
                edges.push_back(toSlot(static_cast<T>(value)));
            edges.push_back(toSlot(static_cast<T>(Range::max() / 2 + 1)));
        }
        return edges;
    });
}

/// Functions of one instruction each, whose operands are parameters or constants.
class Cases {
public:
    enum class Form : std::uint8_t { Plain, InPlace, InFrame, Branch };

    Cases() {
        files_.add("a.drs", "");
        program.functions.push_back({.file = *files_.read("a.drs"), .code = {{.op = Op::Return}}});
    }

    void addAll(Op op, Type type, Type result) {
        const Evaluator evaluate = evaluatorOf(op, type, result);
        if (!evaluate) return;
        Instruction base{.op = op, .type = type, .result = result, .out = named(3), .evaluate = evaluate};
        for (std::uint32_t i = 0; i < infoOf(op).operands; i++) base.in[i] = named(i);
        add(base, Form::Plain);
        add(base, Form::InFrame);
        if (result == type) add(base, Form::InPlace);
        if (result == Type::Bool) add(base, Form::Branch);
        for (std::uint32_t i = 0; i < infoOf(op).operands; i++) {
            for (const Slot value : edgesOf(type)) {
                Instruction withConstant = base;
                withConstant.in[i] = constant(value);
                add(withConstant, Form::Plain);
            }
        }
    }

    Program program;
    std::vector<Instruction> tested; ///< By function, after the first.

private:
    static Operand named(std::uint32_t index) { return {Operand::Kind::Register, index}; }

    Operand constant(Slot value) {
        program.constants.push_back(value);
        return {Operand::Kind::Constant, static_cast<std::uint32_t>(program.constants.size() - 1)};
    }

    void add(Instruction instruction, Form form) {
        if (form == Form::InPlace) instruction.out = named(0);
        tested.push_back(instruction);
        Function function{.file = program.functions[0].file, .parameterCount = 3};
        function.registers = {{instruction.type}, {instruction.type}, {instruction.type}, {instruction.result}};
        const Instruction call{.op = Op::Call};
        const auto give = [&](Operand value) {
            return Instruction{.op = Op::Return, .type = instruction.result, .in = {value}};
        };
        if (form == Form::InFrame) // What lasts through a call, and is used once, gets no register.
            function.code = {call, instruction, call, give(instruction.out)};
        else if (form == Form::Branch)
            function.code = {
                instruction, {.op = Op::JumpUnless, .in = {instruction.out}, .target = 3}, give(constant(1)), give({})};
        else
            function.code = {instruction, give(instruction.out)};
        program.functions.push_back(std::move(function));
    }

    SourceFiles files_;
};

Slot withOneNan(Type type, Slot value) {
    const bool isNan = type == Type::F32 ? std::isnan(fromSlot<float>(value))
                                         : type == Type::F64 && std::isnan(fromSlot<double>(value));
    return isNan ? ~Slot{} : value;
}

class NativeCode : public testing::Test {
    void SetUp() override {
        if (!canRunNativeCode()) GTEST_SKIP() << "this machine cannot run the native back end's code";
    }
};

TEST_F(NativeCode, EveryOperationGivesTheReferenceBitsAndTraps) {
    Cases cases;
    for (const Type type : kTypes) {
        for (Op op = Op::Move; op < Op::RandomUnit; op = static_cast<Op>(static_cast<int>(op) + 1)) {
            if (op >= Op::ToNearest && op <= Op::ToWrapped)
                for (const Type result : std::span(kTypes).subspan(1)) cases.addAll(op, type, result);
            else if (op != Op::Not || type == Type::Bool)
                cases.addAll(op, type, op >= Op::Not && op <= Op::LessEqual ? Type::Bool : type);
        }
    }
    cases.addAll(Op::CheckIndex, Type::U32, Type::U32);

    const Program& program = cases.program;
    const std::optional<scalar::Code> code = scalar::Code::generate(program);
    World world;
    Runtime runtime{program, world};
    Lane lane(runtime, runtime.heap, {}, {}, &code.value());
    lane.ecs.beginTick(UINT64_MAX);
    for (std::size_t index = 0; index < cases.tested.size(); index++) {
        const Instruction& tested = cases.tested[index];
        const std::vector<Slot> edges = edgesOf(tested.type);
        for (std::size_t combination = 0;; combination++) {
            std::size_t rest = combination;
            Slot in[3], wanted = 0, got = 0;
            for (std::size_t i = 0; i < 3; i++)
                in[i] = tested.in[i].isRegister() ? edges[std::exchange(rest, rest / edges.size()) % edges.size()]
                                                  : program.constants[tested.in[i].index];
            if (rest > 0) break;
            const Status status = lane.run(program.functions[index + 1], in, {&got, 1});
            const bool agrees =
                tested.evaluate(in[0], in[1], in[2], wanted)
                    ? status && withOneNan(tested.result, got) == withOneNan(tested.result, wanted)
                    : !status && status.error().message == describeTrap(tested.op, tested.type, in[0], in[1]).message;
            ASSERT_TRUE(agrees) << format("{}.{}.{} of {:x}, {:x}, {:x} gives {:x}, and not {:x}",
                                          infoOf(tested.op).name, nameOf(tested.type), nameOf(tested.result), in[0],
                                          in[1], in[2], got, wanted);
        }
    }
}

TEST_F(NativeCode, RecursionNeedsNoneOfTheThreadsStack) {
    Game game("fn down(n: u32) -> u32 { return down(n + 1) + n } system S { update { down(0) } }");
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    pthread_t thread{};
    const auto play = [](void* played) -> void* {
        const Status status = static_cast<Game*>(played)->tick();
        EXPECT_EQ(status ? "" : status.error().code, "drift.stack-limit");
        return nullptr;
    };
    ASSERT_EQ(pthread_create(&thread, &small, play, &game), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&small);
}

TEST_F(NativeCode, NoPageIsWritableAndExecutable) {
    Game game("component A { n: u32 } system S { update { for e in query<A>() { e.A.n += 1 } } }");
    game.run();
    std::ifstream maps("/proc/self/maps");
    int generated = 0;
    for (std::string line; std::getline(maps, line);) {
        EXPECT_FALSE(line.contains(" rwx")) << line;
        generated += line.contains(" r-xp 00000000 00:00 0") && !line.contains('[');
    }
    EXPECT_GT(generated, 0);
}

} // namespace
} // namespace rondo::drift
