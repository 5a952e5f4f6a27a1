// Every NAME.mjs under this folder that has a NAME.expected must log exactly that.
#include "game.hpp"

#include <algorithm>
#include <filesystem>

namespace rondo::scripts {
namespace {

std::vector<std::string> findCases() {
    const std::filesystem::path folder = test::sourcePath("tests/scripts");
    std::vector<std::string> cases;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.path().extension() == ".expected")
            cases.push_back(entry.path().lexically_relative(folder).replace_extension());
    std::ranges::sort(cases);
    return cases;
}

class Case : public testing::TestWithParam<std::string> {};

TEST_P(Case, LogsWhatIsExpected) {
    const std::string stem = test::sourcePath("tests/scripts/" + GetParam());
    SourceFiles neighbours(stem.substr(0, stem.rfind('/')));
    EXPECT_EQ(play(test::readFile(stem + ".mjs"), 1, std::move(neighbours)), test::readFile(stem + ".expected"));
}

INSTANTIATE_TEST_SUITE_P(Cases, Case, testing::ValuesIn(findCases()), [](const auto& test) {
    std::string name = test.param;
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == '-'; }, '_');
    return name;
});

} // namespace
} // namespace rondo::scripts
