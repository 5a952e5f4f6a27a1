#include "sample.hpp"
#include "support/testing.hpp"

#include <rondo/assets/shelf.hpp>

#include <filesystem>
#include <thread>

namespace rondo::assets {
namespace {

using Outcome = Shelf::Edit::Outcome;
using test::outcome;

/// A source's text names its first node, which the simulation can see. "paint" names its material, which it cannot.
Result<std::string> bakeSample(const Source& source, const ProgressListener&) {
    Draft draft = sampleDraft();
    draft.outline.nodes[0].name = source.read(source.fileName()).value_or("");
    if (draft.outline.nodes[0].name == "bad") return fail("import.malformed", "bad");
    const Result<std::string> paint = source.read("paint");
    draft.contents.materials[0].name = paint.value_or("");
    draft.provenance.inputs = {{"paint", paint.transform(hashText).value_or(0)}};
    return writeModel(std::move(draft));
}

Status checkTune(std::string_view bytes) {
    return bytes.starts_with("la") ? Status() : fail("tune.broken", "this is no tune");
}

Result<std::uint64_t> lengthOfTune(std::string_view bytes) {
    return checkTune(bytes).transform([&] { return bytes.size(); });
}

struct Shelving : testing::Test {
    test::TempFolder game;
    Shelf shelf{{game.path(), {bakeSample, "1"}, ""}};

    /// As the watcher would.
    Shelf::Edit edit(std::string_view path, std::string_view text) {
        const std::string file = game.write(path, text);
        EXPECT_TRUE(std::ranges::contains(shelf.sought(), file));
        shelf.refresh(file);
        return nextEdit();
    }

    Shelf::Edit nextEdit() {
        for (int tries = 0; tries < 60'000; tries++) {
            if (std::vector<Shelf::Edit> edits = shelf.takeEdits(); !edits.empty()) return edits.at(0);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return {"nothing came of it", Outcome::Broken};
    }

    std::string shownPaint() { return shelf.request("m/ship").wait().model.value().contents().materials[0].name; }
    std::string shownNode() { return shelf.request("m/ship").wait().model.value().outline().nodes[0].name; }
    std::string heard() { return *shelf.read("tune", checkTune).value(); }
};

TEST_F(Shelving, ShowsAnEditedTextureAndLeavesTheSimulationItsOwnModel) {
    game.write("m/ship", "hull");
    game.write("m/paint", "red");
    const Model* taken = shelf.take("m/ship").value();
    const Shelf::Digests digests = shelf.digests();

    const Shelf::Edit result = edit("m/paint", "blue");
    EXPECT_EQ(result.path, "m/ship");
    EXPECT_EQ(result.outcome, Outcome::Shown);
    EXPECT_EQ(shownPaint(), "blue");
    EXPECT_EQ(shelf.revisionOf("m/ship"), 1U);
    EXPECT_EQ(shelf.revisionOf("other"), 0U);
    EXPECT_EQ(shelf.take("m/ship").value(), taken);
    EXPECT_EQ(taken->contents().materials[0].name, "red");
    EXPECT_EQ(shelf.digests(), digests);
}

TEST_F(Shelving, KeepsTheOldModelIfTheEditIsBrokenOrTheSimulationCouldTell) {
    game.write("m/ship", "hull");
    ASSERT_OK(shelf.take("m/ship"));
    const Shelf::Edit broken = edit("m/ship", "bad");
    EXPECT_EQ(broken.outcome, Outcome::Broken);
    EXPECT_EQ(broken.problems.at(0).code, "import.malformed");
    EXPECT_EQ(edit("m/ship", "keel").outcome, Outcome::NeedsReset);
    EXPECT_EQ(shownNode(), "hull");
    EXPECT_EQ(shelf.revision(), 0U);
    EXPECT_EQ(edit("m/ship", "hull").outcome, Outcome::Shown);
}

TEST_F(Shelving, ShowsAnyEditOfAModelThatTheSimulationHasNotRead) {
    game.write("m/ship", "hull");
    EXPECT_EQ(shownNode(), "hull");
    EXPECT_EQ(edit("m/ship", "keel").outcome, Outcome::Shown);
    EXPECT_EQ(shelf.take("m/ship").value()->outline().nodes[0].name, "keel");
}

TEST_F(Shelving, AFileThatWasMissingForATickStaysMissing) {
    EXPECT_EQ(outcome(shelf.take("m/ship")), "file.missing");
    EXPECT_EQ(edit("m/ship", "hull").outcome, Outcome::NeedsReset);
    EXPECT_EQ(outcome(shelf.take("m/ship")), "file.missing");

    EXPECT_EQ(outcome(shelf.measure("tune", lengthOfTune)), "file.missing");
    EXPECT_EQ(edit("tune", "la").outcome, Outcome::NeedsReset);
    EXPECT_EQ(shelf.digests().at("tune"), 0U);
}

TEST_F(Shelving, AFileThatWasMissingForACheckIsLookedForAgain) {
    EXPECT_EQ(outcome(shelf.examine("m/ship")), "file.missing");
    EXPECT_EQ(outcome(shelf.examine("tune", lengthOfTune)), "file.missing");
    EXPECT_EQ(outcome(shelf.examine("other", checkTune)), "file.missing");
    EXPECT_TRUE(shelf.digests().empty());
    EXPECT_EQ(edit("m/ship", "hull").outcome, Outcome::Shown);
    for (const char* path : {"tune", "other"}) game.write(path, "lala");
    EXPECT_OK(shelf.examine("m/ship"));
    EXPECT_EQ(shelf.examine("tune", lengthOfTune).value(), 4U);
    EXPECT_OK(shelf.examine("other", checkTune));
}

TEST_F(Shelving, FollowsASoundUntilItsLengthIsKnownAndThenWhileThatHolds) {
    game.write("tune", "la");
    const Shelf::Bytes first = shelf.read("tune", checkTune).value();
    EXPECT_EQ(edit("tune", "lala").outcome, Outcome::Shown);
    EXPECT_EQ(*first, "la");
    EXPECT_EQ(shelf.measure("tune", lengthOfTune).value(), 4U);

    EXPECT_EQ(edit("tune", "lalo").outcome, Outcome::Shown);
    EXPECT_EQ(edit("tune", "lalala").outcome, Outcome::NeedsReset);
    const Shelf::Edit broken = edit("tune", "hiss");
    EXPECT_EQ(broken.outcome, Outcome::Broken);
    EXPECT_EQ(broken.problems.at(0).where.file, "tune");
    EXPECT_EQ(heard(), "lalo");
    EXPECT_EQ(shelf.measure("tune", lengthOfTune).value(), 4U);
    EXPECT_EQ(shelf.revisionOf("tune"), 2U);
}

TEST_F(Shelving, TheLastOfSeveralQuickSavesWins) {
    game.write("tune", "la");
    EXPECT_EQ(heard(), "la");
    (void)shelf.sought();
    for (const char* text : {"la1", "la2", "la3"}) shelf.refresh(game.write("tune", text));
    EXPECT_EQ(nextEdit().outcome, Outcome::Shown);
    EXPECT_EQ(heard(), "la3");
}

TEST_F(Shelving, ReadsNothingOutsideItsRoot) {
    game.write("tune", "la");
    Shelf inner({game.path() + "/inner"});
    std::filesystem::create_directory(game.path() + "/inner");
    std::filesystem::create_symlink("../tune", game.path() + "/inner/link");
    EXPECT_FALSE(inner.read("../tune"));
    EXPECT_EQ(outcome(inner.read("link")), "file.outside-root");
    EXPECT_EQ(outcome(Shelf({}).read("tune")), "file.missing");
}

TEST_F(Shelving, ABakedFileStandsInForItsSource) {
    game.write("m/ship", "hull");
    const Model* source = shelf.take("m/ship").value();
    game.write("m/Boat.glb.baked", source->readBytes().value());
    Shelf exported({game.path()});
    EXPECT_EQ(exported.take("m/boat.glb").value()->digest(), source->digest());
    EXPECT_EQ(outcome(exported.take("m/ship")), "import.unavailable");
}

TEST_F(Shelving, ASteadyFrameAllocatesNothing) {
    game.write("m/ship", "hull");
    game.write("tune", "la");
    EXPECT_EQ(shownNode() + heard(), "hullla");
    EXPECT_TRUE(shelf.hasSoughtMore());
    (void)shelf.sought();
    const std::size_t before = test::allocationCount();
    const bool isQuiet = !shelf.hasSoughtMore() && shelf.takeEdits().empty() && shelf.request("m/ship").finished() &&
                         shelf.read("tune", checkTune) && shelf.revisionOf("tune") == 0;
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_TRUE(isQuiet);
}

} // namespace
} // namespace rondo::assets
