#include "sandbox.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>

namespace rondo::js {
namespace {

JSValue callBack(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    Value result;
    return Runtime::of(context).call(arguments[0], JS_UNDEFINED, {}, &result) == Outcome::Ok ? result.release()
                                                                                             : JS_EXCEPTION;
}

TEST(Runtime, RewindsClosuresCollectionsGeneratorsAsyncFunctionsAndPrivateFields) {
    Sandbox box;
    ASSERT_OK(box.load(R"(
        const counter = (n => () => ++n)(0), map = new Map(), weak = new WeakMap([[map, 0]]);
        const squares = (function* () { for (let i = 1; ; i++) yield i * i; })();
        const secret = new (class { #n = 0; next() { return this.#n += 10; } })();
        let wake, woken = 0;
        (async () => { for (let sum = 0; ; woken = sum += 100) await new Promise(resolve => wake = resolve); })();
        globalThis.step = () => {
            wake();
            weak.set(map, weak.get(map) + 1);
            return [counter(), map.set({}, 1).size, weak.get(map), squares.next().value, secret.next(), woken];
        };)"));
    const auto step = [&] {
        box.runtime.beginTick();
        const std::string values = box.eval("step()");
        EXPECT_EQ(box.runtime.runJobs(), Outcome::Ok);
        return std::pair(values, box.runtime.workDone());
    };
    step();
    const Snapshot snapshot(box);
    const auto second = step(), third = step();
    EXPECT_EQ(third.first, "3,3,3,9,30,200");
    snapshot.restoreInto(box);
    EXPECT_EQ(step(), second);
    EXPECT_EQ(step(), third);
}

TEST(Runtime, RewindsPendingJobsAndRejections) {
    Sandbox box;
    box.eval("Promise.resolve().then(() => console.log('job')); Promise.reject(new Error('late'))");
    const Snapshot snapshot(box);
    for (int round = 0; round < 2; round++) {
        ASSERT_EQ(box.runtime.runJobs(), Outcome::Threw);
        EXPECT_EQ(box.runtime.takeError().code, "js.unhandled-rejection");
        EXPECT_EQ(box.runtime.runJobs(), Outcome::Ok);
        snapshot.restoreInto(box);
    }
    EXPECT_EQ(box.logged, "job\njob");
}

TEST(Runtime, SeveralCoexistAndCanCallOneAnother) {
    static Sandbox* other = nullptr;
    Sandbox first, second;
    other = &second;
    first.now = 1;
    second.now = 2;
    first.bind("ask", [](JSContext* context, JSValueConst, int, JSValueConst*) {
        return newString(context, other->eval("typeof ask + Date.now()"));
    });
    EXPECT_EQ(first.eval("[Date.now(), ask(), Date.now()]"), "1,undefined2,1");
}

TEST(Runtime, AnExceptionPassesThroughABindingToItsCaller) {
    Sandbox box;
    box.bind("callBack", callBack);
    EXPECT_EQ(box.eval("callBack(() => callBack(() => 7))"), "7");
    EXPECT_EQ(box.eval("try { callBack(() => callBack(() => { throw 'inner'; })); } catch (e) { e }"), "inner");
}

TEST(Runtime, ConstructsAndCallsWithArguments) {
    Sandbox box;
    const Value type = *box.runtime.evaluate("(class { constructor(n) { this.n = n; } })");
    const Value method = *box.runtime.evaluate("(function (k) { return this.n * k; })");
    const JSValue six = JS_NewInt32(box.runtime.context(), 6);
    Value instance, product;
    ASSERT_EQ(box.runtime.construct(type.get(), {&six, 1}, &instance), Outcome::Ok);
    ASSERT_EQ(box.runtime.call(method.get(), instance.get(), {&six, 1}, &product), Outcome::Ok);
    EXPECT_EQ(JS_VALUE_GET_INT(product.get()), 36);
    EXPECT_EQ(box.runtime.call(type.get(), JS_UNDEFINED), Outcome::Threw);
}

TEST(Runtime, ASteadyTickCallsNoOperatorNew) {
    Sandbox box;
    ASSERT_OK(
        box.load("globalThis.update = () => { for (let i = 0; i < 9000; i++) [{ x: Math.sin(i) }, 'a' + i].indexOf(i); "
                 "(async () => { await 0; })(); };"));
    const JSValue update = box.runtime.evaluate("update")->release();
    Snapshot snapshot(box);
    const std::size_t before = test::allocationCount();
    box.runtime.beginTick();
    EXPECT_EQ(box.runtime.call(update, JS_UNDEFINED), Outcome::Ok);
    EXPECT_EQ(box.runtime.runJobs(), Outcome::Ok);
    snapshot.restoreInto(box);
    EXPECT_EQ(test::allocationCount(), before);
}

TEST(Runtime, TheBaseHeapIsSmall) {
    const Sandbox box;
    EXPECT_LT(Snapshot(box).size(), 150'000U);
}

TEST(Determinism, TimeAndChanceComeFromTheHost) {
    Sandbox box;
    box.now = 90'000.5;
    EXPECT_EQ(box.eval("[Date.now(), performance.now(), Math.random(), Math.random()]"), "90000,90000.5,0,0.25");
    EXPECT_EQ(box.eval("Date()"), "Thu Jan 01 1970 00:01:30 GMT+0000");
    EXPECT_EQ(box.eval("new Date(2020, 6, 1).toISOString()"), "2020-07-01T00:00:00.000Z");
}

TEST(Determinism, NothingExposesCollectionThreadsOrTheSystem) {
    EXPECT_EQ(Sandbox().eval("['WeakRef', 'FinalizationRegistry', 'SharedArrayBuffer', 'Atomics', 'std', 'os', 'print']"
                             ".filter(name => name in globalThis)"),
              "");
    EXPECT_EQ(outcomeOf("import * as os from 'os';"), "js.import main.mjs:1:21");
}

TEST(Determinism, MathIsPinned) {
    Sandbox box;
    EXPECT_EQ(box.eval(R"(
        const number = new Float64Array(1), halves = new Int32Array(number.buffer);
        let hash = 0;
        const mix = x => { number[0] = x || 0; hash = Math.imul(hash ^ halves[0], 16777619) + halves[1] | 0; };
        const names = 'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot';
        for (let x = 0.001; x < 8; x += 0.00371) {
            for (const name of names.split(' ')) mix(Math[name](x, 1.7));
            mix(x ** 2.3);
        }
        hash)"),
              "-317623360");
    EXPECT_EQ(box.eval("Math.tan(0.7)"), format("{}", libm::tan(0.7)));
    EXPECT_EQ(box.eval("[2 ** 10, 10 ** 15, 2 ** -2, (-2) ** 3, 9 ** 0.5, 1 ** Infinity, Math.hypot(3, 4), "
                       "Math.cbrt(27), Math.log2(8), Math.log10(1000)]"),
              "1024,1000000000000000,0.25,-8,3,NaN,5,3,3,3");
}

TEST(Determinism, HoldsOnAnotherProcessorAndInAnotherTimeZone) {
    const test::ProcessResult run = test::runProcess(
        {test::programPath("js_tests"), "--gtest_filter=Determinism.MathIsPinned:Determinism.TimeAndChance*"},
        {.environment = {"GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2", "TZ=XYZ-9"}});
    EXPECT_EQ(run.status, 0) << run.out;
    EXPECT_TRUE(run.out.contains("2 tests"));
}

TEST(Errors, AThrowIsPlacedInTheGamesCodeWithItsCallers) {
    Sandbox box;
    const Status status =
        box.load("import { check } from 'rondo';\nfunction inner() {\n  check(false);\n}\n[1].forEach(inner);");
    ASSERT_EQ(test::outcome(status), "js.exception main.mjs:3:8");
    EXPECT_EQ(status.error().message, "RangeError: not ok");
    EXPECT_EQ(status.error().severity, Severity::Error);
    EXPECT_EQ(status.error().trace, std::vector<std::string>{"<anonymous> (main.mjs:5:12)"});
    EXPECT_EQ(box.runtime.runJobs(), Outcome::Ok) << "it is reported once";
}

TEST(Errors, AnyThrownValueIsShownAndPlaced) {
    EXPECT_EQ(outcomeOf("Math.abs(1);\n  throw 'text';"), "js.exception main.mjs:2:3");
    EXPECT_EQ(outcomeOf("try { throw 1; } catch {}\nif (true) throw{ a: 1 }"), "js.exception main.mjs:2:11");
    EXPECT_EQ(outcomeOf("\nthrow undefined"), "js.exception main.mjs:2:1");
    EXPECT_TRUE(logOf("throw { code: 7, get a() { for (;;); } }").contains("{ code: 7, a: [Getter] }"));
    EXPECT_TRUE(logOf("class Jam extends Error {}\nthrow new Jam('stuck');").contains("Jam: stuck"));
    EXPECT_LT(logOf("throw new Error('é'.repeat(1e6))").size(), 3000U);
}

TEST(Errors, ColumnsCountCharactersOfTheFileAsWritten) {
    EXPECT_EQ(outcomeOf("let s = 'é😀'; for (;;) null.x;"), "js.exception main.mjs:1:28");
    EXPECT_EQ(outcomeOf("class A { #a; m() { this.#a; this.#a = ; } }"), "js.syntax main.mjs:1:40");
    EXPECT_EQ(outcomeOf("class A { m() { this.#undeclared; } }"), "js.syntax main.mjs:1:22");
    EXPECT_EQ(outcomeOf("let a;\nexport { a, b };"), "js.syntax main.mjs:2:13");
    EXPECT_EQ(outcomeOf("\nJSON.parse('{');"), "js.exception main.mjs:2:11");
    EXPECT_EQ(outcomeOf("\n\neval('(');"), "js.exception main.mjs:3:5");
}

TEST(Errors, AFileNameMayHoldAnyPunctuation) {
    Sandbox box;
    box.files.add("a (1)/b:2 (c).mjs", "\nnull.x;");
    EXPECT_EQ(test::outcome(box.load("import './a (1)/b:2 (c).mjs';")), "js.exception a (1)/b:2 (c).mjs:2:5");
}

TEST(Errors, ARejectionCountsOnlyIfNothingHandlesIt) {
    EXPECT_EQ(outcomeOf("async function f() {\n await 0;\n null.x; }\nf();"), "js.unhandled-rejection main.mjs:3:6");
    EXPECT_EQ(outcomeOf("async function f() {\n throw 'x'; }\nf().then(() => {});"),
              "js.unhandled-rejection main.mjs:2:2");
    EXPECT_EQ(outcomeOf("\nPromise.reject(5).then(x => x);"), "js.unhandled-rejection main.mjs:2:15");
    EXPECT_EQ(outcomeOf("const p = Promise.reject(1); Promise.resolve().then(() => p.catch(() => {}));"), "ok");
    EXPECT_EQ(outcomeOf("const e = 1;\nPromise.reject(e); Promise.reject(e).catch(() => {});"),
              "js.unhandled-rejection main.mjs:2:15");
}

TEST(Errors, ABindingCanAskWhereItWasCalled) {
    Sandbox box;
    box.bind("here", [](JSContext* context, JSValueConst, int, JSValueConst*) {
        return JS_NewUint32(context, Runtime::of(context).currentLocation().line);
    });
    ASSERT_OK(box.load("\n\nconsole.log(here());"));
    EXPECT_EQ(box.logged, "3");
}

} // namespace
} // namespace rondo::js
