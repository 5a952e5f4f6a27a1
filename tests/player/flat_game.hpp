// A whole game in a folder, played and drawn at ten pixels a unit.
#pragma once

#include "render/pictures.hpp"
#include "sim/behavior_fixture.hpp"

#include <rondo/assets/draft.hpp>
#include <rondo/assets/shelf.hpp>
#include <rondo/player/particles.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::player {

using namespace test;

inline constexpr Pixel kWhite{255, 255, 255, 255};

class FlatGame : public testing::Test {
protected:
    /// "sheet.png" has two rows of two frames, each ten pixels a side: red, green, blue, and white on its left alone.
    void SetUp() override {
        ASSERT_OK(renderer);
        paintSheet([](int x, int y) {
            return y < 10 ? (x < 10 ? kRed : kGreen) : x < 10 ? kBlue : x < 15 ? kWhite : Pixel{};
        });
    }

    void paintSheet(const std::function<Pixel(int x, int y)>& color) {
        assets::Draft draft{.contents = {.textures = {{{20, 20}}}}, .pixels = {{}}};
        for (int pixel = 0; pixel < 20 * 20; pixel++)
            for (const std::uint8_t channel : color(pixel % 20, pixel / 20))
                draft.pixels[0].push_back(std::byte{channel});
        assets::addMipmaps(draft.contents.textures[0], draft.pixels[0]);
        folder.write("sheet.png", assets::writeModel(std::move(draft)));
    }

    /// Gives the first error, or "ok". The entities begin on line 2, and each of the `Keys` ends in a comma.
    std::string load(const std::string& entities, const std::string& sceneKeys = "", const std::string& gameKeys = "") {
        folder.write("game.json", R"({"dimension": ")" + dimension + R"(", "pixelsPerUnit": 10, )" + gameKeys +
                                      R"("scenes": [{"id": "main", "environment": {"background": "#000"}, )" +
                                      sceneKeys + "\"entities\": [\n" + entities + (camera.empty() ? "" : ",") +
                                      camera + "]}]}");
        view.reset();
        simulation.reset();
        diagnostics = {};
        game.emplace(folder.path(), diagnostics);
        simulation.emplace(*game, sim::SimulationOptions{.verifyRewind = true, .assets = {.cache = ""}});
        const Status started =
            simulation->load(diagnostics) ? simulation->start() : std::unexpected(*diagnostics.firstError());
        if (!started) return outcome(started) + " " + started.error().message;
        view.emplace(*renderer,
                     ViewOptions{.shelf = &simulation->shelf(), .budget = std::nullopt, .particles = &particles});
        view->jump(world());
        return "ok";
    }

    void run(int ticks, const InputFrame& input = {}) {
        for (int tick = 0; tick < ticks; tick++) {
            view->remember(world());
            ASSERT_OK(simulation->step(input));
            view->advance(world(), simulation->outbox().cues());
        }
    }

    render::Image picture(double alpha = 1) {
        EXPECT_OK(view->drawFrame(*simulation, alpha));
        return renderer->readImage().value();
    }

    /// From the middle of the view.
    Pixel colorAt(double x, double y, double alpha = 1) {
        return picture(alpha).at(static_cast<int>(50 + 10 * x), static_cast<int>(50 - 10 * y));
    }

    [[nodiscard]] const World& world() const { return simulation->world(); }
    [[nodiscard]] Vec3 placeOf(std::string_view id) const { return world().worldPosition(world().findById(id)); }

    /// The key of an entity whose script gives the commands of a JavaScript array on one tick.
    static std::string giving(int tick, const std::string& commands) {
        return R"("behaviors": [)" + sim::commandsAt(tick, commands) + "]";
    }

    /// The key of an entity whose script class has this body.
    std::string scripted(const std::string& body) {
        folder.write("main.mjs", "import * as pc from 'rondo';\nexport class Main extends pc.Script {\n"
                                 "static scriptName = 'main';\n" +
                                     body + "\n}");
        return R"("scripts": [{"file": "main.mjs"}])";
    }

    TempFolder folder;
    std::string dimension = "2d", camera = R"({"id": "camera", "camera2d": {}})";
    Diagnostics diagnostics;
    std::optional<sim::Game> game;
    std::optional<sim::Simulation> simulation;
    Particles particles;
    Result<render::Renderer> renderer = render::Renderer::create(
        {.size = {100, 100}, .quality = render::Quality::low(), .driver = gpu::DriverChoice::Software});
    std::optional<WorldView> view;
};

} // namespace rondo::player
