#include "sandbox.hpp"

#include <rondo/core/text.hpp>

namespace rondo::js {
namespace {

constexpr Limits kTight{.work = 300'000, .heapBytes = 64 << 20};
constexpr Limits kSmallHeap{.heapBytes = 2 << 20};

constexpr bool kIsWeb = sizeof(void*) == 4;

/// Runs `code` on line 2, after a call that must not get the blame and inside handlers that must not run.
void expectStopped(const Limits& limits, std::string_view code, std::string_view limit) {
    SCOPED_TRACE(code);
    Sandbox box(limits);
    box.files.add("main.mjs", format("Math.abs(1);\ntry {{ {} }}\ncatch {{ console.log('caught'); }}", code));
    const Snapshot before(box);
    std::vector<std::uint64_t> work;
    for (int run = 0; run < 2; run++) {
        const Result<Value> result = box.runtime.importModule("main.mjs");
        ASSERT_FALSE(result);
        EXPECT_EQ(result.error().code, limit);
        EXPECT_EQ(result.error().severity, Severity::Limit);
        // The web's QuickJS loses the place of this one when it is at a module's top level.
        if (!kIsWeb || !code.contains("findLast")) {
            EXPECT_EQ(result.error().where.line, 2U);
        }
        work.push_back(box.runtime.workDone());
        before.restoreInto(box);
    }
    // How much of a browser's stack a call takes changes as the browser optimises.
    if (!kIsWeb || limit != "js.stack-limit") {
        EXPECT_EQ(work[0], work[1]);
    }
    EXPECT_EQ(box.logged, "");
    EXPECT_EQ(box.eval("[1, 2].map(x => x * 2)"), "2,4");
}

TEST(Limits, EndlessLoopsRunOutOfWork) {
    for (const char* code : {
             "while (true) {}",
             "for (;;);",
             "do {} while (1)",
             "outer: for (let i = 0; i < 1; ) continue outer;",
             "for (;;) try { for (;;); } catch {} finally { continue; }",
             "for (;;) (async () => { for (;;); })();",
             "(async () => { for (;;); })(); console.log('after');",
             "new Promise(() => { while (true) {} }); console.log('after');",
             "(function again() { Promise.resolve().then(again); })();",
             "(async () => { for (;;) await 0; })();",
             "for (const x of function* () { for (;;) yield; }());",
             "for (;;) try { null.x; } catch {}",
             "for (;;) try { throw 1; } catch {}",
             "for (;;) Promise.reject(1);",
             "for (;;) import('./missing.mjs');",
             "for (;;) eval('1 + 1');",
             "for (const list = new Array(999).fill(0.123); ; ) list.join();",
             "/(a+)+$/.test('a'.repeat(50) + 'b');",
         })
        expectStopped(kTight, code, "js.work-limit");
}

TEST(Limits, NoArrayMethodLoopsForFreeOverHoles) {
    for (const char* call :
         {"join('')", "sort()",      "indexOf(1)", "lastIndexOf(1)",   "includes(1)",  "forEach(f)",
          "map(f)",   "filter(f)",   "every(f)",   "some(f)",          "reduce(f, 0)", "reduceRight(f, 0)",
          "find(f)",  "findLast(f)", "flat()",     "flatMap(f)",       "slice()",      "splice(0, 1)",
          "shift()",  "unshift(0)",  "reverse()",  "copyWithin(0, 1)", "fill(0)",      "toLocaleString()"})
        for (const char* huge : {"new Array(2 ** 32 - 2)", "Object.setPrototypeOf({ length: 2 ** 32 - 2 }, [])"})
            expectStopped(kTight, format("const f = () => false; {}.{};", huge, call), "js.work-limit");
    for (const char* code : {
             "[].concat(new Array(2 ** 32 - 1));",
             "[1].flatMap(() => new Array(2 ** 32 - 1));",
             "[].indexOf.call(new Proxy({ length: 2 ** 52 }, {}), 1);",
             "let reads = 0; [].join.call({ get length() { return reads++ ? 0 : 2 ** 52; } }, '');",
             "JSON.stringify({}, new Array(2 ** 32 - 1));",
             "JSON.stringify(new Array(2 ** 32 - 1));",
             "[...new Array(2 ** 32 - 1)];",
         })
        expectStopped(kTight, code, "js.work-limit");
}

TEST(Limits, CostlyBuiltinsAreChargedBySize) {
    for (const char* step : {"text.indexOf('b')",       "text.includes('ab')", "text.replaceAll('a', '')",
                             "text.split('b')",         "text === twin",       "/b/.test(text)",
                             "text.toUpperCase()",      "'x'.repeat(9000)",    "list.fill(1)",
                             "list.includes(-1)",       "list.reverse()",      "list.sort()",
                             "list.push(list.shift())", "list.join()",         "JSON.stringify(list)",
                             "bytes.fill(1)",           "bytes.sort()",        "new Float32Array(bytes)",
                             "new ArrayBuffer(9000)",   "big * big",           "big.toString()",
                             "BigInt(digits)"}) {
        SCOPED_TRACE(step);
        Sandbox box({.work = 200'000});
        box.eval("var text = 'a'.repeat(30000), twin = 'a'.repeat(30000), list = new Array(9000).fill(0), steps = 0,"
                 "bytes = new Uint8Array(9000), big = 7n ** 2000n, digits = '9'.repeat(2000)");
        box.bind("count", [](JSContext* context, JSValueConst, int, JSValueConst*) {
            Runtime::of(context).host<Sandbox>().draws++;
            return JS_UNDEFINED;
        });
        box.runtime.beginTick();
        EXPECT_EQ(test::outcome(box.runtime.evaluate(format("for (;; count()) {};", step))), "js.work-limit");
        EXPECT_GT(box.draws, 0);
        EXPECT_LT(box.draws, 2000);
    }
    expectStopped({}, "'a'.repeat(1e6).indexOf('a'.repeat(5e5) + 'b');", "js.work-limit");
    expectStopped(kTight, "(1n << 200000n).toString().length;", "js.work-limit");
}

TEST(Limits, ALongLoopBodyCostsMoreSteps) {
    const auto work = [](int statements) {
        std::string body;
        while (statements-- > 0) body += "at.x = at.x * 0.5 + 1;";
        Sandbox box;
        EXPECT_OK(box.load("const at = { x: 0 }; for (let i = 0; i < 100000; i++) {" + body + "}"));
        return box.runtime.workDone() / 100'000;
    };
    EXPECT_EQ(work(1), 2U);
    EXPECT_EQ(work(20), 19U);
}

TEST(Limits, ASearchPaysOnlyForWhatItReads) {
    Sandbox box({.work = 1'000'000});
    EXPECT_EQ(box.eval("const text = 'a line of text\\n'.repeat(20000); let lines = 0;"
                       "for (let at = 0; at = text.indexOf('\\n', at) + 1; ) lines++; lines"),
              "20000");
    EXPECT_EQ(
        box.eval(
            "[[].indexOf.name, [].splice.length, [3, 4].indexOf(4), 'abc'.padStart(4), parseInt === Number.parseInt]"),
        "indexOf,2,1, abc,true");
}

TEST(Limits, MemoryBombsRunOutOfHeap) {
    for (const char* code : {
             "for (const all = []; ; ) all.push({ x: 1 });",
             "for (let list = null; ; ) list = { list };",
             "for (const all = []; ; ) try { all.push(new Array(1e4).fill(0)); } catch {}",
             "for (let i = 0, map = new Map(); ; i++) map.set(i, 'a' + i);",
             "for (let text = 'x'; ; ) text += text;",
             "'x'.repeat(2 ** 30);",
             "'ab'.repeat(4e5).split('');",
             "new Uint8Array(2e9);",
             "2n ** 1000000000n;",
         })
        expectStopped(kSmallHeap, code, "js.heap-limit");
}

TEST(Limits, GarbageIsCollectedBeforeTheHeapCountsAsFull) {
    Sandbox box({.heapBytes = 8 << 20});
    EXPECT_EQ(box.eval("const kept = new ArrayBuffer(6.5 * 2 ** 20);"
                       "for (let i = 0; i < 200000; i++) { const cycle = {}; cycle.self = cycle; } 'done'"),
              "done");
}

TEST(Limits, EndlessRecursionRunsOutOfStack) {
    for (const char* code : {
             "(function f() { f(); })();",
             "(function f() { try { f(); } catch { f(); } })();",
             "(async function f() { f(); f(); })();",
             "(function f() { [1].forEach(f); })();",
             "({ get x() { return this.x; } }).x;",
             "JSON.parse('['.repeat(1e6));",
         })
        expectStopped({}, code, "js.stack-limit");
}

[[gnu::noinline]] int depthReachedFrom(int callerFrames) {
    volatile char frame[4096] = {};
    if (callerFrames > 0) return depthReachedFrom(callerFrames - 1) + frame[0];
    Sandbox box;
    box.eval("(function f() { Math.random(); f(); })()");
    return box.draws;
}

TEST(Limits, TheStackAllowsAThousandCallsWhateverTheCallerUses) {
    EXPECT_GT(depthReachedFrom(0), 1000);
    EXPECT_EQ(depthReachedFrom(0), depthReachedFrom(200));
}

TEST(Limits, MessagesNameTheKeyInGameJson) {
    EXPECT_TRUE(Sandbox(kTight).eval("for (;;);").contains("300000 steps in one tick (limits.scriptWork)"));
    EXPECT_TRUE(Sandbox(kSmallHeap).eval("new ArrayBuffer(3e6)").contains("2 MiB (limits.scriptHeapMiB)"));
    EXPECT_TRUE(Sandbox({.stackBytes = 256 << 10})
                    .eval("(function f() { f(); })()")
                    .contains("256 KiB (limits.scriptStackKiB)"));
}

TEST(Limits, TheLoopItselfIsBlamed) {
    const auto place = [](std::string_view code) { return test::outcome(Sandbox(kTight).load(code)); };
    EXPECT_EQ(place("function f() {\n  Math.abs(1);\n  while (true) {}\n}\nf();"), "js.work-limit main.mjs:3:3");
    EXPECT_EQ(place("for (let i = 0; i < 3; i++) Math.abs(i);\nif (true) for (;;);"), "js.work-limit main.mjs:2:11");
}

TEST(Limits, NothingRunsUntilARestore) {
    Sandbox box(kTight);
    const JSValue greet = box.runtime.evaluate("() => console.log('hello')")->release();
    const Snapshot before(box);
    box.eval("Promise.resolve().then(() => console.log('job')); for (;;);");
    box.runtime.beginTick();
    EXPECT_EQ(box.runtime.call(greet, JS_UNDEFINED), Outcome::Limit);
    EXPECT_EQ(box.runtime.runJobs(), Outcome::Limit);
    EXPECT_EQ(test::outcome(box.runtime.importModule("rondo")), "js.work-limit");
    EXPECT_EQ(box.runtime.takeError().code, "js.work-limit");
    EXPECT_EQ(box.logged, "");

    before.restoreInto(box);
    EXPECT_EQ(box.runtime.call(greet, JS_UNDEFINED), Outcome::Ok);
    EXPECT_EQ(box.logged, "hello");
}

TEST(Limits, BindingsUnwindWithTheirDestructors) {
    static int alive = 0;
    struct Local {
        Local() { alive++; }
        ~Local() { alive--; }
    };
    for (const char* code : {"convert({ toString() { for (;;) (async () => { for (;;); })(); } })",
                             "(function toString() { return convert({ toString }); })()",
                             "for (const all = []; ; ) all.push(convert('x'.repeat(100)))"}) {
        Sandbox box({.work = 1'000'000, .heapBytes = 1 << 20});
        box.bind("convert", [](JSContext* context, JSValueConst, int, JSValueConst* arguments) {
            const Local local;
            const Text text(context, arguments[0]);
            return text ? newString(context, text.view()) : JS_EXCEPTION;
        });
        EXPECT_TRUE(test::outcome(box.runtime.evaluate(code)).ends_with("-limit")) << code;
        EXPECT_EQ(alive, 0);
    }
}

TEST(Limits, ABindingCanChargeWorkAndSetALimitOfItsOwn) {
    const auto run = [](JSCFunction* binding) {
        Sandbox box;
        box.bind("spawn", binding);
        const Status status = box.load("try {\n  spawn();\n} finally { console.log('dodged'); }");
        EXPECT_EQ(box.logged, "");
        EXPECT_EQ(status.error().severity, Severity::Limit);
        return test::outcome(status);
    };
    EXPECT_EQ(run([](JSContext* context, JSValueConst, int, JSValueConst*) {
                  return Runtime::of(context).charge(UINT64_MAX) ? JS_UNDEFINED : JS_EXCEPTION;
              }),
              "js.work-limit main.mjs:2:8");
    EXPECT_EQ(run([](JSContext* context, JSValueConst, int, JSValueConst*) {
                  return Runtime::of(context).stop({"test.entity-limit", "too many entities"});
              }),
              "test.entity-limit main.mjs:2:8");
}

TEST(Limits, AStopAtAnyStepIsSurvived) {
    const std::string_view code = R"(
        import { Script } from 'rondo';
        class Mover extends Script { #at = [0]; *path() { yield* this.#at; } }
        async function* numbers() { try { yield 1; yield await 2; } finally { await null; } }
        for await (const n of numbers()) console.log('%s', new Map([[n, new Set(new Mover().path())]]));
        await Promise.allSettled([import('./missing.mjs'), Promise.any([Promise.reject('no'), 1])]);
        JSON.parse(JSON.stringify({ ...'a,b'.split(/(,)/).sort(), n: `${2n ** 70n}` }), (key, value) => value);
        Object.keys(new Proxy(new Uint8Array(3).map(x => x + 0.5), {})).join().replace(/\d/g, eval);)";
    int stops = 0;
    for (std::uint64_t work = 1;; work += 11, stops++) {
        Sandbox box({.work = work, .heapBytes = 1 << 20});
        const Status status = box.load(code);
        if (status) break;
        ASSERT_EQ(status.error().code, "js.work-limit") << work << ": " << status.error().message;
    }
    EXPECT_GT(stops, 300);
}

TEST(Limits, TheDefaultsAllowAHundredThousandScriptsTickAfterTick) {
    Sandbox box;
    ASSERT_OK(box.load(R"(
        class Ball { position = { x: 0, y: 9, z: 0 }; speed = 0; tags = [];
            update(dt) { this.speed -= 9.8 * dt; this.position.y = Math.max(0, this.position.y + this.speed * dt); } }
        globalThis.balls = Array.from({ length: 100000 }, () => new Ball());)"));
    EXPECT_LT(box.runtime.workDone(), Limits().work / 5);
    for (int tick = 0; tick < 3; tick++) {
        box.runtime.beginTick();
        EXPECT_OK(box.runtime.evaluate("for (const ball of balls) ball.update(1 / 60);"));
        EXPECT_LT(box.runtime.workDone(), Limits().work / 30);
    }
}

} // namespace
} // namespace rondo::js
