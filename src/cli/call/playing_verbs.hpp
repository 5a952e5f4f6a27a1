#pragma once

#include "parser.hpp"

namespace rondo::cli {

/// The verbs that an exported game has too. Nothing that they call may name the importers or the tools.
[[nodiscard]] std::vector<Verb> playingVerbs();
void declareRun(Flags& flags, Arguments& arguments);

} // namespace rondo::cli
