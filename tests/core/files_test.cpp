#include "support/testing.hpp"

#include <rondo/core/files.hpp>

#include <sys/resource.h>

#include <csignal>
#include <filesystem>

namespace rondo {
namespace {

namespace fs = std::filesystem;

class ReplaceFile : public testing::Test {
protected:
    void SetUp() override { ASSERT_FALSE(replaceFile(path, "old")); }

    /// Writes more than the process may, and gives the error's number.
    [[nodiscard]] int writeTooMuch() const {
        const rlimit noCore{0, 0}, small{4096, 4096};
        setrlimit(RLIMIT_CORE, &noCore);
        setrlimit(RLIMIT_FSIZE, &small);
        return replaceFile(path, std::string(100'000, 'x')).value();
    }
    [[nodiscard]] std::ptrdiff_t fileCount() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

    test::TempFolder folder;
    std::string path = folder.path() + "/game.save", link = folder.path() + "/link";
};

TEST_F(ReplaceFile, LeavesOnlyTheNewFile) {
    EXPECT_FALSE(replaceFile(path, "new"));
    EXPECT_EQ(test::readFile(path), "new");
    EXPECT_EQ(fileCount(), 1);
}

TEST_F(ReplaceFile, FollowsALink) {
    fs::create_symlink(path, link);
    EXPECT_FALSE(replaceFile(link, "new"));
    EXPECT_EQ(test::readFile(path), "new");
    EXPECT_TRUE(fs::is_symlink(link));
}

TEST_F(ReplaceFile, AFullDiskLeavesTheOldFileAndNoDraft) {
    EXPECT_EXIT((std::signal(SIGXFSZ, SIG_IGN), _exit(writeTooMuch())), testing::ExitedWithCode(EFBIG), "");
    EXPECT_EQ(test::readFile(path), "old");
    EXPECT_EQ(fileCount(), 1);
}

TEST_F(ReplaceFile, AKillHalfWayLeavesTheOldFile) {
    EXPECT_EXIT((std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); }), _exit(writeTooMuch())),
                testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(test::readFile(path), "old");
    EXPECT_FALSE(replaceFile(path, "new"));
    EXPECT_EQ(test::readFile(path), "new");
}

} // namespace
} // namespace rondo
