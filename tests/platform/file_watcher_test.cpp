#include "support/testing.hpp"

#include <rondo/platform/file_watcher.hpp>

#include <filesystem>
#include <fstream>

namespace rondo::platform {
namespace {

namespace fs = std::filesystem;

/// Time passes only when a test says so.
class Watching : public testing::Test {
protected:
    Watching() {
        folder.write("a", "old");
        watch({"a", "b", "later/c"});
    }

    void watch(std::vector<std::string> names) {
        for (std::string& name : names) name = pathOf(name);
        watcher.watch(names);
        after(FileWatcher::kQuietIfOpen); // The files are newer than the watcher.
    }
    [[nodiscard]] std::string pathOf(const std::string& name) const { return folder.path() + "/" + name; }

    /// The names of the files that are given out in that time.
    std::string after(double seconds) {
        std::string names;
        for (const double step : {0.0, seconds * 1.01})
            for (const std::string& path : watcher.poll(time += step)) names += path.substr(folder.path().size() + 1);
        return names;
    }

    test::TempFolder folder;
    FileWatcher watcher;
    double time = 0;
};

TEST_F(Watching, FilesThatAreSavedTogetherAreGivenOutOnceAndTogether) {
    folder.write("other", "new");
    EXPECT_EQ(after(1), "");
    folder.write("a", "newer");
    EXPECT_EQ(after(FileWatcher::kQuiet / 2), "");
    folder.write("b", "new");
    EXPECT_EQ(after(FileWatcher::kQuiet / 2), "");
    EXPECT_EQ(after(FileWatcher::kQuiet / 2), "ab");

    const std::size_t allocations = test::allocationCount();
    EXPECT_EQ(after(10), "");
    EXPECT_EQ(test::allocationCount(), allocations);
}

TEST_F(Watching, ARenameOverAFileCountsEvenIfItsSizeAndTimeAreTheSame) {
    for (const char* text : {"one", "two"}) {
        fs::last_write_time(folder.write("draft", text), fs::last_write_time(pathOf("a")));
        fs::rename(pathOf("draft"), pathOf("a"));
        EXPECT_EQ(after(FileWatcher::kQuiet), "a");
    }
}

TEST_F(Watching, AFileThatIsMovedAwayOrEmptiedIsGivenTimeToComeBack) {
    fs::rename(pathOf("a"), pathOf("a~"));
    EXPECT_EQ(after(FileWatcher::kQuietIfAbsent / 2), "");
    folder.write("a", "");
    EXPECT_EQ(after(FileWatcher::kQuietIfAbsent / 2), "");
    folder.write("a", "new");
    EXPECT_EQ(after(FileWatcher::kQuiet), "a");
    fs::remove(pathOf("a"));
    EXPECT_EQ(after(FileWatcher::kQuietIfAbsent), "a");
}

TEST_F(Watching, AHalfWrittenFileWaitsForItsWriterButNotForEver) {
    std::ofstream file(pathOf("a"));
    file << "first half" << std::flush;
    EXPECT_EQ(after(FileWatcher::kQuietIfOpen / 2), "");
    file << "second half";
    file.close();
    EXPECT_EQ(after(FileWatcher::kQuiet), "a");

    file.open(pathOf("a"));
    file << "never closed" << std::flush;
    EXPECT_EQ(after(FileWatcher::kQuietIfOpen), "a");
}

TEST_F(Watching, FoldersMayComeLaterAndLinksAreFollowed) {
    folder.write("later/c", "new");
    EXPECT_EQ(after(FileWatcher::kQuiet), "later/c");
    fs::create_symlink(folder.write("elsewhere/target", "old"), pathOf("b"));
    EXPECT_EQ(after(FileWatcher::kQuiet), "b");
    folder.write("elsewhere/target", "newer");
    EXPECT_EQ(after(FileWatcher::kQuiet), "b");
}

TEST_F(Watching, AnEditBeforeAFileIsWatchedIsNotLost) {
    const std::string path = folder.write("d", "new");
    watcher.watch({&path, 1});
    folder.write("a", "no longer watched");
    EXPECT_EQ(after(FileWatcher::kQuiet), "d");
}

TEST_F(Watching, OneOfManyFilesIsSeenAtOnce) {
    std::vector<std::string> names(1000);
    for (std::size_t index = 0; index < names.size(); index++) names[index] = std::to_string(index);
    watch(names);
    folder.write("999", "new");
    EXPECT_EQ(after(FileWatcher::kQuiet), "999");
}

} // namespace
} // namespace rondo::platform
