#include "heap/describer.hpp"
#include "support/testing.hpp"

#include <rondo/core/json.hpp>
#include <rondo/world/random.hpp>

#include <utility>

namespace rondo::drift {
namespace {

/// `data Node { name: String, next: Node?, children: List<Node> }`
struct NodeProgram : Program {
    static constexpr std::uint32_t kName = 0, kHasNext = 1, kNext = 2, kChildren = 3;

    NodeProgram() : node(shapes.add({.name = "Node"})), list(shapes.listOf(node)) {
        shapes[node.index].members = {{"name", Type::String}, {"next", shapes.optionOf(node)}, {"children", list}};
        shapes.layOut();
    }

    FullType node, list;
};

/// Some nodes that are held, with all that they reach.
struct Forest final : State, Heap::Roots {
    explicit Forest(std::uint64_t bytes = 1 << 20) : heap(program, texts, bytes) { heap.addRoots(*this); }

    Ref addNode(std::string_view name) {
        const Ref node = heap.allocate(program.node.index);
        heap.base()[node + NodeProgram::kName] = toSlot(texts.intern(name));
        heap.base()[node + NodeProgram::kChildren] = heap.allocate(program.list.index);
        return node;
    }
    void link(Ref from, Ref to) const {
        heap.base()[from + NodeProgram::kHasNext] = 1;
        heap.base()[from + NodeProgram::kNext] = to;
    }
    void adopt(Ref parent, Ref child) {
        const auto list = static_cast<Ref>(heap.base()[parent + NodeProgram::kChildren]);
        Slot& length = heap.base()[list + kLength];
        std::int64_t work = 0;
        ASSERT_TRUE(heap.reserve(list, static_cast<std::uint32_t>(length + 1), work));
        length++;
        heap.contentsOf(list).back() = child;
    }

    void trace(Heap&) override {
        for (Ref& root : roots) heap.keep(root);
    }
    void save(SnapshotWriter& out) const override {
        heap.save(out);
        out.list(roots);
    }
    void restore(SnapshotReader& in) override {
        heap.restore(in);
        in.list(roots);
    }
    void hash(Hasher& hasher) const override {
        HashingVisitor visitor(hasher);
        describe(visitor);
    }
    void describe(Visitor& visitor) const override {
        ValueDescriber describer(heap, visitor);
        visitor.beginList("roots");
        for (const Ref root : roots) describer.describe({}, root);
        visitor.end();
        describer.finish();
    }

    NodeProgram program;
    TextPool texts;
    Heap heap;
    std::vector<Ref> roots;
};

TEST(Heap, ADescriptionShowsValuesAndSharing) {
    Forest forest;
    std::ignore = forest.addNode("garbage");
    const Ref a = forest.addNode("a"), b = forest.addNode("b");
    forest.adopt(a, b);
    forest.link(b, a);
    forest.roots = {a};
    EXPECT_EQ(toJson(forest),
              R"({"roots":[{"name":"a","next":null,"children":[{"name":"b","next":{"$same":0},"children":[]}]}]})");
}

TEST(Heap, CollectingAndRewindingKeepEveryValue) {
    Forest forest;
    Random random(5);
    for (int i = 0; i < 8; i++) forest.roots.push_back(forest.addNode("root"));
    const auto anyRoot = [&]() -> Ref& { return forest.roots[random.below(8)]; };
    int collections = 0;
    for (int round = 0; round < 60; round++) {
        const Snapshot snapshot(forest);
        const std::uint64_t earlier = fingerprint(forest);
        for (int i = 0; i < 100; i++) {
            const Ref node = forest.addNode(std::to_string(random.below(1000)));
            if (random.below(2) == 0) forest.link(node, anyRoot());
            if (random.below(4) == 0) forest.adopt(anyRoot(), node);
            if (random.below(8) == 0) anyRoot() = node;
        }
        const std::uint64_t later = fingerprint(forest);
        const std::size_t bytes = forest.heap.bytes();
        forest.heap.collectIfDue();
        collections += forest.heap.bytes() < bytes;
        ASSERT_EQ(fingerprint(forest), later);
        if (round % 7 != 0) continue;
        snapshot.restoreInto(forest);
        ASSERT_EQ(fingerprint(forest), earlier);
    }
    EXPECT_GT(collections, 5);
}

TEST(Heap, ALongChainIsCollectedAndDescribedToItsEnd) {
    Forest forest(16 << 20);
    const Ref last = forest.addNode("last");
    forest.roots = {last};
    for (int i = 0; i < 50'000; i++) {
        const Ref node = forest.addNode("link");
        forest.link(node, std::exchange(forest.roots[0], node));
    }
    const std::uint64_t before = fingerprint(forest);
    forest.heap.base()[last + NodeProgram::kName] = toSlot(forest.texts.intern("changed"));
    const std::uint64_t after = fingerprint(forest);
    EXPECT_NE(after, before);
    forest.heap.collectIfDue();
    EXPECT_EQ(fingerprint(forest), after);
}

TEST(Heap, ItsTextsOutliveASweep) {
    Forest forest;
    forest.roots = {forest.addNode("held")};
    std::ignore = forest.addNode("dropped");
    forest.texts.sweep();
    EXPECT_NE(forest.texts.find("held"), TextId::Empty);
    EXPECT_EQ(forest.texts.find("dropped"), TextId::Empty);
}

TEST(Heap, ItFillsUpAtItsLimitAndEmptiesAgain) {
    Forest forest(1000);
    int made = 0;
    while (forest.heap.allocate(forest.program.node.index)) made++;
    EXPECT_EQ(made, 1000 / (5 * 8));
    forest.heap.collectIfDue();
    EXPECT_EQ(forest.heap.bytes(), 0U);
}

} // namespace
} // namespace rondo::drift
