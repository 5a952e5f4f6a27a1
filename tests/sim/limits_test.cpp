// No script can hang, crash or escape the engine: each runaway here meets the default limits.
#include "fixture.hpp"

namespace rondo::sim {
namespace {

struct Runaway {
    const char* name;
    const char* code;
};

class ARunawayScript : public testing::TestWithParam<Runaway> {};

TEST_P(ARunawayScript, FailsItsTickAndLeavesNoTrace) {
    Running running({{"game.json", gameWith(R"({"id": "hero", "scripts": [{"file": "a.mjs"}]})")},
                     {"a.mjs", std::string("import { Entity, Script, registerScript } from 'playcanvas';\n"
                                           "export class Wild extends Script { static scriptName = 'wild'; n = 0;\n"
                                           "update() { this.entity.translate(1, 0, 0); if (++this.n < 3) return;\n") +
                                   GetParam().code + "\n} }"}});
    ASSERT_OK(running.run(2));
    const std::uint64_t before = running.simulation.fingerprint();

    const Status status = running.simulation.step();
    ASSERT_FALSE(status);
    const Error& error = status.error();
    SCOPED_TRACE(formatError(error));
    EXPECT_EQ(error.severity, Severity::Limit);
    EXPECT_TRUE(error.message.contains("limit"));
    EXPECT_EQ(error.where.file, "a.mjs");
    // Work can run out in the class's own constructor, which the loop calls by cloning.
    EXPECT_TRUE(error.where.line == 4 || (!error.trace.empty() && error.trace.back().contains("a.mjs:4:")));
    EXPECT_TRUE(error.rule.starts_with("script '"));
    EXPECT_FALSE(error.entity.empty());
    EXPECT_EQ(error.tick, 2U);
    EXPECT_EQ(running.simulation.fingerprint(), before);
}

constexpr Runaway kRunaways[] = {
    {"Loop", "while (true) {}"},
    {"LoopInTry", "for (;;) { try { for (;;); } catch {} finally { continue; } }"},
    {"LoopInAsyncFunction", "(async () => { for (;;); })().catch(() => {});"},
    {"LoopAfterAwait", "(async () => { await null; for (;;); })();"},
    {"LoopInPromiseExecutor", "new Promise(() => { for (;;); }).catch(() => {});"},
    {"ChainOfPromiseJobs", "const again = () => { Promise.resolve().then(again); }; again();"},
    {"LoopInListener", "this.app.on('update', () => { for (;;); });"},
    {"LoopInTimer", "this.on('x', () => { for (;;) setTimeout(() => {}, 5); }); this.fire('x');"},
    {"LoopOfLogs", "for (;;) console.log('again');"},
    {"Recursion", "const deeper = () => { try { deeper(); } catch {} }; deeper();"},
    {"RecursionThroughFire", "this.on('x', () => this.fire('x')); this.fire('x');"},
    {"RecursionThroughClone", "class Seed extends Script { static scriptName = 'seed'; initialize() { "
                              "this.app.root.addChild(this.entity.clone()); } }"
                              "registerScript(Seed); const e = new Entity('seed'); "
                              "e.addComponent('script').create(Seed); this.app.root.addChild(e);"},
    {"MemoryBomb", "const all = []; for (;;) try { all.push(new Array(1e5).fill(1)); } catch {}"},
    {"StringBomb", "let text = 'x'; for (;;) text += text;"},
    {"CatastrophicRegex", "/^(a+)+$/.test('a'.repeat(60) + '!');"},
    {"SparseJoin", "new Array(2 ** 32 - 1).join('');"},
    {"SparseSort", "new Array(2 ** 32 - 1).sort();"},
    {"SparseIndexOf", "new Array(2 ** 32 - 1).indexOf(1);"},
    {"BigIntPower", "try { 7n ** 1000000000n; } catch {}"},
    {"EndlessEntities", "for (;;) this.entity.addChild(new Entity('more'));"},
    {"EndlessClones", "for (;;) this.entity.addChild(this.entity.clone());"},
    {"EndlessDepth", "for (let e = this.entity; ; e = e.children[0]) e.addChild(new Entity('deeper'));"},
    {"EndlessNames", "const long = 'x'.repeat(1000); for (let i = 0; ; i++) this.entity.name = long + i;"},
    {"EndlessEvents", "const long = 'x'.repeat(1e5); for (let i = 0; ; i++) this.app.fire('news', long + i);"},
};

INSTANTIATE_TEST_SUITE_P(, ARunawayScript, testing::ValuesIn(kRunaways),
                         [](const auto& test) { return std::string(test.param.name); });

} // namespace
} // namespace rondo::sim
