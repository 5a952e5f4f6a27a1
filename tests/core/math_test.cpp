#include "support/testing.hpp"

#include <rondo/core/color.hpp>
#include <rondo/core/libm.hpp>
#include <rondo/core/loop.hpp>
#include <rondo/core/math.hpp>
#include <rondo/core/state.hpp>

#include <cmath>

namespace rondo {
namespace {

void expectNear(Vec3 actual, Vec3 expected) {
    EXPECT_LT(length(actual - expected), 1e-9) << actual.x << " " << actual.y << " " << actual.z;
}

TEST(Math, EulerAnglesTurnAboutXThenYThenZ) {
    expectNear(Quat::fromEulerDegrees({0, 90, 0}) * kForward, {-1, 0, 0});
    expectNear(Quat::fromEulerDegrees({90, 90, 0}) * kUp, {1, 0, 0});
    expectNear(Quat::fromEulerDegrees({10, -50, 170}).toEulerDegrees(), {10, -50, 170});
    expectNear(Quat::fromEulerDegrees({20, 90, 0}).toEulerDegrees(), {20, 90, 0});
}

TEST(Math, LooksAlongAnyDirection) {
    for (const Vec3 direction : {kUp, -kUp, kForward, -kForward, kRight, Vec3{1, -2, 3}, Vec3{-1, 9, 3}}) {
        const Quat rotation = Quat::lookingAlong(direction);
        expectNear(rotation * kForward, normalized(direction));
        EXPECT_NEAR((rotation * kRight).y, 0, 1e-12);
    }
}

TEST(Math, AMatrixAgreesWithItsTransformAndInverse) {
    const Transform transform{{1, 2, 3}, Quat::fromEulerDegrees({10, 20, 30}), {2, 3, -4}};
    const Vec3 point{5, -6, 7};
    const Vec3 moved = transform.matrix().point(point);
    expectNear(moved, transform.position + transform.rotation * (point * transform.scale));
    expectNear(inverse(transform.matrix()).point(moved), point);
}

TEST(Math, InterpolationTakesTheShorterArc) {
    const Quat half = nlerp(Quat::fromEulerDegrees({0, 170, 0}), Quat::fromEulerDegrees({0, -170, 0}), 0.5);
    expectNear(half * kForward, -kForward);
}

TEST(Libm, ExactAnswersAreExact) {
    EXPECT_EQ(libm::pow(10, 15), 1e15);
    EXPECT_EQ(libm::pow(-3, 3), -27);
    EXPECT_EQ(libm::pow(2, -1074), 0x1p-1074);
    EXPECT_EQ(libm::log2(1024), 10);
    EXPECT_EQ(libm::log10(1000), 3);
    EXPECT_EQ(libm::cbrt(27), 3);
    EXPECT_EQ(libm::hypot(3, 4), 5);
    EXPECT_EQ(libm::cos(0), 1);
}

TEST(Libm, StaysCloseToTheSystemAndKeepsItsBits) {
    using Function = double (*)(double);
    const std::pair<Function, Function> pairs[] = {
        {libm::sin, std::sin},     {libm::cos, std::cos},     {libm::tan, std::tan},     {libm::asin, std::asin},
        {libm::acos, std::acos},   {libm::atan, std::atan},   {libm::sinh, std::sinh},   {libm::cosh, std::cosh},
        {libm::tanh, std::tanh},   {libm::asinh, std::asinh}, {libm::atanh, std::atanh}, {libm::exp, std::exp},
        {libm::expm1, std::expm1}, {libm::log, std::log},     {libm::log1p, std::log1p}, {libm::cbrt, std::cbrt}};
    Hasher hasher;
    for (const auto& [ours, system] : pairs) {
        for (int i = 1; i < 1000; i++) {
            EXPECT_DOUBLE_EQ(ours(i / 1000.0), system(i / 1000.0));
            hasher.number(ours(i / 1000.0));
        }
    }
    EXPECT_EQ(hasher.digest(), 9537230153538733889U) << "a change here changes every game's fingerprints";
}

TEST(Hash, EqualNumbersHashAlike) {
    const auto digest = [](auto visit) {
        Hasher hasher;
        HashingVisitor visitor(hasher);
        visit(visitor);
        return hasher.digest();
    };
    const auto ofNumber = [&](double value) { return digest([&](Visitor& v) { v.number("n", value); }); };
    EXPECT_EQ(ofNumber(0.0), ofNumber(-0.0));
    EXPECT_EQ(ofNumber(std::nan("1")), ofNumber(-std::nan("2")));
    EXPECT_EQ(ofNumber(-3), digest([](Visitor& v) { v.integer("n", -3); }));
    EXPECT_NE(ofNumber(3), ofNumber(3.0000001));
    EXPECT_NE(ofNumber(3), digest([](Visitor& v) { v.number("m", 3); }));
}

TEST(Color, ParsesHex) {
    EXPECT_EQ(Color::parse("#FF8000"), Color::hex(0xff8000));
    EXPECT_EQ(Color::parse("#f80"), Color::hex(0xff8800));
    EXPECT_EQ(Color::parse("#ffffff00"), (Color{1, 1, 1, 0}));
    for (const char* bad : {"", "#", "ff8000", "#ff80", "#gg0000", "#-f8000"}) EXPECT_FALSE(Color::parse(bad)) << bad;
}

TEST(FixedStep, RunsTheSameTicksAtAnyDisplayRate) {
    for (const int framesPerSecond : {24, 60, 144}) {
        FixedStep step(60);
        int ticks = 0;
        for (int frame = 0; frame < 10 * framesPerSecond; frame++) {
            ticks += step.advance(1.0 / framesPerSecond);
            ASSERT_TRUE(step.alpha() >= 0 && step.alpha() < 1);
        }
        EXPECT_NEAR(ticks + step.alpha(), 600, 1e-6);
    }
}

TEST(FixedStep, ClampsALongFrameAndIgnoresABackwardOne) {
    FixedStep step(60);
    EXPECT_EQ(step.advance(30), 15);
    EXPECT_EQ(step.advance(-1), 0);
    EXPECT_EQ(step.advance(0.125), 7);
    EXPECT_EQ(step.alpha(), 0.5);
}

} // namespace
} // namespace rondo
