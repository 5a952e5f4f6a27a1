// The player's slots.
#include "fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/saves.hpp>

#include <filesystem>

namespace rondo::sim {
namespace {

namespace fs = std::filesystem;
using Action = StorageRequest::Action;

class Slots : public testing::Test {
protected:
    void save(const std::string& slot, const std::string& data, const char* scope = "progress", bool snapshot = false) {
        saves.serve({{{Action::Save, scope, slot, data, snapshot}}}, game.simulation);
    }
    void ask(const std::string& slot, const char* scope = "progress") {
        saves.serve({{{Action::Load, scope, slot}}}, game.simulation);
    }

    /// What the next tick is given, as "slot=data " for each.
    std::string delivered() {
        InputFrame frame;
        saves.deliver(frame);
        std::string text;
        for (const LoadedData& result : frame.loaded) text += result.slot + "=" + result.data + " ";
        return text;
    }

    std::string warnings() {
        saves.flush();
        std::string codes;
        for (const Error& warning : saves.takeWarnings()) {
            EXPECT_EQ(warning.severity, Severity::Warning);
            codes += warning.code + " ";
        }
        return codes;
    }

    void reopen() { saves = Saves(folder.path()); }

    test::TempFolder folder;
    Running game{{{"game.json", gameWith(R"({"id": "e"})")}}};
    Saves saves;
};

TEST_F(Slots, RequestsRunInOrderAndScopesAreApart) {
    ask("a");
    save("a", R"({"n":1})");
    ask("a");
    ask("a", "settings");
    save("a", R"({"n":2})");
    EXPECT_EQ(delivered(), R"(a=null a={"n":1} )");
    EXPECT_EQ(delivered(), "a=null ");
    EXPECT_EQ(delivered(), "");
    EXPECT_EQ(warnings(), "");
}

TEST_F(Slots, EightResultsCanWait) {
    for (int i = 0; i < 9; i++) ask(std::to_string(i));
    EXPECT_EQ(warnings(), "save.busy ");
    InputFrame scripted{.loaded = {{}}};
    saves.deliver(scripted);
    EXPECT_EQ(scripted.loaded.size(), 1U);
    for (const char* expected : {"0=null 1=null ", "2=null 3=null ", "4=null 5=null ", "6=null 7=null ", ""})
        EXPECT_EQ(delivered(), expected);
}

TEST_F(Slots, AScopeHasSixteenEvenAcrossRuns) {
    reopen();
    for (int i = 0; i < 16; i++) save(std::to_string(i), "{}");
    reopen();
    save("0", R"({"again":true})");
    save("16", "{}", "settings");
    EXPECT_EQ(warnings(), "");
    save("16", "{}");
    EXPECT_EQ(warnings(), "save.full ");
    ask("16");
    ask("15");
    EXPECT_EQ(delivered(), "16=null 15={} ");
}

TEST_F(Slots, TheLastSaveIsOnTheDiskWithNoDraftBesideIt) {
    reopen();
    for (int i = 0; i <= 200; i++) save("a", "{\"n\":" + std::to_string(i) + "}");
    reopen();
    ask("a");
    EXPECT_EQ(delivered(), R"(a={"n":200} )");
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(folder.path() + "/progress")), 1);
}

TEST_F(Slots, AFileIsReplacedWholeAndNeverWrittenInto) {
    const std::string path = folder.write("progress/a.json", "old");
    fs::create_hard_link(path, folder.path() + "/old");
    reopen();
    save("a", "{}", "progress", true);
    EXPECT_EQ(warnings(), "");
    EXPECT_EQ(SavedGame::load(path).value().body(), game.simulation.saveGame()->body());
    EXPECT_EQ(test::readFile(folder.path() + "/old"), "old");
}

TEST_F(Slots, ASnapshotOverItsLimitLeavesTheSlotAsItWas) {
    save("a", "{}");
    World& world = game.simulation.world();
    world.setName(world.findById("e"), std::string(Saves::kMostSnapshotBytes, 'x'));
    save("a", R"({"n":1})", "progress", true);
    EXPECT_EQ(warnings(), "save.too-large ");
    ask("a");
    EXPECT_EQ(delivered(), "a={} ");
}

TEST_F(Slots, AFileThatCannotBeReadIsAnEmptySlot) {
    for (const char* text :
         {"", R"({"data": {"n")", R"({"data": 3})", "[]", "\xff\x01", R"({"format": 2, "data": {}})"}) {
        folder.write("progress/a.json", text);
        reopen();
        ask("a");
        EXPECT_EQ(delivered(), "a=null ") << text;
        EXPECT_EQ(warnings(), "save.unreadable ") << text;
    }
}

TEST_F(Slots, EachFormatOfTheFileIsRead) {
    for (const char* version : {"1", "2"})
        folder.write(format("progress/v{}.json", version),
                     test::readFile(test::sourcePath(format("tests/sim/saved/slot-version-{}.json", version))));
    reopen();
    ask("v1");
    ask("v2");
    EXPECT_EQ(delivered(), R"(v1={"level":3} v2={"level":3} )");
}

TEST_F(Slots, ADamagedFileIsNamedForWhatItIs) {
    const std::string whole = test::readFile(test::sourcePath("tests/sim/saved/slot-version-2.json"));
    const auto changed = [&](const std::string& from, const char* to) {
        return std::string(whole).replace(whole.find(from), from.size(), to);
    };
    for (const auto& [bytes, cause] : {std::pair(whole.substr(0, whole.size() - 5), "truncated"),
                                       {changed("level", "lever"), "checksum"},
                                       {changed(R"("format":2)", R"("format":3)"), "a newer Rondo"}}) {
        folder.write("progress/a.json", bytes);
        reopen();
        ask("a");
        EXPECT_TRUE(saves.takeWarnings().at(0).message.contains(cause)) << cause;
    }
}

TEST_F(Slots, AGameToResumeComesAloneAndBeforeItsData) {
    save("game", "{}", "progress", true);
    save("plain", "{}");
    ask("plain");
    saves.serve({{{Action::Load, "progress", "game", {}, true}, {Action::Load, "progress", "plain", {}, true}}},
                game.simulation);
    EXPECT_EQ(warnings(), "save.no-snapshot ");
    EXPECT_EQ(delivered(), "plain={} ");
    EXPECT_TRUE(delivered().starts_with(R"(game={"rondo":"saved game")"));
    EXPECT_EQ(delivered(), "game={} plain={} ");
}

TEST_F(Slots, WhatCannotBeWrittenStillLastsForTheGame) {
    folder.write("progress", "a file where a folder should be");
    reopen();
    save("a", "{}");
    EXPECT_EQ(warnings(), "save.unwritable ");
    ask("a");
    EXPECT_EQ(delivered(), "a={} ");
}

TEST_F(Slots, NamesCannotLeadOutOfTheFolder) {
    saves = Saves(folder.path() + "/a/b");
    save("../x", "{}");
    save("x", "{}", "..");
    EXPECT_EQ(warnings(), "save.bad-slot save.bad-slot ");
    EXPECT_TRUE(fs::is_empty(folder.path()));

    const auto folderOf = [](const std::string& id) {
        SourceFiles files;
        files.add("game.json", R"({"scenes": [{"id": "s"}], "id": ")" + id + "\"}");
        Diagnostics diagnostics;
        return fs::path(saveFolderOf(Game(std::move(files), "game.json", diagnostics)).value());
    };
    setenv("XDG_DATA_HOME", folder.path().c_str(), 1);
    EXPECT_EQ(folderOf("my-game"), folder.path() + "/rondo/saves/my-game");
    for (const std::string& id : {std::string(".."), std::string("../a"), std::string("/a"), std::string(999, 'x')}) {
        EXPECT_EQ(folderOf(id).lexically_normal().parent_path(), folder.path() + "/rondo/saves") << id;
        EXPECT_LT(folderOf(id).filename().string().size(), 100U);
    }
    EXPECT_NE(folderOf("a b"), folderOf("a/b"));
    unsetenv("XDG_DATA_HOME");
}

} // namespace
} // namespace rondo::sim
