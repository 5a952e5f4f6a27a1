#include "sandbox.hpp"

#include <rondo/js/lazy.hpp>

namespace rondo::js {
namespace {

SourceLocation byOffset(std::size_t offset) {
    return {"text", 1, static_cast<std::uint32_t>(offset + 1)};
}

Result<Value> run(Sandbox& box, const Expression& expression) {
    const Runtime::Scope scope(box.runtime);
    Result<Value> code = box.runtime.instantiate(expression);
    RONDO_TRY(code);
    Value result;
    if (box.runtime.settle(JS_EvalFunction(box.runtime.context(), code->release()), &result) != Outcome::Ok)
        return std::unexpected(box.runtime.takeError());
    return result;
}

TEST(Expression, OutlastsARestore) {
    Sandbox box;
    const Snapshot clean(box);
    const Result<Expression> expression =
        box.runtime.compileExpression("new class { #a = 6; b = this.#a * 7 }().b; // the end", byOffset);
    ASSERT_OK(expression);
    clean.restoreInto(box);
    EXPECT_EQ(Text(box.runtime.context(), run(box, *expression).value().get()).view(), "42");
}

TEST(Expression, ErrorsGoThroughItsLocator) {
    Sandbox box;
    EXPECT_EQ(test::outcome(box.runtime.compileExpression("1 +\n* 2", byOffset)), "js.syntax text:1:5");
    const Result<Expression> endless = box.runtime.compileExpression("(() => {\n  for (;;); })()", byOffset);
    ASSERT_OK(endless);
    box.runtime.beginTick(1000);
    EXPECT_EQ(test::outcome(run(box, *endless)), "js.work-limit text:1:12");
    EXPECT_LT(box.runtime.workDone(), 2000U);
}

TEST(LazyProperty, IsMadeOnceAndOnlyWhenNeeded) {
    static const LazyProperty kDrawn(
        "drawn", [](JSContext* context) { return JS_NewFloat64(context, Runtime::of(context).host().random()); });
    Sandbox box;
    kDrawn.defineOn(box.runtime.context(), box.runtime.evaluate("globalThis.holder = {}").value().get());
    EXPECT_EQ(box.eval("[Reflect.ownKeys(holder), 'drawn' in holder, Math[Symbol.toStringTag]]"), "drawn,true,Math");
    EXPECT_EQ(box.draws, 0);
    EXPECT_EQ(box.eval("holder.drawn + holder.drawn"), "0");
    EXPECT_EQ(box.draws, 1);
}

} // namespace
} // namespace rondo::js
