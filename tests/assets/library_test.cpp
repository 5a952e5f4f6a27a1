#include "sample.hpp"
#include "support/testing.hpp"

#include <rondo/assets/library.hpp>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <thread>

namespace rondo::assets {
namespace {

namespace fs = std::filesystem;
using Origin = Progress::Origin;
using test::outcome;

/// Its importer names the first node after the source's text. "slow" goes on until it is cancelled.
struct Loading : testing::Test {
    test::TempFolder game, cache;
    std::atomic<int> bakes = 0;
    Library::Options options{game.path(), {[this](auto&&... given) { return bake(given...); }, "1"}, cache.path()};

    Result<std::string> bake(const Source& source, const ProgressListener& listener) {
        bakes++;
        Draft draft = sampleDraft();
        const std::string text = draft.outline.nodes[0].name = source.read(source.fileName()).value();
        if (text == "bad") return fail("import.malformed", "bad");
        if (text == "throws") throw std::bad_alloc();
        while (text == "slow")
            if (!listener("dawdling", 0.5)) return fail("import.cancelled", "cancelled");
        draft.provenance.inputs = {{"paint.png", source.read("paint.png").transform(hashText).value_or(0)}};
        return writeModel(std::move(draft));
    }

    /// As a new run of the game would.
    Progress load(std::string_view path) { return Library(options).load(path).wait(); }
    std::string failure(std::string_view path) { return load(path).error.value_or(Error{"ok"}).code; }
    std::vector<fs::path> entries() { return {fs::directory_iterator(cache.path()), {}}; }
};

TEST_F(Loading, BakesOnceAndThenUsesTheCacheWithTheSameWarnings) {
    game.write("m/a.src", "one");
    const Progress first = load("m/a.src"), second = load("m/./a.src");
    EXPECT_EQ(first.origin, Origin::Importer);
    EXPECT_EQ(second.origin, Origin::Cache);
    EXPECT_EQ(second.state, Progress::State::Ready);
    EXPECT_EQ(second.model->digest(), first.model->digest());
    EXPECT_EQ(second.warnings.at(0).where.file, "m/a.src");
    EXPECT_EQ(bakes, 1);
}

TEST_F(Loading, BakesAgainWhenTheSourceAFileThatItNamesOrTheImporterChanges) {
    game.write("a.src", "one");
    std::ignore = load("a.src");
    game.write("a.src", "two");
    EXPECT_EQ(load("a.src").model->outline().nodes[0].name, "two");
    for (const char* paint : {"red", "blue"}) {
        game.write("paint.png", paint);
        EXPECT_EQ(load("a.src").origin, Origin::Importer);
    }
    options.importer.version = "2";
    EXPECT_EQ(load("a.src").origin, Origin::Importer);
    EXPECT_EQ(load("a.src").origin, Origin::Cache);
}

TEST_F(Loading, MendsADamagedCache) {
    game.write("a.src", "one");
    std::ignore = load("a.src");
    const std::string entry = entries().at(0).string();
    std::string bytes = test::readFile(entry);
    bytes[Container::fromBytes(bytes, {})->find({'B', 'A', 'N', 'D'})->offset] ^= 1;
    for (const std::string& damaged : {bytes, bytes.substr(0, 100)}) {
        std::ofstream(entry, std::ios::binary) << damaged;
        EXPECT_OK(load("a.src").model->verify());
        EXPECT_EQ(load("a.src").origin, Origin::Cache);
    }
    EXPECT_EQ(bakes, 3);
}

TEST_F(Loading, DoesWithoutACacheThatCannotBeWritten) {
    game.write("a.src", "one");
    options.cache = cache.write("a file", "") + "/under it";
    const Progress progress = load("a.src");
    EXPECT_OK(progress.model->verify());
    EXPECT_EQ(progress.cacheWarning->code, "cache.unwritable");
}

TEST_F(Loading, TrimsTheCacheButLeavesOtherFiles) {
    options.cacheBytes = 1;
    cache.write("notes.txt", "mine");
    for (const char* name : {"a.src", "b.src", "c.src"}) {
        game.write(name, name);
        std::ignore = load(name);
    }
    EXPECT_EQ(entries().size(), 2U);
    EXPECT_EQ(load("c.src").origin, Origin::Cache);
}

TEST_F(Loading, OpensABakedFileWithNoImporterAndNoThread) {
    game.write("a.baked", writeModel(sampleDraft()));
    game.write("a.src", "one");
    options = {.root = game.path(), .workers = 0};
    Library library(options);
    EXPECT_EQ(library.load("a.baked").progress().state, Progress::State::Ready);
    EXPECT_EQ(failure("a.src"), "import.unavailable");
}

TEST_F(Loading, SaysWhatWentWrong) {
    game.write("bad.src", "bad");
    game.write("throws.src", "throws");
    game.write("a.baked", "not really");
    EXPECT_EQ(failure("bad.src"), "import.malformed");
    EXPECT_EQ(load("bad.src").error->where.file, "bad.src");
    EXPECT_EQ(failure("throws.src"), "import.failed");
    EXPECT_EQ(failure("a.baked"), "baked.not-baked");
    EXPECT_EQ(failure("none.src"), "file.missing");
    EXPECT_EQ(failure(""), "file.missing");
    EXPECT_EQ(failure(cache.write("outside.src", "one")), "file.outside-root");
    EXPECT_TRUE(Library(options).load({cache.path(), "outside.src"}).wait().model);
}

TEST_F(Loading, SharesALoadUntilItIsForgotten) {
    game.write("a.src", "one");
    Library library(options);
    std::ignore = library.load("a.src").wait();
    game.write("a.src", "two");
    EXPECT_EQ(library.load("./a.src").progress().model->outline().nodes[0].name, "one");
    library.forget("a.src");
    EXPECT_EQ(library.load("a.src").wait().model->outline().nodes[0].name, "two");
}

TEST_F(Loading, ASlowBakeCanBePolledOvertakenAndCancelled) {
    game.write("slow.src", "slow");
    game.write("a.src", "one");
    std::optional<Library> library(options);
    const Load slow = library->load("slow.src");
    while (slow.progress().stage != "dawdling") std::this_thread::yield();
    EXPECT_TRUE(library->load("a.src").wait().model);
    EXPECT_FALSE(slow.finished());
    slow.cancel();
    EXPECT_EQ(slow.wait().error->code, "import.cancelled");

    const Load again = library->load("slow.src");
    EXPECT_FALSE(again.finished());
    library.reset();
    EXPECT_EQ(again.progress().error->code, "import.cancelled");
}

TEST_F(Loading, ASourceReadsInsideItsRootAndNowhereElse) {
    game.write("Textures/Wood.PNG", "wood");
    const std::string outside = cache.write("secret", "secret");
    fs::create_symlink(outside, game.path() + "/link");
    fs::create_directory_symlink(cache.path(), game.path() + "/linked");
    const Source source{game.path(), "models/a.obj"};
    EXPECT_EQ(source.read("..\\textures\\wood.png"), "wood");
    for (const char* name : {outside.c_str(), "../../secret", "../link", "../linked/secret", "C:\\secret"})
        EXPECT_EQ(outcome(source.read(name)), "file.outside-root") << name;
    EXPECT_EQ(outcome(source.read("../Textures")), "file.unreadable");
    EXPECT_EQ(outcome(source.read("wood.png")), "file.missing");
}

} // namespace
} // namespace rondo::assets
