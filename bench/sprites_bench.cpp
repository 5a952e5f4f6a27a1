// Times frames of 1280 by 720 pixels, and prints one line of JSON, with times in milliseconds.
// Usage: sprites_bench crowd|level|particles
#include "must.hpp"
#include "timing.hpp"

#include <rondo/assets/draft.hpp>
#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/effects.hpp>
#include <rondo/world/sprite.hpp>

#include <cmath>
#include <filesystem>

namespace {

using namespace rondo;

constexpr int kCrowd = 50'000, kSheets = 8, kBursts = 200, kWarmUp = 30, kFrames = 15;

/// A sheet of four by four frames, each a disc 16 pixels across. Gives its path on the shelf.
std::string shelveSheet(assets::Shelf& shelf, int number) {
    assets::Draft draft{.contents = {.textures = {{{64, 64}}}}, .pixels = {{}}};
    for (int pixel = 0; pixel < 64 * 64; pixel++) {
        const bool isInside = std::hypot(pixel % 16 - 7.5, pixel / 64 % 16 - 7.5) < 8;
        for (const int channel : {number * 30, pixel, pixel / 16, isInside ? 255 : 0})
            draft.pixels[0].push_back(static_cast<std::byte>(channel));
    }
    assets::addMipmaps(draft.contents.textures[0], draft.pixels[0]);
    const std::string file = std::filesystem::temp_directory_path() / format("rondo-sprites-{}.baked", getpid());
    mustWrite(file, assets::writeModel(std::move(draft)));
    std::string path = shelf.supply(file, number);
    must(shelf.take(path));
    std::filesystem::remove(file);
    return path;
}

/// Spawns of a template for each sheet, in four layers, sorted by height and each with a look of its own.
std::vector<Entity> makeCrowd(World& world, assets::Shelf& shelf) {
    const ComponentId look = must(world.define(SpriteLook::definition()));
    std::vector<Entity> templates, crowd;
    for (int sheet = 0; sheet < kSheets; sheet++) {
        templates.push_back(must(world.create()));
        world.write(templates.back(), Sprite{.image = world.texts().pin(shelveSheet(shelf, sheet)),
                                             .sheet = {.cellWidth = 16, .cellHeight = 16},
                                             .width = 0.25F,
                                             .layer = sheet % 4,
                                             .sortByY = true});
        world.setEnabled(templates.back(), false);
    }
    for (std::uint32_t index = 0; index < kCrowd; index++) {
        crowd.push_back(must(world.create({look})));
        world.write(crowd.back(), DrawnAs{templates[index % kSheets]});
        world.set(crowd.back(), look, SpriteLook::Frame, FieldValue(index % 16));
    }
    return crowd;
}

/// Two backgrounds that fill the view, behind a million tiles of which a third are there.
void makeLevel(World& world, assets::Shelf& shelf) {
    const std::string art = format(R"("assetId": "{}")", shelveSheet(shelf, 0));
    world.write(World::root(),
                Scenery{world.texts().pin(format(R"([{{{0}, "width": 20}}, {{{0}, "width": 9}}])", art))});
    std::string rows;
    for (int row = 0; row < 1000; row++) rows += format(R"("{}",)", std::string(1000, row % 3 == 0 ? '#' : ' '));
    const Entity map = must(world.create());
    world.write(map, Tiles{world.texts().pin(
                         format(R"({{{}, "frameSize": 16, "legend": {{"#": {{}}}}, "rows": [{}]}})", art, rows))});
    world.setLocalPosition(map, {-500, -500, 0});
}

void describeSparks(World& world) {
    world.write(World::root(), Effects{world.texts().pin("sparks"), world.texts().pin(R"({"sparks": {"emitters": [{
        "rate": 0, "bursts": [{"count": 10}], "lifetime": 0.42, "size": 0.2, "drag": 2, "blend": "additive",
        "opacityOverLifetime": [{"t": 0, "value": 1}, {"t": 1, "value": 0}]}]}})")});
}

Vec3 scattered(int index, int frame) {
    return {std::sin(index * 0.731 + frame * 0.01) * 18, std::sin(index * 1.377) * 10, 0};
}

} // namespace

int main(int argc, char** argv) {
    const std::string kind = argc == 2 ? argv[1] : "";
    if (kind != "crowd" && kind != "level" && kind != "particles")
        stop({.code = "bench.usage", .message = "usage: sprites_bench crowd|level|particles"});
    render::Renderer renderer = must(render::Renderer::create({}));
    World world;
    assets::Shelf shelf({.cache = ""});
    player::WorldView view(renderer, {.shelf = &shelf, .budget = std::nullopt});
    world.write(World::root(), Scenery{});
    world.write(must(world.create()), CameraComponent{.projection = Projection::Orthographic, .size = 22.5});
    const std::vector<Entity> crowd = kind == "crowd" ? makeCrowd(world, shelf) : std::vector<Entity>();
    if (kind == "level") makeLevel(world, shelf);
    if (kind == "particles") describeSparks(world);

    std::vector<double> mains, wholes;
    Outbox outbox;
    for (int frame = -kWarmUp; frame < kFrames; frame++) {
        double main = threadTimeIn<std::milli>([&] { view.remember(world); });
        for (int index = 0; const Entity entity : crowd) world.setLocalPosition(entity, scattered(index++, frame));
        outbox.clear();
        for (int index = 0; kind == "particles" && index < kBursts; index++)
            must(cueBurst(world, outbox, "sparks", {.position = scattered(index + frame * kBursts, 0)}));
        world.commit();
        main += threadTimeIn<std::milli>([&] { view.advance(world, outbox.cues()); });
        if (frame < -2) continue;
        const std::clock_t start = std::clock();
        main += threadTimeIn<std::milli>([&] { must(view.drawFrame(world, 0.5)); });
        renderer.wait();
        if (frame < 0) continue;
        mains.push_back(main);
        wholes.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }

    std::puts(format(R"({{"main": {}, "allThreads": {}, "calls": {}, "drawn": {}, "driver": "{}, {}"}})", median(mains),
                     median(wholes), renderer.stats().drawCalls, renderer.stats().sprites, renderer.adapter().name,
                     renderer.backend())
                  .c_str());
}
