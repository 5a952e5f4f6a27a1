// Writing an inspector's edits to the game file.
#include "editing_fixture.hpp"

#include <filesystem>

namespace rondo::sim {
namespace {

using test::outcome;

class EditWriting : public testing::Test {
protected:
    void play(const Files& files) {
        simulation.reset();
        for (const auto& [name, text] : files) folder.write(name, text);
        Diagnostics diagnostics;
        simulation.emplace(game.emplace(folder.path(), diagnostics));
        ASSERT_TRUE(simulation->load(diagnostics)) << formatError(*diagnostics.firstError());
        ASSERT_OK(simulation->start());
    }
    Status write(const std::vector<Edit>& edits) { return writeToGameFile(*simulation, edits); }
    [[nodiscard]] std::string file() const { return test::readFile(folder.path() + "/game.json"); }

    /// The entity's text after one edit of it.
    std::string written(const std::string& entity, std::string_view path, std::string_view value) {
        play({{"game.json", gameWith(entity)}});
        EXPECT_OK(write({editOf("e", path, value)}));
        const std::string all = file();
        return all.substr(all.find('\n') + 1, all.rfind('\n') - all.find('\n') - 1);
    }

    test::TempFolder folder;
    std::optional<Game> game;
    std::optional<Simulation> simulation;
};

TEST_F(EditWriting, KeepsCommentsAndLayout) {
    EXPECT_EQ(written(R"({"id": "e", "props": {"a": /* was 2 */ 1.50 , "b": 1.50}} // last)", "props.a", "7"),
              R"({"id": "e", "props": {"a": /* was 2 */ 7 , "b": 1.50}} // last)");
    EXPECT_EQ(
        written(R"({"id": "e", "transform3d": {"position": [0, /* up */ 1,0]}})", "transform.position", "[4,5,6]"),
        R"({"id": "e", "transform3d": {"position": [4, /* up */ 5,6]}})");
    EXPECT_EQ(written(R"({"id": "e", "props": {}})", "props.a\"b", R"("é")"),
              R"({"id": "e", "props": { "a\"b": "é" }})");
    EXPECT_EQ(written(R"({ "id": "e", })", "enabled", "false"), R"({ "id": "e", "enabled": false, })");
    EXPECT_EQ(written("{\n\t\"id\": \"e\" // who, }\n}", "props.a", "1"),
              "{\n\t\"id\": \"e\", // who, }\n\t\"props\": { \"a\": 1 }\n}");
    EXPECT_EQ(written("{\n  \"id\": \"e\",\n}", "enabled", "false"), "{\n  \"id\": \"e\",\n  \"enabled\": false,\n}");
}

TEST_F(EditWriting, KeepsAByteOrderMarkLineEndsAndAWrapper) {
    const auto text = [](std::string_view more) {
        return format(
            "\xef\xbb\xbf{{\"name\": \"n\",\r\n\"document\": {{\"scenes\": [{{\"id\": \"s\", \"entities\": [{{\r\n"
            "  \"id\": \"e\"{}\r\n}}]}}]}}}}\r\n",
            more);
    };
    play({{"game.json", text("")}});
    ASSERT_OK(write({editOf("e", "enabled", "false")}));
    EXPECT_EQ(file(), text(",\r\n  \"enabled\": false"));
}

TEST_F(EditWriting, AGameThatIsStartedFromTheFileHasTheValues) {
    const std::vector edits{
        editOf("crate", "transform.position", "[1,2,3]"),
        editOf("crate", "transform.eulerAngles", "[0,30,0]"),
        editOf("crate", "components.Ball.mood", R"("Cross")"),
        editOf("crate", "primitive.color", R"({"r":1,"g":0,"b":0,"a":1})"),
        editOf("crate", "primitive.width", "2"),
        editOf("crate", "primitive.depth", "3"),
        editOf("crate", "props.bag.1", "7"),
        editOf("crate", "scripts.spin.speed", "5"),
        editOf("crate", "scripts.spin.axis", R"({"x":1,"y":0,"z":0})"),
        editOf("box", "body3d.mass", "40"),
        editOf("box", "body3d.friction", "0.25"),
        editOf("door", "behaviors.0.score", "50"),
        editOf("door", "behaviors.1.speed", "8"),
        editOf("#0", "scene.ambientIntensity", "2"),
    };
    const auto values = [&] {
        std::string all;
        const auto add = [&](this const auto& self, const Property& property) -> void {
            all += format("{}={}\n", property.name, property.value.dump());
            for (const Property& inner : property.children) self(inner);
        };
        for (const char* label : {"crate", "box", "door", "#0"})
            add(inspect(*simulation, findByLabel(simulation->world(), label)));
        return all;
    };
    play(editableGame());
    InputFrame input;
    for (const Edit& edit : edits) input.edits.push_back(edit.text());
    ASSERT_OK(simulation->step(input));
    const std::string edited = values();
    ASSERT_OK(write(edits));
    EXPECT_TRUE(file().contains(R"("color": "#ff0000")")) << file();

    play({});
    ASSERT_OK(simulation->step());
    EXPECT_EQ(values(), edited) << file();
}

TEST_F(EditWriting, ASpawnedEntityWritesToItsTemplate) {
    play({{"game.json", gameWith(R"({"id": "coin", "templateOnly": true, "props": {"worth": 1}})")}});
    ASSERT_OK(write({editOf("coin#4", "props.worth", "2")}));
    EXPECT_TRUE(file().contains(R"({"worth": 2})"));
    EXPECT_EQ(outcome(write({editOf("coin#4", "transform.position", "[1,2,3]")})), "edit.no-place");
}

TEST_F(EditWriting, KeepsWhatWasSavedMeanwhile) {
    play({{"game.json", gameWith(R"({"id": "e"})")}});
    folder.write("game.json", gameWith(R"({"id": "new"}, {"id": "e"})"));
    ASSERT_OK(write({editOf("e", "enabled", "false")}));
    EXPECT_EQ(file(), gameWith(R"({"id": "new"}, {"id": "e", "enabled": false})"));
}

TEST_F(EditWriting, WritesAllOrNothing) {
    play(editableGame());
    const std::string before = file();
    const Edit good = editOf("crate", "props.hp", "1");
    EXPECT_EQ(outcome(write({good, editOf("crate", "scripts.spin.#secret", "1")})), "edit.no-place");
    EXPECT_EQ(outcome(write({good, editOf("crate", "scripts.spin.legs.0.bent", "true")})), "edit.no-place");
    EXPECT_EQ(outcome(write({good, editOf("#77", "props.hp", "1")})), "edit.no-place");
    EXPECT_EQ(outcome(write({good, editOf("crate", "primitive.roughness", "5")})), "edit.invalid-file");
    EXPECT_EQ(file(), before);

    folder.write("game.json", "{\n  oops");
    EXPECT_EQ(outcome(write({good})), "json.syntax game.json:2:3");
    EXPECT_EQ(file(), "{\n  oops");
    std::filesystem::remove(folder.path() + "/game.json");
    EXPECT_EQ(outcome(write({good})), "file.missing");
}

} // namespace
} // namespace rondo::sim
