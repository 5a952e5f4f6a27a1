// Makes well-typed programs that always end. A seed gives the same one everywhere, and even seeds may trap.
#pragma once

#include <cstdint>
#include <string>

namespace rondo::drift {

/// One system with one loop, whose rows are independent, over a component `V` with fields of every type but String.
[[nodiscard]] std::string generateProgram(std::uint32_t seed);

/// A game that uses the whole language, and makes its own entities. `main` imports `library` as "./library".
struct GeneratedGame {
    std::string main, library;
};

/// How a game reads its variables. Both forms of one seed must compute the same, on the same lines.
enum class Reading : bool { Direct, ThroughCalls };

[[nodiscard]] GeneratedGame generateGame(std::uint32_t seed, Reading reading = Reading::Direct);

} // namespace rondo::drift
