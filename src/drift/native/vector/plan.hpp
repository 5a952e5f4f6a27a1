// What is decided about a kernel before any instruction is written: where values live, and which steps are skipped.
//
// Native code takes a group of eight rows through all the steps. A value of up to 32 bits is one vector, with narrow
// integers extended and bools as masks. A value of 64 bits is two, its *halves*.
#pragma once

#include "batch/kernel.hpp"

namespace rondo::drift::avx {

constexpr std::size_t kLanes = 8, kVectorBytes = 32;
/// Vector registers: first those that one step works in, then the homes of values, and last the active mask.
constexpr int kWorkingRegisters = 6, kActiveRegister = 15;
/// The general registers that hold the addresses of columns, and histories.
constexpr int kGeneralRegisters = 10;
constexpr int kInMemory = -1;

[[nodiscard]] inline std::size_t halvesOf(Type type) {
    return sizeOf(type) == 8 ? 2 : 1;
}

struct Plan {
    /// Where a place, or a mask of parked rows, is from step `first` to step `last`.
    struct Home {
        std::array<int, 2> vectors{kInMemory, kInMemory};
        std::size_t first = 0, last = 0;
        int address = kInMemory;   ///< Of a column.
        bool isStoredLast = false; ///< A column in registers is stored once, at the end, instead of at each write.
        bool isUsed = false;

        [[nodiscard]] bool isInRegisters() const { return vectors[0] != kInMemory; }
    };

    /// What follows a step that may leave no row active.
    enum class Skip : std::uint8_t {
        Never,     ///< The steps cost less than a test.
        WhenRare,  ///< Skip them if 32 groups in a row had no use for them. A wrong guess costs more than they do.
        WhenEmpty, ///< Skip them whenever no row is active.
    };

    struct Point {
        bool isCommon = false; ///< Every row does this step, once. For a `Join`: every row is active after it.
        Skip skip = Skip::Never;
        std::size_t skipTo = 0; ///< The next step where rows may be waiting.
        int history = kInMemory;
    };

    std::vector<Home> places, masks;
    std::vector<Point> points; ///< By step, with one more for the end.
};

[[nodiscard]] Plan planKernel(const Kernel& kernel);

/// False for a step that calls C++ for each of its rows.
[[nodiscard]] bool hasInstructions(const Step& step);

} // namespace rondo::drift::avx
