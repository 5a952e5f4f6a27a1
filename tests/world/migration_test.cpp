#include "support/testing.hpp"

#include <rondo/core/json.hpp>
#include <rondo/world/world.hpp>

namespace rondo {
namespace {

using test::outcome;

class Migration : public testing::Test {
protected:
    Migration() {
        world.set(first, ball, 0, FieldValue(7.5F));
        world.set(first, ball, 1, FieldValue(std::uint8_t{1}));
        world.set(first, ball, 2, FieldValue(true));
        world.setEnabled(second, false);
    }

    Status redefine(std::vector<FieldDef> fields, ComponentDef::Role role = ComponentDef::Role::Game) {
        std::vector<ComponentDef> edited(std::from_range, world.definitions());
        edited.back() = {"Ball", std::move(fields), role};
        return world.redefine(std::move(edited));
    }
    static FieldDef mood(std::vector<std::string> choices) {
        return {.name = "mood", .type = FieldType::U8, .choices = std::move(choices), .isOptional = true};
    }
    [[nodiscard]] bool shows(std::string_view fields) const { return toJson(world).contains(fields); }

    const FieldDef y{"y", FieldType::F32, FieldValue(3.0F)}, flag{"mood?", FieldType::Bool};
    World world;
    ComponentId ball = world.define({"Ball", {y, mood({"Calm", "Wild"}), flag}}).value();
    Entity first = world.create({ball}).value(), second = world.create({ball}).value();
};

TEST_F(Migration, FieldsAndVariantsAreKnownByIdentityAndNotByPlace) {
    ASSERT_OK(redefine({{"spin", FieldType::I16, FieldValue(std::int16_t{-2})},
                        mood({"Wild", "Sad"}),
                        flag,
                        {.name = "height", .id = "y"}}));
    EXPECT_TRUE(shows(R"("Ball":{"spin":-2,"mood":"Wild","height":7.5})")) << toJson(world);
    EXPECT_TRUE(shows(R"("Ball":{"spin":-2,"mood":null,"height":3})"));
    EXPECT_EQ(world.get(second, ball, 1).as<std::uint8_t>(), 0);
    EXPECT_EQ(world.get(world.create({ball}).value(), ball, 0).as<std::int16_t>(), -2);

    ASSERT_OK(redefine({}));
    ASSERT_OK(redefine({y}));
    EXPECT_EQ(world.get(first, ball, 0).as<float>(), 3);
}

TEST_F(Migration, ARefusalChangesNothing) {
    const std::string before = toJson(world);
    EXPECT_EQ(outcome(redefine({{"y", FieldType::F64}})), "world.type-changed");
    EXPECT_EQ(outcome(redefine({{.name = "y", .isOptional = true}, {"y?", FieldType::Bool}})), "world.type-changed");
    EXPECT_EQ(outcome(redefine({mood({"Calm"}), flag})), "world.variant-in-use");
    world.destroy(first);
    EXPECT_EQ(outcome(redefine({}, ComponentDef::Role::Retired)), "world.component-in-use");
    EXPECT_EQ(world.definition(ball).fields.size(), 3U);
    EXPECT_TRUE(before.contains(R"({"y":3,"mood":null})") && shows(R"({"y":3,"mood":null})"));

    world.destroy(second);
    EXPECT_OK(redefine({}, ComponentDef::Role::Retired));
    EXPECT_FALSE(world.findComponent("Ball"));
}

TEST_F(Migration, ARestoreBringsBackTheDefinitionsOfItsTime) {
    const Snapshot before(world);
    const std::string described = toJson(world);
    ASSERT_OK(redefine({{"name", FieldType::Text, FieldValue(world.texts().pin("Bob"))}, y}));
    const Snapshot after(world);
    for (int round = 0; round < 2; round++) {
        before.restoreInto(world);
        EXPECT_EQ(toJson(world), described);
        after.restoreInto(world);
        EXPECT_TRUE(shows(R"("Ball":{"name":"Bob","y":7.5})"));
    }
}

} // namespace
} // namespace rondo
