// Dear ImGui, fed by the platform's events and drawn by the renderer.
#pragma once

#include <rondo/platform/window.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/tools/tools.hpp>

#include <imgui.h>

#include <chrono>
#include <map>

namespace rondo::tools {

/// Its units are pixels at 720 lines, and larger in a much larger picture.
class Gui {
public:
    /// `window` may be null.
    Gui(render::Renderer& renderer, platform::Window* window, std::function<void(const Caption&)> onCaption);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void feed(const platform::Event& event);
    /// Lets go of every key and button, for a time in which it is neither fed nor drawn.
    void rest();
    /// Whether a window is under that pixel, or something is being dragged or is waiting to be dismissed.
    [[nodiscard]] bool wantsPointer(double x, double y) const;
    [[nodiscard]] bool isTyping() const;

    /// The largest area of the frame's own shape that fits in a box, which is given by its edges.
    [[nodiscard]] gpu::Area pictureIn(ImVec4 box) const;

    /// Within one of the renderer's frames.
    void beginFrame();
    [[nodiscard]] Status endFrame();

    /// Tells whoever is listening that the frame that is being drawn shows `text` at this place.
    static void announce(std::string_view text, ImVec2 middle);

private:
    [[nodiscard]] Status upload(ImTextureData& data);
    void paint(const ImDrawList& list);

    render::Renderer& renderer_;
    platform::Window* window_;
    std::function<void(const Caption&)> onCaption_;
    ImGuiContext* context_;
    float scale_ = 1;
    bool takesText_ = false;
    std::chrono::steady_clock::time_point lastFrame_ = std::chrono::steady_clock::now();
    std::string clipboard_;
    std::map<ImTextureID, render::Texture> textures_;
    std::vector<render::OverlayVertex> triangles_;
};

} // namespace rondo::tools
