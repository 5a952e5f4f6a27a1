// What a game lends to the modules that its systems import. See docs/driftscript-library.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rondo::physics {
class Bodies;
}

namespace rondo::drift {

/// In metres a second.
struct Wind {
    double x = 0, z = 0;
    double gust = 0; ///< The most that gusts add.
};

struct Services {
    /// Without it, a system that `uses` a PhysicsWorld or Colliders does not compile. It must outlive the systems.
    physics::Bodies* bodies = nullptr;
    std::uint32_t mostBodies = 65'536; ///< What `bodies` has room for.
    std::vector<std::string> sounds;   ///< The names that `audio.sound` finds.
    /// If given, naming another action gets a warning.
    std::optional<std::vector<std::string>> actions;
    Wind wind;
};

} // namespace rondo::drift
