// Random lifecycles, which must log what PlayCanvas logs. fuzz/update_digests.mjs says how to look into a failure.
#include "game.hpp"

#include <rondo/core/text.hpp>

#include <sstream>

namespace rondo::scripts {
namespace {

std::uint32_t fnv1a(std::string_view text) {
    std::uint32_t hash = 0x811c'9dc5;
    for (const char byte : text) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x0100'0193;
    return hash;
}

TEST(Fuzz, EverySeedAgreesWithPlayCanvas) {
    const test::TempFolder folder;
    const test::ProcessResult node =
        test::runProcess({"node", test::sourcePath("tests/scripts/fuzz/write_cases.mjs"), folder.path()});
    ASSERT_EQ(node.status, 0) << node.err;

    std::istringstream digests(test::readFile(test::sourcePath("tests/scripts/fuzz/digests.txt")));
    int count = 0;
    for (std::uint32_t seed = 0, digest = 0; digests >> seed >> digest; count++) {
        const std::string source = test::readFile(format("{}/{}.mjs", folder.path(), seed));
        EXPECT_EQ(fnv1a(play(source, 5 + count % 3)), digest) << "seed " << seed;
    }
    EXPECT_EQ(count, 200);
}

} // namespace
} // namespace rondo::scripts
