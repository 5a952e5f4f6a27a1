// What programs compute. Each expression is run folded, one row at a time, and as vector code.
#include "game.hpp"

#include <rondo/core/libm.hpp>

#include <cmath>

namespace rondo::drift {
namespace {

constexpr std::string_view kImports = R"(
    import { abs, floor, ceil, round, sign, sqrt, sin, cos, tan, asin, acos, exp, log, atan2, pow, min, max, clamp,
             lerp, PI } from "std/math"
    import { unit, range, index } from "drift/random"
)";

/// The value of `expression` as text, or the code of its trap, where `a` and `b` are of `type`.
std::string evaluate(std::string_view type, std::string_view a, std::string_view b, std::string_view expression,
                     std::string_view result = {}) {
    std::string answers[3];
    for (int mode = 0; mode < 3; mode++) {
        Game game(mode == 2 ? Backend::Auto : Backend::RowByRow,
                  format("{0} component V {{ a: {1} = {2}, b: {1} = {3}, out: {4} }}\n"
                         "system S {{ update {{ for e in query<V>() {{ let a: {1} = {5}  let b: {1} = {6}  e.V.out = "
                         "{7} }} }} }}",
                         kImports, type, a, b, result.empty() ? type : result, mode == 0 ? a : "e.V.a",
                         mode == 0 ? b : "e.V.b", expression));
        if (!game.systems) return game.messages();
        Entity entity;
        for (int row = 0; row < 9; row++) entity = game.create({"V"});
        const Status status = game.tick();
        const ComponentId id = *game.world.findComponent("V");
        const FieldValue value = game.world.get(entity, id, 2);
        answers[mode] =
            !status ? status.error().code : visitFieldType(game.world.definition(id).fields[2].type, [&]<class T>(T) {
                if constexpr (std::is_arithmetic_v<T>)
                    return value.as<T>() != value.as<T>() ? "nan" : format("{}", +value.as<T>());
                else
                    return std::string();
            });
    }
    EXPECT_EQ(answers[0], answers[1]) << expression;
    EXPECT_EQ(answers[1], answers[2]) << expression;
    return answers[2];
}

/// What `f()` returns, as an f64, given these declarations.
double call(std::string_view declarations) {
    Game game(format("{}\n{}\ncomponent Out {{ value: f64 }}\n"
                     "system S {{ update {{ for e in query<Out>() {{ e.Out.value = f64.nearest(f()) }} }} }}",
                     kImports, declarations));
    const Entity entity = game.create({"Out"});
    game.run();
    return game.get(entity, "Out.value");
}

TEST(Integers, AreExactOrTrap) {
    EXPECT_EQ(evaluate("u8", "200", "55", "a + b"), "255");
    EXPECT_EQ(evaluate("u8", "200", "56", "a + b"), "drift.overflow");
    EXPECT_EQ(evaluate("u32", "4294967295", "1", "a + b"), "drift.overflow");
    EXPECT_EQ(evaluate("u32", "1", "2", "a - b"), "drift.overflow");
    EXPECT_EQ(evaluate("i32", "2147483647", "1", "a + b"), "drift.overflow");
    EXPECT_EQ(evaluate("i32", "-2147483648", "1", "a - b"), "drift.overflow");
    EXPECT_EQ(evaluate("i32", "-2147483648", "-1", "a - b"), "-2147483647");
    EXPECT_EQ(evaluate("i32", "-2147483648", "-1", "a / b"), "drift.overflow");
    EXPECT_EQ(evaluate("i32", "-2147483648", "-1", "a % b"), "0");
    EXPECT_EQ(evaluate("i16", "-32768", "0", "-a"), "drift.overflow");
    EXPECT_EQ(evaluate("i32", "-7", "2", "a / b * 10 + a % b"), "-31");
    EXPECT_EQ(evaluate("i32", "0", "0", "a / b"), "drift.divide-by-zero");
    EXPECT_EQ(evaluate("u64", "5", "0", "a % b"), "drift.divide-by-zero");
    EXPECT_EQ(evaluate("i64", "9007199254740993", "1000", "a * b"), "9007199254740993000");
    EXPECT_EQ(evaluate("u64", "18446744073709551615", "1", "a - b"), "18446744073709551614");
    EXPECT_EQ(evaluate("i32", "5", "0", "1 - a"), "-4");
}

TEST(Integers, WrapSaturateAndShift) {
    EXPECT_EQ(evaluate("u8", "200", "100", "a +% b"), "44");
    EXPECT_EQ(evaluate("u32", "4294967295", "4294967295", "a *% b"), "1");
    EXPECT_EQ(evaluate("i64", "-9223372036854775808", "1", "a -% b"), "9223372036854775807");
    EXPECT_EQ(evaluate("i8", "-100", "100", "a -| b"), "-128");
    EXPECT_EQ(evaluate("i8", "-100", "-100", "a *| b"), "127");
    EXPECT_EQ(evaluate("u16", "3", "4", "a -| b"), "0");
    EXPECT_EQ(evaluate("u8", "12", "10", "a & b | 1 ^ 3 << 4"), "57");
    EXPECT_EQ(evaluate("i32", "-16", "2", "~(a >> b)"), "3");
    EXPECT_EQ(evaluate("u32", "1", "32", "a << b"), "drift.shift");
}

TEST(Conversions, TruncateThenClampOrWrap) {
    EXPECT_EQ(evaluate("f32", "-3.9", "0", "i8.clamp(a)", "i8"), "-3");
    EXPECT_EQ(evaluate("f32", "300", "0", "u8.clamp(a)", "u8"), "255");
    EXPECT_EQ(evaluate("f32", "0", "0", "i32.clamp(a / b)", "i32"), "0");
    EXPECT_EQ(evaluate("f64", "1", "0", "i64.clamp(a / b)", "i64"), "9223372036854775807");
    EXPECT_EQ(evaluate("f64", "-1.5", "0", "u8.wrap(a)", "u8"), "255");
    EXPECT_EQ(evaluate("i32", "-1", "0", "u64.wrap(a)", "u64"), "18446744073709551615");
    EXPECT_EQ(evaluate("u32", "4294967295", "0", "f32.nearest(a)", "f32"), "4.2949673e+09");
    EXPECT_EQ(evaluate("f32", "0.1", "0", "f64.nearest(a)", "f64"), "0.10000000149011612");
}

TEST(Floats, AreTrueSinglePrecision) {
    EXPECT_EQ(evaluate("f32", "0.35", "0", "a < 0.35", "bool"), "0");
    EXPECT_EQ(evaluate("f32", "16777216", "1", "a + b"), "1.6777216e+07");
    EXPECT_EQ(evaluate("f64", "16777216", "1", "a + b"), "16777217");
    EXPECT_EQ(evaluate("f32", "4097", "16785408", "b - a * a"), "0"); // Fused, it would be -1.
    EXPECT_EQ(evaluate("f32", "-7.5", "2", "a % b"), "-1.5");
    EXPECT_EQ(evaluate("f32", "0", "0", "a / b != a / b", "bool"), "1");
    EXPECT_EQ(evaluate("f64", "1500ms", "2kJ", "a + b"), "2001.5");
    EXPECT_EQ(evaluate("f64", "180deg", "0", "a == math.PI", "bool"), "1");
    EXPECT_EQ(evaluate("f64", "1", "0", "a * dt"), "0.016666666666666666");
    EXPECT_EQ(evaluate("f64", "0", "0", "6 * dt"), "0.1");
}

TEST(Floats, RemainderIsExactAtAnyDistance) {
    Game game("component V { a: f64, b: f64, out: f64 } system S { update { for e in query<V>() { e.V.out = e.V.a % "
              "e.V.b } } }");
    Random random(3);
    const auto anyDouble = [&] {
        const double digits = random.next() + random.next() * 0x1p-32 - 0.5;
        return std::ldexp(digits, static_cast<int>(random.below(2080)) - 1060);
    };
    Numbers expected;
    for (int i = 0; i < 2000; i++) {
        const Entity entity = game.create({"V"});
        const double a = anyDouble(), b = anyDouble();
        game.set(entity, "V.a", a);
        game.set(entity, "V.b", b);
        expected.push_back(std::fmod(a, b));
    }
    game.run();
    EXPECT_EQ(game.all("V.out"), expected);
}

TEST(Library, Math) {
    EXPECT_EQ(evaluate("f32", "-2.5", "2.5", "math.round(a) * 10 + math.round(b)"), "-17");
    EXPECT_EQ(evaluate("f32", "0.49999997", "0", "math.round(a)"), "0");
    EXPECT_EQ(evaluate("f64", "-0.5", "0", "math.ceil(a)"), "-0");
    EXPECT_EQ(evaluate("f32", "-0.5", "0", "math.floor(a) + math.sign(a) + math.abs(a)"), "-1.5");
    EXPECT_EQ(evaluate("f32", "0", "1", "math.min(b, a / a)"), "nan");
    EXPECT_EQ(evaluate("f32", "0", "1", "math.max(a / a, b)"), "nan");
    EXPECT_EQ(evaluate("f64", "0", "-0", "math.min(a, b)"), "-0");
    EXPECT_EQ(evaluate("f32", "7", "5", "math.clamp(a, 0, b)"), "5");
    EXPECT_EQ(evaluate("f64", "0.25", "0", "math.lerp(2, 10, a)"), "4");
    EXPECT_EQ(evaluate("f64", "2", "0", "math.sqrt(a)"), "1.4142135623730951");
    EXPECT_EQ(evaluate("f32", "0.7", "0", "math.sin(a)"), format("{}", static_cast<float>(libm::sin(0.7F))));
    EXPECT_EQ(evaluate("f64", "0.5", "3", "math.cos(a) + math.tan(a) * math.asin(a) - math.acos(a) / math.exp(b)"),
              format("{}", libm::cos(0.5) + libm::tan(0.5) * libm::asin(0.5) - libm::acos(0.5) / libm::exp(3)));
    EXPECT_EQ(evaluate("f64", "0.5", "3", "math.atan2(a, b) + math.pow(a, b) * math.log(b)"),
              format("{}", libm::atan2(0.5, 3) + libm::pow(0.5, 3) * libm::log(3)));
}

TEST(Library, RandomIsMulberry32) {
    EXPECT_EQ(evaluate("u32", "0", "0", "random.unit(a)", "f32"),
              format("{}", static_cast<float>(1144304738 * 0x1p-32)));
    EXPECT_EQ(evaluate("u32", "1", "0", "random.range(a, -2, 6)", "f32"),
              format("{}", static_cast<float>(-2 + 2693262067 * 0x1p-29)));
    EXPECT_EQ(evaluate("u32", "42", "2147483648", "random.index(a, b)"), "1290860478");
    EXPECT_EQ(evaluate("u32", "42", "0", "random.index(a, b)"), "0");
}

TEST(Language, LogicShortCircuits) {
    EXPECT_EQ(evaluate("i32", "1", "0", "b != 0 && a / b > 0", "bool"), "0");
    EXPECT_EQ(evaluate("i32", "1", "0", "b == 0 || a / b > 0", "bool"), "1");
    EXPECT_EQ(evaluate("bool", "true", "false", "!a == b && a != b"), "1");
    EXPECT_EQ(evaluate("String", R"("a\"b\n")", R"("a\"\b\n")", "a == b && a != \"\"", "bool"), "1");
}

TEST(Language, ControlFlow) {
    EXPECT_EQ(call("fn f() -> u32 { var sum: u32 = 0  for i in 0..10 { if i == 2 { continue } if i > 5 { break } sum "
                   "+= i } return sum }"),
              13);
    EXPECT_EQ(
        call("fn f() -> i32 { var n: i32 = 3  var sum: i32 = 0  for i in -2..n { n += 1  sum += i * i } return sum }"),
        10);
    EXPECT_EQ(call("fn f() -> f32 { var x = 1  while true { x *= 3  if x > 50 { return x } } return 0 }"), 81);
    EXPECT_EQ(call("fn g(x: f32) -> f32 { if x < 0 { return 1 } else if x < 5 { return 2 } else { return 3 } }\n"
                   "fn f() -> f32 { return g(-1) * 100 + g(2) * 10 + g(9) }"),
              123);
}

TEST(Language, BindingsAndFunctions) {
    EXPECT_EQ(call("fn f() -> f32 { var a = 1  let b = a  a = 5  if true { let a = 7 } return a * 10 + b }"), 51);
    EXPECT_EQ(call("fn g(x: mut f32) -> f32 { x += 1  return x } fn f() -> f32 { var x = 1  return g(x) * 10 + x }"),
              21);
    EXPECT_EQ(call("let A = B * 2  let B = 4  let ON = A > B && !false  fn f() -> f32 { if ON { return A } return 0 }"),
              8);
    EXPECT_EQ(call("fn f() -> f32 { let state = 1  let update = 2  let dt = state\n + update  return dt }"), 3);
    EXPECT_EQ(call("fn f() -> u32 { return depth(5000) } fn depth(n: u32) -> u32 { if n == 0 { return 0 } return 1 + "
                   "depth(n - 1) }"),
              5000);
}

} // namespace
} // namespace rondo::drift
