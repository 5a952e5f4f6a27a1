// Rondo as a plain C++ library: a lit box spins in a window. With no display, one frame is saved as a PNG.
#include <rondo/platform/program.hpp>
#include <rondo/render/renderer.hpp>

#include <cmath>
#include <cstdio>

using namespace rondo;
using namespace rondo::platform;
using namespace rondo::render;

int main() {
    const auto window = hasDisplay() ? orExit(Window::open({.title = "Spinning box"})) : nullptr;
    Renderer renderer = orExit(Renderer::create({.window = window.get()}));
    std::printf("Drawing with %s on %s\n", renderer.backend().c_str(), renderer.adapter().name.c_str());

    const Environment environment{.background = Color::hex(0x1b2236)};
    const Mesh mesh = orExit(renderer.createMesh(MeshBuilder().box({1, 1, 1}).build()));
    SceneNode box;
    Camera camera{.position = {0, 1.4, 2.8}};
    camera.lookAt(box.position);

    double angle = 0, previousAngle = 0;
    const auto simulate = [&](double dt) {
        previousAngle = angle;
        angle += radians(60) * dt;
    };
    const auto render = [&](double alpha) {
        box.rotation = Quat::fromAxisAngle(kUp, std::lerp(previousAngle, angle, alpha));
        renderer.beginFrame();
        renderer.bind(camera, environment);
        renderer.setMaterial({.color = Color::hex(0xff8a3d), .roughness = 0.4F});
        renderer.draw(mesh, box.worldMatrix());
        return renderer.endFrame();
    };
    orExit(runLoop({.window = window.get(), .simulate = simulate, .render = render}));

    if (!window) {
        orExit(renderer.savePng("spinning_box.png"));
        std::puts("There is no display, so the picture is in ./spinning_box.png");
    }
}
