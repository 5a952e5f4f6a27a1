// The rule of games/skirmish in plain C++.
#pragma once

#include <cstdint>
#include <vector>

namespace skirmish {

struct Unit {
    std::uint32_t team = 0, kind = 0;
    double x = 0, y = 0;
    std::int32_t health = 100;
    std::uint32_t cooldown = 0, kills = 0;
};

/// Where every version of the benchmark starts.
[[nodiscard]] std::vector<Unit> muster(int count);
void fight(std::vector<Unit>& units);

} // namespace skirmish
