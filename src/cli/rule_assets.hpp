#pragma once

#include <rondo/sim/simulation.hpp>

namespace rondo::cli {

/// Loads the pictures, models and fonts that only rules use, which a game leaves until they are asked for: those under
/// `assets`, and those whose paths are in scripts. The latter give warnings.
void checkAssetsOfRules(const sim::Simulation& simulation, Diagnostics& diagnostics);

} // namespace rondo::cli
