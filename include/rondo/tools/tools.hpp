// The in-game tools: panels around a playing game, which F1 opens. See docs/tools.md.
//
//     tools::Tools tools({.startOpen = true});
//     tools.addPanel({"Weather", [&] { ImGui::SliderFloat("Rain", &rain, 0, 1); }});
//     return player::play(simulation, {.window = {.overlay = &tools}});
#pragma once

#include <rondo/player/overlay.hpp>

#include <functional>
#include <memory>
#include <string_view>

namespace rondo::tools {

/// A tab beside the console.
struct Panel {
    std::string title;
    std::function<void()> draw; ///< Calls Dear ImGui, in each frame in which the tab is showing.
};

/// A piece of text that a frame shows, and the middle of it in pixels.
struct Caption {
    std::string_view text;
    float x = 0, y = 0;
};

struct Options {
    bool startOpen = false;
    /// Hears of what each frame says, so that a program can read the panels and aim at them.
    std::function<void(const Caption&)> onCaption;
};

/// Until they first show, they hold only the console's lines.
class Tools final : public player::Overlay {
public:
    explicit Tools(Options options = {});
    Tools(const Tools&) = delete;
    Tools& operator=(const Tools&) = delete;
    ~Tools() override;

    void addPanel(Panel panel);
    [[nodiscard]] bool isOpen() const;

    void attach(player::Playing& playing) override;
    void detach() override;
    void report(const Error& error) override;
    bool take(const platform::Event& event) override;
    [[nodiscard]] bool needsPointer() const override { return isOpen(); }
    [[nodiscard]] std::optional<gpu::Area> inset() const override;
    void beforeTick() override;
    void afterTick(const Status& outcome) override;
    void afterReload(const sim::Reload& reload) override;
    [[nodiscard]] Status draw() override;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::tools
