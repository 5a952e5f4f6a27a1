#include "baking.hpp"

#include "readers.hpp"

#include <rondo/assets/library.hpp>

#include <csignal>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

namespace rondo::importers {
namespace {

/// Rolling ground, with `side` squares along each edge.
std::string hills(int side) {
    std::vector<float> positions;
    std::vector<std::uint16_t> indices;
    for (int z = 0; z <= side; z++) {
        for (int x = 0; x <= side; x++) {
            positions.append_range(std::array{1.F * x, 4 * std::sin(x / 20.F) * std::cos(z / 15.F), 1.F * z});
            if (x == side || z == side) continue;
            for (const int step : {0, side + 1, 1, 1, side + 1, side + 2}) indices.push_back(z * (side + 1) + x + step);
        }
    }
    Gltf file;
    file.add("VEC3", positions);
    file.add("SCALAR", indices);
    file.top = R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])";
    return file.glb();
}

using Edge = std::pair<Point, Point>;

/// Leaves in `open` the edges that have a triangle on one side only.
void addEdges(const Geometry& geometry, const Detail& detail, std::multiset<Edge>& open) {
    for (std::size_t i = 0; i < detail.indexCount; i++) {
        const auto at = [&](std::size_t corner) {
            return geometry.vertices[geometry.indices[detail.firstIndex + corner]].position;
        };
        const Point from = at(i), to = at(i % 3 == 2 ? i - 2 : i + 1);
        if (const auto twin = open.find({to, from}); twin != open.end())
            open.erase(twin);
        else
            open.emplace(from, to);
    }
}

TEST_F(Baking, ALargeMeshIsCutIntoPartsThatMeetAtAnyLevelsOfDetail) {
    constexpr int kSide = 135;
    const Model model = baked("a.glb", hills(kSide));
    const std::vector<PartInfo>& parts = model.contents().parts;
    ASSERT_GT(parts.size(), 2U);
    std::size_t triangles = 0;
    std::multiset<Edge> open;
    Model::Buffer buffer;
    for (std::size_t part = 0; part < parts.size(); part++) {
        EXPECT_LE(parts[part].bytes(), kPieceBytes);
        triangles += parts[part].triangleCount;
        const Geometry geometry = model.readPart(part, buffer).value();
        ASSERT_GE(geometry.details.size(), 3U);
        EXPECT_LT(geometry.details.back().indexCount, geometry.details[0].indexCount / 8);
        EXPECT_TRUE(std::ranges::is_sorted(geometry.details, {}, &Detail::deviation));
        addEdges(geometry, geometry.details[geometry.details.size() - 1 - part % 2], open);
    }
    EXPECT_EQ(triangles, 2U * kSide * kSide);
    const auto onRim = [](const Point& p) { return p[0] == 0 || p[0] == kSide || p[2] == 0 || p[2] == kSide; };
    EXPECT_EQ(std::ranges::count_if(open, [&](const Edge& edge) { return !onRim(edge.first) || !onRim(edge.second); }),
              0);

    const Outline& outline = model.outline();
    EXPECT_LE(outline.surface.indices.size(), 3 * Outline::kMaxSurfaceTriangles);
    EXPECT_GT(outline.surface.indices.size(), 3000U);
    EXPECT_NEAR(outline.bounds.high.y, 4, 0.01);
    EXPECT_EQ(std::ranges::max(outline.hull, {}, [](const Point& p) { return p[1]; })[1], outline.bounds.high.y);
}

TEST_F(Baking, TheSameSourceGivesTheSameBytesWhereverItIs) {
    const std::string file = hills(30);
    EXPECT_EQ(baked("a.glb", file).digest(), baked("elsewhere/b.glb", file).digest());
}

TEST_F(Baking, ProgressRisesAndCanCancel) {
    folder.write("a.glb", hills(30));
    std::vector<double> heard;
    EXPECT_OK(bake({folder.path(), "a.glb"}, [&](std::string_view, double fraction) {
        heard.push_back(fraction);
        return true;
    }));
    EXPECT_TRUE(std::ranges::is_sorted(heard));
    EXPECT_GT(heard.back(), 0.9);
    EXPECT_EQ(test::outcome(bake({folder.path(), "a.glb"}, [](auto, double done) { return done < 0.5; })),
              "import.cancelled");
}

TEST_F(Baking, ALibraryNoticesATextureThatArrivesLater) {
    folder.write("a.obj", kQuadObj);
    folder.write("m.mtl", "newmtl paint\nmap_Kd wood.png\n");
    const auto load = [&] {
        return Library({folder.path(), importer(), folder.path() + "/cache"}).load("a.obj").wait();
    };
    EXPECT_EQ(load().warnings.size(), 1U);
    EXPECT_EQ(load().origin, Progress::Origin::Cache);
    folder.write("wood.png", png(1, {1, 2, 3, 255}));
    EXPECT_EQ(load().model->contents().textures.size(), 1U);
    EXPECT_EQ(load().origin, Progress::Origin::Cache);
}

TEST(Isolation, ACrashAHangAndGreedAreErrors) {
    const Work crash = [](Supervisor&) -> Result<std::string> { std::abort(); };
    const Work spin = [](Supervisor&) -> Result<std::string> { _exit(std::raise(SIGXCPU)); };
    const Work sleep = [](Supervisor&) -> Result<std::string> { _exit(pause()); };
    EXPECT_EQ(test::outcome(isolate(crash, {})), "import.malformed");
    EXPECT_EQ(test::outcome(isolate(spin, {})), "import.too-slow");
    EXPECT_EQ(test::outcome(isolate(sleep, [](auto, auto) { return false; })), "import.cancelled");
#ifndef __SANITIZE_ADDRESS__ // whose allocator ends the process instead of throwing
    const auto reserveAfter = [](std::uint64_t input) {
        return [input](Supervisor& supervisor) -> Result<std::string> {
            supervisor.allowFor(input);
            void* room = std::malloc(1 << 30); // the tests' own `new` never throws
            if (!room) throw std::bad_alloc();
            std::free(room);
            return "there was room";
        };
    };
    EXPECT_EQ(test::outcome(isolate(reserveAfter(1000), {})), "import.too-large");
    EXPECT_EQ(isolate(reserveAfter(10'000'000), {}), "there was room");
#endif
}

TEST_F(Baking, WorkThatIsStuckIsStartedAgain) {
    const Work stuckOnce = [&](Supervisor&) -> Result<std::string> {
        if (mkdir((folder.path() + "/tried").c_str(), 0700) == 0) pause();
        return "done";
    };
    EXPECT_EQ(isolate(stuckOnce, {}, std::chrono::milliseconds(300)), "done");
}

/// In this process, where a crash would show.
TEST_F(Baking, MutatedSourcesGiveAModelOrAnError) {
    using namespace std::string_literals;
    folder.write("a.bin", rigged().buffer);
    folder.write("m.mtl", "newmtl paint\nKd 1 0 0\n");
    const std::vector<std::pair<std::string, std::string>> sources{
        {"a.glb", rigged().glb()},
        {"a.gltf", rigged().json("a.bin")},
        {"a.obj", kQuadObj},
        {"a.stl", kTriangleStl},
        {"a.png", png(2, Bytes(16, 7))},
        {"a.tga", "\0\0\12\0\0\0\0\0\0\0\0\0\2\0\2\0\30\0\x82\1\2\3\0\4\5\6"s},
        {"a.hdr", "#?RGBE\n\n-Y 1 +X 8\n\2\2\0\10\x88\x80\x88\x40\x86\x20\2\x20\x20\x88\x88"s}};
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable
    for (const auto& [name, bytes] : sources) {
        int refused = 0;
        for (int round = 0; round < 150; round++) {
            std::string mutant = bytes;
            for (unsigned edits = 1 + random() % 2; edits > 0; edits--) {
                std::size_t at = random() % mutant.size();
                // A changed digit gets further than a changed bracket.
                if (round % 2 == 0) at = std::min(mutant.find_first_of("0123456789", at), mutant.size() - 1);
                mutant[at] = static_cast<char>(round % 2 == 0 ? '0' + random() % 10 : random());
            }
            if (round % 10 == 0) mutant.resize(random() % mutant.size());
            folder.write(name, mutant);
            Supervisor none;
            const Result<std::string> result = bakeHere({folder.path(), name}, none);
            ASSERT_TRUE(result ? Model::fromBytes(*result)->verify().has_value() : !result.error().message.empty());
            refused += result ? 0 : 1;
        }
        EXPECT_GT(refused, 15) << name;
    }
}

} // namespace
} // namespace rondo::importers
