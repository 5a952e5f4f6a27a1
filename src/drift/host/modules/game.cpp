// `drift/game`: pausing, starting again and leaving.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/world/player_cues.hpp>

namespace rondo::drift {
namespace {

void restart(Ecs& ecs, Restart what) {
    if (TickContext* tick = ecs.runtime().tick) tick->askToRestart(what);
}

} // namespace

void addGameModule(std::vector<HostFunction>& table) {
    using enum Effect;
    ModuleBuilder module("drift/game", table);
    module.add("setPaused", {"paused", SceneWrite, "Stops game time or lets it go on, from the next tick."},
               [](Ecs& ecs, bool paused) { ecs.world().setNextPause(paused ? Pause::On : Pause::Off); });
    module.add("paused", {{}, SceneRead, "What was last asked for, by any kind of rule."},
               [](Ecs& ecs) { return ecs.world().nextPause() != Pause::Off; });
    module.add("restart", {{}, SceneWrite, "The entry scene again, with no score, at the end of this tick."},
               [](Ecs& ecs) { restart(ecs, Restart::Game); });
    module.add("restartScene", {{}, SceneWrite, "This scene again, at the end of this tick."},
               [](Ecs& ecs) { restart(ecs, Restart::Scene); });
    module.add("quit", {{}, Host, "Cues the window to close."}, [](Ecs& ecs) { send(ecs, cues::quit()); });
}

} // namespace rondo::drift
