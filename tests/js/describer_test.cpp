#include "sandbox.hpp"

#include <rondo/core/json.hpp>
#include <rondo/js/describer.hpp>

namespace rondo::js {
namespace {

class Bytes final : public SnapshotWriter {
public:
    explicit Bytes(const Runtime& runtime) { runtime.save(*this); }
    void bytes(std::span<const std::byte> data) override {
        all.append(reinterpret_cast<const char*>(data.data()), data.size());
    }

    std::string all;
};

/// Also checks that describing left no trace.
std::string describeGlobal(Sandbox& box, HostObjects* hostObjects = nullptr) {
    const Value value = *box.runtime.evaluate("subject");
    const Bytes before(box.runtime);
    JsonWriter writer;
    Describer(box.runtime, writer, hostObjects).describe({}, value.get());
    EXPECT_TRUE(Bytes(box.runtime).all == before.all);
    EXPECT_EQ(box.logged, "");
    return writer.json();
}

std::string described(const std::string& expression, HostObjects* hostObjects = nullptr) {
    Sandbox box;
    EXPECT_OK(box.load("import { Script } from 'rondo'; globalThis.subject = " + expression));
    return describeGlobal(box, hostObjects);
}

TEST(Describer, CoversEveryKindOfValue) {
    EXPECT_EQ(
        described("[null, undefined, true, 1, 0.5, 'é' + 'x'.repeat(2), 2n ** 70n, Symbol('s'), function f() {}]"),
        R"x([null,null,true,1,0.5,"éxx",{"$bigint":"1180591620717411303424"},"Symbol(s)","[function f]"])x");
    EXPECT_EQ(
        described(
            "[new Map([[1, [2]]]), new Set(['a']), new Date(5), new Float32Array([0.5]), new Uint8Array([7]).buffer]"),
        R"([{"$map":[[1,[2]]]},{"$set":["a"]},{"$date":5},[0.5],{"$bytes":[7]}])");
    EXPECT_EQ(
        described("[{ b: 1, a: 2 }, Object.assign([], { 4e9: 1 }), Object.assign([, 1], { k: 2 }), new Error('e')]"),
        R"([{"b":1,"a":2},{"4000000000":1,"length":4000000001},{"1":1,"length":2,"k":2},{"message":"e"}])");
}

TEST(Describer, SeesPrivateFieldsButNotPrivateMethods) {
    EXPECT_EQ(described("new (class extends Script { a = 1; #b = 2; #m() {} })()"), R"({"a":1,"#secret":1,"#b":2})");
}

TEST(Describer, NamesSharedAndCyclicReferences) {
    EXPECT_EQ(described("((a, b) => { a.push(b, b, a); return a; })([], {})"), R"([{},{"$ref":1},{"$ref":0}])");
}

TEST(Describer, StopsAtItsDepth) {
    const std::string json = described("Array.from({ length: 100000 }).reduce(list => [list], 0)");
    EXPECT_EQ(json, std::string(Describer::kMaxDepth, '[') + "\"[too deep]\"" + std::string(Describer::kMaxDepth, ']'));
}

TEST(Describer, RunsNoScript) {
    EXPECT_EQ(described(R"((spy => {
                  const value = [{ get g() { spy(); }, toJSON: spy }, new Proxy({}, { ownKeys: spy, getPrototypeOf: spy }), new Map([[1, 2]]), new Date(1), 1n];
                  Map.prototype.forEach = Map.prototype[Symbol.iterator] = Date.prototype.getTime = BigInt.prototype.toString = spy;
                  return value;
              })(function spy() { console.log('ran'); }))"),
              R"([{"toJSON":"[function spy]"},"[proxy]",{"$map":[[1,2]]},{"$date":1},{"$bigint":"1"}])");
}

TEST(Describer, LetsTheHostNameAndHide) {
    struct Entities final : HostObjects {
        bool describe(Visitor& visitor, std::string_view name, JSValueConst object) override {
            if (!JS_IsError(context, object)) return false;
            visitor.text(name, "an entity");
            return true;
        }
        bool hides(JSValueConst, JSAtom key) override { return key == hidden; }

        JSContext* context = nullptr;
        JSAtom hidden = JS_ATOM_NULL;
    } entities;
    Sandbox box;
    entities.context = box.runtime.context();
    entities.hidden = JS_NewAtom(entities.context, "app");
    box.eval("var subject = Object.assign(new Error(), { app: 1, target: new Error() })");
    EXPECT_EQ(describeGlobal(box, &entities), R"("an entity")");

    const Value subject = *box.runtime.evaluate("subject");
    JsonWriter writer;
    writer.beginObject({});
    Describer(box.runtime, writer, &entities).describeMembers(subject.get());
    writer.end();
    EXPECT_EQ(writer.json(), R"({"target":"an entity"})");
}

TEST(Describer, WorksWhenTheHeapIsNearlyFull) {
    constexpr std::size_t kHeap = 2 << 20;
    Sandbox box({.heapBytes = kHeap});
    box.eval("var subject = {}; for (let i = 0; i < 5000; i++) subject['é' + i] = i;");
    box.eval("var ballast = new ArrayBuffer(" + std::to_string(kHeap - box.runtime.heapBytes() - 8000) + ")");
    EXPECT_TRUE(describeGlobal(box).ends_with(R"("é4999":4999})"));
    EXPECT_FALSE(box.runtime.stopped());
}

} // namespace
} // namespace rondo::js
