#include "support/testing.hpp"

#include <rondo/core/text.hpp>

#include <array>
#include <filesystem>

namespace rondo {
namespace {

using namespace std::string_view_literals;

TEST(SourceFile, ReadsTheSameTextHoweverItWasSaved) {
    for (const std::string_view bytes :
         {"é\nb"sv, "\xef\xbb\xbfé\r\nb"sv, "é\rb"sv, "\xff\xfe\xe9\0\r\0\n\0b\0"sv, "\xfe\xff\0\xe9\0\n\0b"sv})
        EXPECT_EQ(SourceFile::decode("a", bytes)->text(), "é\nb");
}

TEST(SourceFile, NamesThePlaceOfABadByte) {
    EXPECT_EQ(test::outcome(SourceFile::decode("a", "ok\ncaf\xe9 au lait")), "file.encoding a:2:4");
    EXPECT_EQ(test::outcome(SourceFile::decode("a", "a\0b"sv)), "file.encoding a:1:2");
}

TEST(SourceFiles, ResolvesPathsInsideTheGame) {
    EXPECT_EQ(resolvePath("lib/a.mjs", "./b.mjs"), "lib/b.mjs");
    EXPECT_EQ(resolvePath("lib/a.mjs", "..\\x\\b.mjs"), "x/b.mjs");
    for (const char* path : {"../../b.mjs", "/b.mjs", "C:\\b.mjs", "x/../../../b.mjs"})
        EXPECT_EQ(test::outcome(resolvePath("lib/a.mjs", path)), "file.outside-game") << path;
}

TEST(SourceFiles, DoesNotFollowALinkOutOfTheGame) {
    test::TempFolder folder;
    folder.write("game/inside.txt", "in");
    std::filesystem::create_symlink(folder.write("outside.txt", "out"), folder.path() + "/game/link.txt");
    SourceFiles files(folder.path() + "/game");
    EXPECT_OK(files.read("inside.txt"));
    EXPECT_EQ(test::outcome(files.read("link.txt")), "file.outside-game");
}

TEST(SourceFiles, KeepsWhatItFirstRead) {
    test::TempFolder folder;
    folder.write("a.txt", "first");
    SourceFiles files(folder.path());
    ASSERT_OK(files.read("a.txt"));
    EXPECT_FALSE(files.read("b.txt"));
    folder.write("a.txt", "second");
    folder.write("b.txt", "late");
    EXPECT_EQ((*files.read("./a.txt"))->text(), "first");
    EXPECT_FALSE(files.read("b.txt"));
}

TEST(SourceFiles, ExplainsWhatItCannotRead) {
    test::TempFolder folder;
    folder.write("sub/Spin.mjs", "");
    std::filesystem::resize_file(folder.write("huge.txt", ""), SourceFiles::kMaxFileSize + 1);
    SourceFiles files(folder.path());
    EXPECT_EQ(files.read("sub/spin.mjs").error().hint, "did you mean 'Spin.mjs'?");
    EXPECT_EQ(test::outcome(files.read("sub")), "file.unreadable");
    EXPECT_EQ(test::outcome(files.read("huge.txt")), "file.too-large");
}

TEST(FormatError, QuotesTheLineAndMarksThePlace) {
    SourceFiles files;
    files.add("a.drs", "first\n\tlet é = oops + 1\n");
    const Error error{.code = "DS0205",
                      .message = "no \x1b[31m",
                      .where = files.find("a.drs")->locate(16, 4),
                      .hint = "try this",
                      .rule = "system Fall",
                      .entity = "ball",
                      .tick = 3};
    EXPECT_EQ(formatError(error, &files), "a.drs:2:10: error: no ?[31m [DS0205]\n"
                                          "    2 | \tlet é = oops + 1\n"
                                          "      | \t        ^^^^\n"
                                          "  in system Fall on entity 'ball' at tick 3\n"
                                          "  hint: try this\n");
}

TEST(FormatError, ShowsOnlyPartOfALongLine) {
    SourceFiles files;
    files.add("a.json", std::string(5000, 'x') + "!" + std::string(5000, 'x'));
    const std::string text = formatError({"c", "m", files.find("a.json")->locate(5000)}, &files);
    EXPECT_LT(text.size(), 300U);
    const auto column = [&](char c) { return text.find(c) - text.rfind('\n', text.find(c)); };
    EXPECT_EQ(column('!'), column('^'));
}

TEST(Text, SuggestsTheNearestWord) {
    constexpr std::array kKeys{"position"sv, "rotation"sv, "scale"sv};
    EXPECT_EQ(suggestWord("postion", kKeys), "did you mean 'position'?");
    EXPECT_EQ(suggestWord("Scael", kKeys), "did you mean 'scale'?");
    EXPECT_EQ(suggestWord("size", kKeys), "the choices are 'position', 'rotation' and 'scale'");
}

} // namespace
} // namespace rondo
