// Times the main thread drawing 10,000 moving entities under the default sun, with its shadows. It prints one line of
// JSON, with times in nanoseconds for each entity.
// Usage: drawing_bench primitives|spawns|models
#include "must.hpp"
#include "timing.hpp"

#include <rondo/assets/draft.hpp>
#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/model.hpp>

#include <cmath>
#include <filesystem>

namespace {

using namespace rondo;

constexpr int kSide = 100, kCount = kSide * kSide, kFrames = 9;
constexpr std::array kShapes{Shape::Box, Shape::Cone, Shape::Cylinder};

Entity create(World& world, const auto& component) {
    const Entity entity = must(world.create());
    world.write(entity, component);
    return entity;
}

/// A model of one textured part. Gives its path on the shelf.
std::string shelvePrism(assets::Shelf& shelf, int sides) {
    const render::MeshData mesh = render::MeshBuilder().segments(sides).cylinder().build();
    assets::Draft draft{
        .outline = {.nodes = {{.name = "prism", .mesh = 0}}},
        .contents = {.meshes = {{0, 1}}, .materials = {{.albedoMap = 0}}, .textures = {{{1, 1}}}},
        .parts = {{0, mesh.vertices, mesh.indices, {{0, static_cast<std::uint32_t>(mesh.indices.size())}}}},
        .pixels = {std::vector(4, std::byte{255})}};
    const std::string file = std::filesystem::temp_directory_path() / format("rondo-bench-{}.baked", getpid());
    mustWrite(file, assets::writeModel(std::move(draft)));
    std::string path = shelf.supply(file, sides);
    must(shelf.take(path));
    std::filesystem::remove(file);
    return path;
}

/// Each primitive has a colour of its own. The others are spawns of three templates, which are primitives or models.
std::vector<Entity> makeCrowd(World& world, assets::Shelf& shelf, std::string_view kind) {
    std::vector<Entity> templates, crowd;
    for (int sides = 3; const Shape shape : kShapes) {
        templates.push_back(kind == "models"
                                ? create(world, ModelComponent{world.texts().pin(shelvePrism(shelf, sides++))})
                                : create(world, Primitive{.shape = shape}));
        world.setEnabled(templates.back(), false);
    }
    for (int index = 0; index < kCount; index++) {
        const std::size_t which = index % kShapes.size();
        crowd.push_back(kind == "primitives"
                            ? create(world, Primitive{.shape = kShapes[which], .color = Color::hex(index * 9973)})
                            : create(world, DrawnAs{templates[which]}));
    }
    return crowd;
}

void move(World& world, std::span<const Entity> crowd, double tick) {
    for (int index = 0; index < kCount; index++) {
        const int column = index % kSide, row = index / kSide;
        world.setLocalPosition(crowd[index], {column * 1.5 - 75, std::sin(index + tick / 10), row * 1.5 - 75});
        world.setLocalRotation(crowd[index], Quat::fromEulerDegrees({0, index + tick, 0}));
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string kind = argc == 2 ? argv[1] : "";
    if (kind != "primitives" && kind != "spawns" && kind != "models")
        stop({.code = "bench.usage", .message = "usage: drawing_bench primitives|spawns|models"});
    render::Renderer renderer = must(render::Renderer::create({.size = {640, 360}}));
    World world;
    assets::Shelf shelf({.cache = ""});
    player::WorldView view(renderer, {.shelf = &shelf, .budget = std::nullopt});
    const std::vector<Entity> crowd = makeCrowd(world, shelf, kind);
    const Entity camera = create(world, CameraComponent{});
    world.setLocalPosition(camera, {0, 110, 110});
    world.setLocalRotation(camera, Quat::lookingAlong({0, -1.15, -1}));
    move(world, crowd, 0);

    std::vector<double> totals, submissions;
    for (int frame = -2; frame < kFrames; frame++) {
        double total = threadTimeIn<std::nano>([&] { view.remember(world); });
        move(world, crowd, frame);
        total += threadTimeIn<std::nano>([&] {
            renderer.beginFrame();
            must(view.draw(world, 0.5));
        });
        const double submission = threadTimeIn<std::nano>([&] { must(renderer.endFrame()); });
        renderer.wait();
        if (frame < 0) continue;
        totals.push_back((total + submission) / kCount);
        submissions.push_back(submission / kCount);
    }

    const render::FrameStats& stats = renderer.stats();
    std::puts(format(R"({{"median": {}, "submission": {}, "calls": {}, "shadowCalls": {}, "drawn": {}, )"
                     R"("driver": "{}, {}"}})",
                     median(totals), median(submissions), stats.drawCalls, stats.shadowCalls, stats.instances,
                     renderer.adapter().name, renderer.backend())
                  .c_str());
}
