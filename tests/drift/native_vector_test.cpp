// Every operation of native vector code, on every type, against the interpreter.
#include "game.hpp"
#include "ir/operations.hpp"
#include "native/vector/calls.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace rondo::drift {
namespace {

constexpr std::string_view kIntegers[] = {"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"};
constexpr std::string_view kFloats[] = {"f32", "f64"};

std::vector<Slot> edgesOf(std::string_view type) {
    return withNumberType(*typeNamed(type), []<class T>(T) {
        using Range = std::numeric_limits<T>;
        std::vector<T> edges{0, 1, 2, 7, 63, static_cast<T>(-1), static_cast<T>(-7), Range::lowest(), Range::max()};
        edges.insert(edges.end(), {static_cast<T>(Range::max() / 2 + 1), static_cast<T>(Range::max() / 7)});
        if constexpr (std::is_floating_point_v<T>) {
            for (const double value : {0.5, -0.5, -0.3, 2.5, -0.0, 300.7, -40000.9, 0x1p31, 5e9, -5e9, 1e19})
                edges.push_back(static_cast<T>(value));
            edges.insert(edges.end(), {Range::infinity(), -Range::infinity(), Range::quiet_NaN(), Range::denorm_min()});
        }
        std::vector<Slot> slots(edges.size());
        std::ranges::transform(edges, slots.begin(), toSlot<T>);
        return slots;
    });
}

/// Eleven rows that work out `expression` of `a` and `b`. It is in a branch, so that idle lanes hold values that trap.
class Trial {
public:
    Trial(const std::string& source, Backend backend) : game_({ProgramFile{"a.drs", source}}, {.backend = backend}) {
        EXPECT_TRUE(game_.systems) << game_.messages();
        id_ = game_.world.findComponent("V").value();
        for (Entity& entity : entities_) entity = game_.create({"V"});
    }

    /// Vector code that traps hands over to scalar code, so a false alarm shows only in the work.
    std::tuple<std::string, std::uint64_t, Slot> run(Slot a, Slot b, std::size_t turn) {
        const Entity entity = entities_[turn % entities_.size()];
        game_.world.set(entity, id_, 0, FieldValue(a));
        game_.world.set(entity, id_, 1, FieldValue(b));
        game_.world.set(entity, id_, 2, FieldValue(true));
        const Status status = game_.tick();
        game_.world.set(entity, id_, 2, FieldValue(false));
        const FieldValue out = game_.world.get(entity, id_, 3);
        const bool isNan = std::isnan(out.toNumber(game_.world.definition(id_).fields[3].type));
        return {status ? "" : status.error().message, game_.systems->workDone(), isNan ? 1 : out.as<Slot>()};
    }

private:
    Game game_;
    ComponentId id_{};
    std::array<Entity, 11> entities_;
};

void expectSameBits(std::string_view type, std::string_view result, const std::string& expression) {
    const std::string source = format(R"(
        import {{ abs, floor, ceil, round, sign, sqrt, sin, cos, tan, asin, acos, exp, log }} from "std/math"
        import {{ min, max, atan2, pow, clamp, lerp }} from "std/math"
        import {{ unit, range, index }} from "drift/random"
        component V {{ a: {0}, b: {0}, on: bool, out: {1} }}
        system S {{ update {{ for e in query<V>() {{
            let a = e.V.a
            let b = e.V.b
            if e.V.on {{ e.V.out = {2} }}
        }} }} }})",
                                      type, result, expression);
    Trial reference(source, Backend::Interpreter), native(source, Backend::Auto);
    const std::vector<Slot> edges = edgesOf(type);
    const bool isBinary = expression.ends_with(" b") || expression.contains(", b");
    std::size_t turn = 0;
    for (const Slot a : edges) {
        for (const Slot b : std::span(edges).first(isBinary ? edges.size() : 1)) {
            turn++;
            ASSERT_EQ(native.run(a, b, turn), reference.run(a, b, turn))
                << expression << " of " << type << " " << showValue(*typeNamed(type), a) << ", "
                << showValue(*typeNamed(type), b);
        }
    }
}

void expectSameComparisonsAndConversions(std::string_view type) {
    for (const char* op : {"==", "!=", "<", "<="}) expectSameBits(type, "bool", format("a {} b", op));
    for (const std::string_view to : kFloats) expectSameBits(type, to, format("{}.nearest(a)", to));
    for (const std::string_view to : kIntegers)
        for (const char* how : {"clamp", "wrap"}) expectSameBits(type, to, format("{}.{}(a)", to, how));
}

TEST(NativeVectors, IntegersGiveTheInterpretersBitsAndTraps) {
    for (const std::string_view type : kIntegers) {
        for (const char* op : {"+", "-", "*", "/", "%", "+%", "-%", "*%", "+|", "-|", "*|", "&", "|", "^", "<<", ">>"})
            expectSameBits(type, type, format("a {} b", op));
        for (const char* expression : {"~a", "a / 7", "a % 7", "a >> 3"}) expectSameBits(type, type, expression);
        if (type.starts_with('i')) expectSameBits(type, type, "-a");
        expectSameComparisonsAndConversions(type);
    }
    expectSameBits("u32", "f32", "random.unit(a)");
    expectSameBits("u32", "f32", "random.range(a, -3, f32.nearest(a))");
    expectSameBits("u32", "u32", "random.index(a, b)");
}

TEST(NativeVectors, FloatsGiveTheInterpretersBits) {
    for (const std::string_view type : kFloats) {
        for (const char* expression : {"a + b", "a - b", "a * b", "a / b", "a % b", "-a", "a / 4", "a - a / b",
                                       "math.clamp(a, b, 2)", "math.lerp(a, b, 0.3)"})
            expectSameBits(type, type, expression);
        for (const char* name :
             {"abs", "floor", "ceil", "round", "sign", "sqrt", "sin", "cos", "tan", "asin", "acos", "exp", "log"})
            expectSameBits(type, type, format("math.{}(a)", name));
        for (const char* name : {"min", "max", "atan2", "pow"})
            expectSameBits(type, type, format("math.{}(a, b)", name));
        expectSameComparisonsAndConversions(type);
    }
}

TEST(NativeVectors, EstimatedSinesRoundAsExactOnesDo) {
    if (!__builtin_cpu_supports("avx2")) GTEST_SKIP() << "this processor has no AVX2";
    for (const Op op : {Op::Sin, Op::Cos}) {
        const Evaluator exact = evaluatorOf(op, Type::F32, Type::F32);
        for (std::uint64_t first = 0; first < 1ULL << 32; first += 104'729) {
            avx::Lanes lanes{};
            for (std::size_t lane = 0; lane < avx::kLanes; lane++)
                storeSlot(lanes.operands[0].data(), lane, 4, first + lane);
            avx::elementaryFunction(op, Type::F32)(lanes);
            for (std::size_t lane = 0; lane < avx::kLanes; lane++) {
                Slot expected = 0;
                exact(first + lane, 0, 0, expected);
                const Slot given = loadSlot(lanes.operands[0].data(), lane, 4);
                if (given != expected && !(std::isnan(fromSlot<float>(given)) && std::isnan(fromSlot<float>(expected))))
                    FAIL() << infoOf(op).name << " of " << fromSlot<float>(first + lane);
            }
        }
    }
}

} // namespace
} // namespace rondo::drift
