#include <rondo/player/player.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::player {
namespace {

Status captureWith(assets::Shelf* shelf, const auto& subject, const std::string& pngPath,
                   const CaptureOptions& options) {
    Result<render::Renderer> renderer =
        render::Renderer::create({.size = {options.width, options.height}, .quality = options.quality});
    RONDO_TRY(renderer);
    WorldView view(*renderer, {.shelf = shelf,
                               .budget = std::nullopt,
                               .onWarning = options.onWarning,
                               .player = options.player,
                               .particles = options.particles});
    RONDO_TRY(view.drawFrame(subject));
    return renderer->savePng(pngPath);
}

} // namespace

Status capture(const sim::Simulation& simulation, const std::string& pngPath, const CaptureOptions& options) {
    return captureWith(&simulation.shelf(), simulation, pngPath, options);
}

Status capture(const World& world, const std::string& pngPath, const CaptureOptions& options) {
    return captureWith(nullptr, world, pngPath, options);
}

} // namespace rondo::player
