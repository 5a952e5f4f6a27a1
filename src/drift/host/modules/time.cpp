// `drift/time`. Every clock is the game's, so that a tick comes out the same when it runs again.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

namespace rondo::drift {

void addTimeModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/time", table);
    const auto addStep = [&](std::string_view name, Effect effect, std::string_view summary) {
        const auto step = [](Ecs& ecs) { return static_cast<float>(ecs.world().dt()); };
        module.add(name, {{}, effect, summary, Callers::Any}, step).isTickLength = true;
    };
    addStep("fixedDelta", Effect::StepRead, "The seconds in a tick, whatever the system's rate.");
    for (const char* name : {"frameDelta", "wallDelta"}) addStep(name, Effect::ClockRead, "The same.");
    module.add("elapsed", {{}, Effect::ClockRead, "The seconds of game time before this tick.", Callers::Any},
               [](Ecs& ecs) { return static_cast<float>(secondsPlayed(ecs.world())); });
}

} // namespace rondo::drift
