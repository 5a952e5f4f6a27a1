#include "baking.hpp"
#include "readers.hpp"

#include <random>

namespace rondo::importers {
namespace {

std::string columns(std::string_view type, std::string names) {
    return format("property {} {}\n", type, replaced(std::move(names), " ", format("\nproperty {} ", type)));
}

std::string restColumns(std::string_view type, int count) {
    std::string text;
    for (int index = 0; index < count; index++) text += format("property {} f_rest_{}\n", type, index);
    return text;
}

// Each file holds the same splat, after a smaller one where it can: orange, half clear, at (1, 2, 3), with deviations
// of 1, 0.5 and 0.25, and turned a quarter about Z. Its harmonics' second coefficient is 1 for red and -0.5 for blue.
const std::vector<float> kSmall{9, 9, 9, 0, 0, 0, 0, -5, -5, -5, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
const std::vector<float> kLarge{1, 2, 3, 1.7725F, 0, -1.7725F, 0, 0, -0.6931F, -1.3863F, 2, 0,
                                0, 2, 0, 1,       0, 0,        0, 0, 0,        -0.5F,    0};

std::string plainHeader(std::string_view encoding, std::string_view rows = "2") {
    return format(
        "ply\nformat {} 1.0\ncomment a test\nelement vertex {}\n{}{}end_header\n", encoding, rows,
        columns("float", "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3"),
        restColumns("float", 9));
}

std::string plain() {
    return plainHeader("binary_little_endian") + bytesOf(kSmall) + bytesOf(kLarge);
}

std::string bigEndian() {
    std::string body = bytesOf(kSmall) + bytesOf(kLarge);
    for (auto word = body.begin(); word != body.end(); word += 4) std::reverse(word, word + 4);
    return plainHeader("binary_big_endian") + body;
}

std::string text() {
    std::string file = plainHeader("ascii");
    for (const auto* row : {&kSmall, &kLarge}) {
        for (const float value : *row) file += format("{} ", value);
        file += '\n';
    }
    return file;
}

std::string compressed() {
    return format(
               "ply\nformat binary_little_endian 1.0\nelement chunk 1\n{}element vertex 1\n{}element sh "
               "1\n{}end_header\n",
               columns("float", "min_x min_y min_z max_x max_y max_z min_scale_x min_scale_y min_scale_z max_scale_x "
                                "max_scale_y max_scale_z min_r min_g min_b max_r max_g max_b"),
               columns("uint", "packed_position packed_rotation packed_scale packed_color"), restColumns("uchar", 9)) +
           bytesOf<float>({-7, 2, -7, 1, 7, 3, 0, -7, -1.3863F, 7, -0.6931F, 7, 0, 0.5F, 0, 1, 7, 7}) +
           bytesOf<std::uint32_t>({0xffe007ff, 3U << 30 | 1023 << 20 | 512 << 10 | 512, 0x001ff800, 0xff000080}) +
           bytesOf<std::uint8_t>({128, 160, 128, 128, 128, 128, 128, 111, 128});
}

std::string dotSplat() {
    return bytesOf<float>({1, 2, 3, 1, 0.5F, 0.25F}) + bytesOf<std::uint8_t>({255, 128, 0, 128, 219, 128, 128, 219});
}

TEST_F(Baking, EachSplatFormatGivesTheSameSplat) {
    for (const auto& [name, bytes] : {std::pair("plain.ply", plain()),
                                      {"big.PLY", bigEndian()},
                                      {"text.ply", text()},
                                      {"crlf.ply", replaced(text(), "\n", "\r\n")},
                                      {"a.compressed.ply", compressed()},
                                      {"a.SPLAT", dotSplat()}}) {
        SCOPED_TRACE(name);
        const Model model = baked(name, bytes);
        const CloudInfo& cloud = model.contents().cloud;
        Model::Buffer buffer;
        const SplatRun run = model.readSplats(0, buffer).value();
        const Splat splat = run.splats[0];
        EXPECT_EQ(splat.position, (Point{1, 2, 3}));
        EXPECT_NEAR(splat.opacity, 0x8000, 200);
        for (std::size_t axis = 0; axis < 3; axis++) {
            EXPECT_NEAR(fromHalf(splat.spread[axis]), 1.0 / (1 << axis), 1e-3);
            EXPECT_NEAR((splat.color >> 10 * axis & 1023) * 3.0 / 1023 - 1, 1 - 0.5 * axis, 0.01);
        }
        for (std::size_t part = 0; part < 4; part++)
            EXPECT_NEAR(splat.rotation[part] / 32767.0, part < 2 ? 0 : 0.707, 0.01);
        EXPECT_LT(length(model.outline().nodes.at(0).rest.matrix().point({1, 2, 3}) - Vec3{-1, -2, 3}), 1e-9);

        ASSERT_EQ(cloud.degree, bytes == dotSplat() ? 0U : 1U);
        for (std::size_t index = 0; index < cloud.harmonicBytes(); index++)
            EXPECT_NEAR(run.harmonics[index] * cloud.harmonicScale / 127, index == 3 ? 1 : index == 5 ? -0.5 : 0, 0.03);
    }
}

TEST_F(Baking, ManySplatsComeInRunsWithoutTheBrokenOnes) {
    std::string bytes = bytesOf<float>({NAN, 0, 0, 1, 1, 1, 0, 0});
    for (std::uint32_t index = 0; index < CloudInfo::kRunLength + 5; index++) bytes += dotSplat();
    const Model model = baked("many.splat", bytes);
    EXPECT_EQ(warningsOf(model), Codes{"import.bad-splats"});
    ASSERT_EQ(model.contents().cloud.runCount(), 2U);
    Model::Buffer buffer;
    EXPECT_EQ(model.readSplats(1, buffer)->splats.size(), 5U);
}

TEST_F(Baking, BadSplatFilesSayWhatIsWrong) {
    const auto complaint = [&](const std::string& name, const std::string& bytes) {
        const Error error = tryBaking(name, bytes).error();
        EXPECT_EQ(error.where.file, name);
        return format("{}: {}", error.where.line, error.message);
    };
    EXPECT_EQ(complaint("a.ply", plain().substr(0, plain().size() - 1)),
              "0: the file is cut short: it ends after 1 of its 2 'vertex' rows");
    for (const std::string_view encoding : {"ascii", "binary_little_endian"})
        EXPECT_TRUE(complaint("a.ply", plainHeader(encoding, "18446744073709551615")).contains("cut short"));
    EXPECT_EQ(complaint("a.ply", plainHeader("ascii", "-1")), "4: '-1' is not a number of rows");
    EXPECT_EQ(complaint("a.ply", replaced(text(), "-0.5", "half")), "30: 'half' is not a number");
    EXPECT_EQ(complaint("a.ply", replaced(plain(), "rot_3", "w")), "0: the element 'vertex' has no property 'rot_3'");
    EXPECT_TRUE(complaint("a.ply", replaced(compressed(), "chunk 1", "chunk 0")).contains("too few chunks"));
    EXPECT_TRUE(complaint("a.splat", dotSplat() + "x").contains("cut short"));
    EXPECT_EQ(outcome("a.ply", plainHeader("ascii", "0")), "import.empty");
}

TEST_F(Baking, MutatedSplatsGiveACloudOrAnError) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable
    for (const std::string& bytes : {plain(), text(), compressed(), dotSplat()}) {
        int read = 0;
        for (int round = 0; round < 2000; round++) {
            std::string mutant = bytes;
            for (unsigned edits = 1 + random() % 3; edits > 0; edits--)
                mutant[random() % mutant.size()] = static_cast<char>(random());
            if (round % 10 == 0) mutant.resize(random() % mutant.size());
            Supervisor none;
            Import import({}, none);
            if (!readSplats(import, mutant)) continue;
            read++;
            ASSERT_OK(Model::fromBytes(writeModel(std::move(import.draft))).and_then(&Model::verify));
        }
        EXPECT_GT(read, 50);
    }
}

} // namespace
} // namespace rondo::importers
