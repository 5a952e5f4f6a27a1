// Streams a baked model of a million triangles to the GPU under the default budget, drawing it as it builds up. It
// prints one line of JSON, with times in milliseconds.
#include "ground.hpp"
#include "must.hpp"
#include "timing.hpp"

#include <rondo/importers/importers.hpp>
#include <rondo/render/streamed_model.hpp>

#include <filesystem>

namespace {

using namespace rondo;

/// Through a file, which is open and has no name by the time that this returns.
assets::Model bakeGround() {
    const assets::Source source{std::filesystem::temp_directory_path(), format("rondo-bench-{}.glb", getpid())};
    const std::string path = source.root + "/" + source.path;
    mustWrite(path, Ground().glb());
    mustWrite(path, must(importers::bake(source)));
    assets::Model model = must(assets::Model::open(path));
    std::filesystem::remove(path);
    return model;
}

} // namespace

int main() {
    const assets::Model baked = bakeGround();
    render::Renderer renderer = must(render::Renderer::create({.size = {320, 180}, .quality = render::Quality::low()}));
    render::Camera camera{.position = {0, 8, 10}};
    camera.lookAt({});

    render::StreamedModel model(renderer, baked, {.fit = assets::Fit{.footprint = 10}});
    std::vector<double> frames, running;
    while (!model.progress().finished()) {
        render::Budget budget;
        running.push_back(threadTimeIn<std::milli>([&] { model.advance(budget); }));
        frames.push_back(budget.spent().count());
        renderer.beginFrame();
        renderer.bind(camera, {});
        model.draw({});
        must(renderer.endFrame());
        renderer.wait();
    }
    if (model.progress().error) stop(*model.progress().error);

    std::puts(format(R"({{"median": {}, "worst": {}, "worstRunning": {}, "budget": {}, "frames": {}, )"
                     R"("parts": {}, "drawn": {}}})",
                     median(frames), std::ranges::max(frames), std::ranges::max(running),
                     render::Budget::kDefault.count(), frames.size(), baked.contents().parts.size(),
                     renderer.stats().instances)
                  .c_str());
}
