// Components and systems in C++, as part of a whole game.
#include "fixture.hpp"

namespace rondo::sim {
namespace {

TEST(CppSystems, ShareComponentsWithTheGameFileAndScriptsAndRewind) {
    const drift::NativeSystem halve{.name = "Halve",
                                    .reads = {"Sail"},
                                    .writes = {"Boat.speed"},
                                    .after = {"Row"},
                                    .update = [](drift::SystemContext& system) {
                                        return system.each({{"Boat.speed", "Sail.area"}},
                                                           [](float& speed, float area) { speed /= area; });
                                    }};
    Running running(
        {{"game.json",
          gameWith(R"({"id": "boat", "components": {"Boat": {}, "Sail": {"area": 2}}})", R"("systems": ["a.drs"], )")},
         {"a.drs", "component Boat { speed: f32 }\n"
                   "system Row { update { for e in query<Boat, Sail>() { e.Boat.speed += 4 * e.Sail.area } } }"}},
        {.verifyRewind = true, .components = {{"Sail", {drift::field("area", 1.0F)}}}, .nativeSystems = {halve}});
    ASSERT_OK(running.run(3));
    EXPECT_EQ(running.number("boat", "Boat", "speed"), 7);
    ASSERT_OK(running.simulation.seek(1));
    EXPECT_EQ(running.number("boat", "Boat", "speed"), 4);
}

} // namespace
} // namespace rondo::sim
