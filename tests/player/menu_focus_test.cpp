// Where the arrows take a menu's focus.
#include "hud/buttons.hpp"

#include <gtest/gtest.h>

namespace rondo::player {
namespace {

TEST(MenuFocus, EntersAGridBetweenCentredButtons) {
    Buttons buttons;
    std::uint64_t id = 0;
    const auto add = [&](const char* action, double x, double y) {
        buttons.add({.id = ++id, .box = {x, y, 264, 48}, .isInMenu = true}, action);
    };
    buttons.begin();
    add("top", 138, 0);
    add("a", 0, 60);
    add("b", 276, 60);
    add("c", 0, 120);
    add("d", 276, 120);
    add("bottom", 138, 180);
    buttons.end();

    for (const auto& [key, action] : {std::pair("ArrowRight", "top"),
                                      {"ArrowDown", "a"},
                                      {"ArrowRight", "b"},
                                      {"ArrowDown", "d"},
                                      {"ArrowRight", "c"},
                                      {"ArrowDown", "bottom"},
                                      {"ArrowDown", "top"}}) {
        EXPECT_TRUE(buttons.offer({platform::Event::Kind::KeyDown, key}));
        EXPECT_TRUE(buttons.offer({platform::Event::Kind::KeyDown, "Enter"}));
        InputFrame frame;
        buttons.press(frame);
        EXPECT_EQ(frame.justPressed, std::vector<std::string>{action}) << key;
    }
}

} // namespace
} // namespace rondo::player
