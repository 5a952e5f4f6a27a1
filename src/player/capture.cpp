#include <rondo/player/player.hpp>
#include <rondo/player/world_view.hpp>

namespace rondo::player {

Status capture(const World& world, const std::string& pngPath, int width, int height) {
    Result<render::Renderer> renderer = render::Renderer::create({.size = {width, height}});
    RONDO_TRY(renderer);
    RONDO_TRY(WorldView(*renderer).drawFrame(world));
    return renderer->savePng(pngPath);
}

} // namespace rondo::player
