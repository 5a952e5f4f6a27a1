// The parts that need no device: shapes, nodes and PNG files.
#include "support/testing.hpp"

#include <rondo/render/image.hpp>
#include <rondo/render/mesh_builder.hpp>
#include <rondo/render/scene.hpp>

#include <png.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

namespace rondo::render {
namespace {

using std::numbers::pi;
using test::outcome;

Vec3 toVec3(const std::array<float, 3>& parts) {
    return {parts[0], parts[1], parts[2]};
}

/// Right only if the surface is closed and faces outward. Also checks each normal against its triangle.
double volumeOf(const MeshBuilder& builder) {
    const MeshData mesh = builder.build();
    double volume = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return mesh.vertices.at(mesh.indices[first + i]); };
        const Vec3 a = toVec3(corner(0).position), b = toVec3(corner(1).position), c = toVec3(corner(2).position);
        volume += dot(a, cross(b, c)) / 6;
        for (std::size_t i = 0; i < 3; i++)
            EXPECT_NEAR(dot(toVec3(corner(i).normal), normalized(cross(b - a, c - a))), 1, 0.03);
    }
    return volume;
}

TEST(MeshBuilder, ShapesAreClosedAndFaceOutward) {
    for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{-2, 1, 0.5}}) {
        for (const int segments : {63, 64}) {
            const auto shape = [&] {
                return MeshBuilder().segments(segments).place({{3, 4, 5}, Quat::fromEulerDegrees({10, 20, 30}), scale});
            };
            EXPECT_NEAR(volumeOf(shape().box({1, 2, 3})), 6, 1e-4);
            EXPECT_NEAR(volumeOf(shape().sphere(1)), 4 * pi / 3, 0.03);
            EXPECT_NEAR(volumeOf(shape().capsule(1, 5)), 4 * pi / 3 + 3 * pi, 0.05);
            EXPECT_NEAR(volumeOf(shape().cylinder(1, 2)), 2 * pi, 0.02);
            EXPECT_NEAR(volumeOf(shape().cone(1, 3)), pi, 0.01);
        }
    }
    EXPECT_NEAR(volumeOf(MeshBuilder().place({.position = kUp}).plane(2, 3)), 2, 1e-6); // the pyramid under it
}

TEST(SceneNode, FollowsItsParentUntilTheyPart) {
    SceneNode moon({.position = {1, 0, 0}}), other;
    {
        SceneNode planet({{10, 0, 0}, Quat::fromAxisAngle(kUp, pi / 2), {2, 2, 2}});
        other.addChild(moon);
        planet.addChild(moon);
        EXPECT_TRUE(other.children().empty());
        EXPECT_LT(length(moon.worldMatrix().origin - Vec3{10, 0, -2}), 1e-12);
        other.addChild(planet);
    }
    EXPECT_TRUE(other.children().empty());
    EXPECT_EQ(moon.parent(), nullptr);
    EXPECT_EQ(moon.worldMatrix().origin, (Vec3{1, 0, 0}));
}

const Image kTwoPixels{2, 1, {1, 2, 3, 255, 250, 128, 0, 255}};

TEST(Png, ReadsBackTheSame) {
    test::TempFolder folder;
    const std::string path = folder.write("a picture.png", "old"), link = folder.path() + "/link.png";
    std::filesystem::create_symlink(path, link);
    ASSERT_OK(writePng(kTwoPixels, link));
    EXPECT_TRUE(std::filesystem::is_symlink(link));

    png_image png{.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_file(&png, path.c_str()));
    Image read{static_cast<int>(png.width), static_cast<int>(png.height),
               std::vector<std::uint8_t>(PNG_IMAGE_SIZE(png))};
    ASSERT_TRUE(png_image_finish_read(&png, nullptr, read.pixels.data(), 0, nullptr));
    EXPECT_EQ(read, kTwoPixels);
}

TEST(Png, AFailedWriteLeavesWhatWasThere) {
    test::TempFolder folder;
    const std::string path = folder.write("picture.png", "old");
    EXPECT_EQ(outcome(writePng(kTwoPixels, folder.path() + "/missing/picture.png")), "image.write");
    EXPECT_EQ(outcome(writePng(kTwoPixels, folder.path())), "image.write");
    EXPECT_EQ(outcome(writePng(Image{2, 2, {0}}, path)), "image.size");

    // As if the disk filled up after 20 bytes.
    rlimit old{};
    getrlimit(RLIMIT_FSIZE, &old);
    const rlimit small{20, old.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Status status = writePng(kTwoPixels, path);
    setrlimit(RLIMIT_FSIZE, &old);
    std::signal(SIGXFSZ, handler);

    EXPECT_EQ(outcome(status), "image.write");
    EXPECT_EQ(test::readFile(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

} // namespace
} // namespace rondo::render
