// How two versions of a game differ, and whether one can take the other's place while it plays.
#pragma once

#include <rondo/sim/game.hpp>

namespace rondo::sim {

/// The files of `before` whose text differs in `now`, or that cannot be read there. It reads them all, so that `now`
/// is of one moment.
[[nodiscard]] std::vector<std::string> changedFiles(const SourceFiles& before, SourceFiles& now);

/// Either may be absent. The order of keys, and how a number is spelt, make no difference.
[[nodiscard]] bool isSameValue(const Json* first, const Json* second);

/// The first edit to the game file that only a restart can apply. Without one, both valid games have the same scenes,
/// prefabs, entities, classes and kinds of behavior, in the same order.
[[nodiscard]] std::optional<Error> findFixedEdit(const Game& before, const Game& now);

} // namespace rondo::sim
