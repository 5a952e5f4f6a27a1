// The file of a saved game: its versions, and what happens to one that is damaged.
#include "saved_fixture.hpp"

#include <rondo/core/text.hpp>

#include <sys/resource.h>

#include <csignal>

namespace rondo::sim {
namespace {

const Files kGame = filesOf("tests/sim/saved/game");
const std::string kSample = test::readFile(test::sourcePath("tests/sim/saved/version-1.save"));

TEST(SavedFile, Version1StillResumes) {
    const Result<SavedGame> saved = SavedGame::read(kSample);
    ASSERT_OK(saved);
    Resumed game(kGame, *saved);
    ASSERT_OK(game.status);
    EXPECT_EQ(game.warnings(), "");
    ASSERT_OK(game.run(20));
    EXPECT_EQ(game.world().tick(), 60U);
    EXPECT_EQ(game.number("guard", "Guard", "steps"), 60);
    EXPECT_EQ(game.number("guard", "Guard", "at"), 3);
    EXPECT_TRUE(game.world().findById("spark#4/spark"));
    EXPECT_FALSE(game.world().findById("spark#2/spark"));
    EXPECT_TRUE(toJson(game.simulation).contains("2 rings"));
}

TEST(SavedFile, EveryCutIsCalledTruncatedAndEveryChangedByteIsNoticed) {
    for (std::size_t size = 0; size + 1 < kSample.size(); size++) {
        ASSERT_EQ(test::outcome(SavedGame::read(kSample.substr(0, size))), "save.truncated") << size;
        std::string changed = kSample;
        changed[size] ^= 2;
        const std::string outcome = test::outcome(SavedGame::read(changed));
        ASSERT_TRUE(size < 100 ? outcome.starts_with("save.") : outcome == "save.corrupted") << size << " " << outcome;
    }
}

TEST(SavedFile, OtherFilesAreToldApart) {
    std::string newer = kSample;
    newer.replace(newer.find(R"("format":1)"), 10, R"("format":2)");
    EXPECT_EQ(test::outcome(SavedGame::read(newer)), "save.newer-format");
    EXPECT_EQ(test::outcome(SavedGame::read(kGame.at("game.json"))), "save.not-a-save");
    EXPECT_EQ(test::outcome(SavedGame::read(kSample + kSample)), "save.corrupted");
    EXPECT_OK(SavedGame::read(kSample.substr(0, kSample.size() - 1) + "\r\n"));
    EXPECT_EQ(test::outcome(SavedGame::load("/no/such.save")), "file.missing");
}

TEST(SavedFile, AFullDiskOrAKillLeavesTheOldSaveWhole) {
    test::TempFolder folder;
    const std::string path = folder.write("a.save", kSample);
    const SavedGame next = saveOf(Running(kGame));
    const auto writeToAFullDisk = [&](void (*onFull)(int)) {
        const rlimit small{1000, 1000};
        std::signal(SIGXFSZ, onFull);
        setrlimit(RLIMIT_FSIZE, &small);
        _exit(test::outcome(next.write(path)) == "save.unwritable" ? 0 : 1);
    };
    EXPECT_EXIT(writeToAFullDisk(SIG_IGN), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(writeToAFullDisk([](int) { std::raise(SIGKILL); }), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(test::readFile(path), kSample);

    EXPECT_OK(next.write(path));
    EXPECT_EQ(SavedGame::load(path)->bytes(), next.bytes());
    EXPECT_EQ(test::outcome(next.write(folder.write("game.json", "{}"))), "save.would-overwrite");
}

void listValues(const Json& json, std::vector<const Json*>& values) {
    values.push_back(&json);
    for (const Json& item : json.items) listValues(item, values);
    for (const JsonMember& member : json.members) listValues(member.value, values);
}

/// Replaces a value with an awkward one, or with another of the same save.
std::string mutated(std::string body, Random& random) {
    constexpr std::array<std::string_view, 16> kAwkward{
        "0",    "1",    "-1", "2.5", "255",   "67108864",      "67108865", "4294967295",
        "1e30", "null", "[]", "{}",  R"("")", R"("Infinity")", R"("NaN")", "18446744073709551615"};
    const Json json = parseJson(body).value();
    std::vector<const Json*> values;
    listValues(json, values);
    const auto any = [&](const auto& items) { return items[random.below(static_cast<std::uint32_t>(items.size()))]; };
    const Json *target = any(values), *other = any(values);
    for (int tries = 0; tries < 20 && other->kind != target->kind; tries++) other = any(values);
    const std::string with =
        random.below(2) == 0 ? std::string(any(kAwkward)) : body.substr(other->offset, other->size);
    return body.replace(target->offset, target->size, with);
}

void expectMutantsToBeResumedOrRefused(const Files& files, const SavedGame& saved, int count) {
    Running game(files, {.keepGoing = true});
    ASSERT_OK(game.status);
    Random random(1);
    int refused = 0;
    for (int mutant = 0; mutant < count; mutant++) {
        const std::string body = mutated(mutated(std::string(saved.body()), random), random);
        ASSERT_OK(game.simulation.seek(0));
        ASSERT_OK(game.simulation.step({.loaded = {SavedGame::fromBody(body)->asInput()}})) << body;
        refused += game.world().tick() == 0;
        // It may be a game that fails, but it is one that plays, is described and is saved.
        std::ignore = game.run(2);
        std::ignore = toJson(game.simulation);
        std::ignore = game.simulation.saveGame();
    }
    EXPECT_GT(refused, count / 10);
    EXPECT_LT(refused, count - count / 20);
}

/// `RONDO_MUTANTS=20000` makes a longer search of it.
int mutantCount() {
    const char* count = std::getenv("RONDO_MUTANTS");
    return count ? std::stoi(count) : 120;
}

TEST(SavedFile, AnyBodyUnderAGoodChecksumIsResumedOrRefused) {
    expectMutantsToBeResumedOrRefused(kGame, SavedGame::read(kSample).value(), mutantCount());
}

TEST(SavedFile, SoIsAnyBodyOfA2dGame) {
    const Files files = filesOf("examples/cavern");
    Running game(files);
    ASSERT_OK(game.run(30));
    expectMutantsToBeResumedOrRefused(files, saveOf(game), mutantCount() / 4);
}

} // namespace
} // namespace rondo::sim
