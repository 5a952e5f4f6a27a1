#include "support/testing.hpp"

#include <rondo/core/arena.hpp>

#include <algorithm>
#include <cstring>

namespace rondo {
namespace {

struct SavedArena final : State {
    explicit SavedArena(std::size_t capacity) : arena(capacity) {}
    void save(SnapshotWriter& out) const override { arena.save(out); }
    void restore(SnapshotReader& in) override { arena.restore(in); }
    void hash(Hasher&) const override {}
    void describe(Visitor&) const override {}

    Arena arena;
};

struct Filled {
    void* block;
    std::size_t size;
    char byte;

    void fill() const { std::memset(block, byte, size); }
    [[nodiscard]] bool intact() const { return std::memcmp(block, std::string(size, byte).data(), size) == 0; }
};

/// Allocates, resizes and releases at random, and checks that no block disturbs another.
void churn(Arena& arena, std::vector<Filled>& live, std::uint64_t seed, int steps) {
    const auto below = [&seed](std::size_t bound) { return (seed = hashStep(seed, 1)) % bound; };
    for (int step = 0; step < steps; step++) {
        const std::size_t size = below(8) == 0 ? below(20'000) : below(200);
        const std::size_t action = live.empty() ? 0 : below(5);
        if (action < 2) {
            live.push_back({arena.allocate(size), size, static_cast<char>(step)});
            ASSERT_GE(Arena::usableSize(live.back().block), size);
            ASSERT_EQ(reinterpret_cast<std::uintptr_t>(live.back().block) % Arena::kAlignment, 0U);
            live.back().fill();
            continue;
        }
        Filled& chosen = live[below(live.size())];
        ASSERT_TRUE(chosen.intact());
        if (action == 2) {
            chosen = {arena.reallocate(chosen.block, size), std::min(size, chosen.size), chosen.byte};
            ASSERT_TRUE(chosen.intact());
            chosen.size = size;
            chosen.fill();
        } else {
            arena.release(chosen.block);
            chosen = live.back();
            live.pop_back();
        }
    }
}

TEST(Arena, BlocksNeverOverlapAndAllSpaceComesBack) {
    for (std::uint64_t seed = 1; seed <= 8; seed++) {
        Arena arena(4 << 20);
        std::vector<Filled> live;
        churn(arena, live, seed, 20'000);
        for (const Filled& filled : live) {
            EXPECT_TRUE(filled.intact());
            arena.release(filled.block);
        }
        EXPECT_EQ(arena.liveBytes(), 0U);
        EXPECT_NE(arena.allocate((4 << 20) - 2048), nullptr) << "seed " << seed;
    }
}

TEST(Arena, ARestoreBringsBackBlocksAndLaterAddresses) {
    SavedArena state(4 << 20);
    std::vector<Filled> first;
    churn(state.arena, first, 1, 3000);
    std::vector<Filled> second = first;
    const Snapshot snapshot(state);
    EXPECT_LT(snapshot.size(), 1U << 20);

    churn(state.arena, first, 2, 3000);
    snapshot.restoreInto(state);
    EXPECT_TRUE(std::ranges::all_of(second, &Filled::intact));
    churn(state.arena, second, 2, 3000);
    EXPECT_TRUE(std::ranges::equal(first, second, {}, &Filled::block, &Filled::block));
}

TEST(Arena, GrowingBlocksReuseTheSpaceTheyLeave) {
    Arena arena(1 << 20);
    void* blocks[] = {arena.allocate(1), arena.allocate(1)};
    for (std::size_t size = 100; size < 150'000; size += 100)
        for (void*& block : blocks) ASSERT_NE(block = arena.reallocate(block, size), nullptr) << size;
}

TEST(Arena, AFullArenaRefusesAndKeepsWhatItHas) {
    Arena arena(64 << 10);
    const Filled kept{arena.allocate(1000), 1000, 'k'};
    kept.fill();
    EXPECT_EQ(arena.allocate(64 << 10), nullptr);
    EXPECT_EQ(arena.allocate(SIZE_MAX), nullptr);
    EXPECT_EQ(arena.reallocate(kept.block, 64 << 10), nullptr);
    EXPECT_TRUE(kept.intact());
}

TEST(Arena, ABlockCostsOneWordAndNoOperatorNew) {
    Arena arena(1 << 20);
    const std::size_t before = test::allocationCount();
    for (int i = 0; i < 1000; i++) static_cast<void>(arena.allocate(64));
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_EQ(arena.liveBytes(), 72'000U);
}

TEST(Arena, TheUsedPartShrinksWhenSmallBlocksDie) {
    Arena arena(8 << 20);
    std::vector<void*> blocks(50'000);
    for (void*& block : blocks) block = arena.allocate(64);
    for (; !blocks.empty(); blocks.pop_back()) arena.release(blocks.back());
    EXPECT_LT(arena.usedPart().size(), 100'000U);
}

} // namespace
} // namespace rondo
