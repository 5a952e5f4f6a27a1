// The tools over a game that is drawn offscreen, worked by synthetic events and read by their captions.
#pragma once

#include "render/pictures.hpp"
#include "support/testing.hpp"

#include <rondo/core/text.hpp>
#include <rondo/platform/window.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>
#include <rondo/tools/tools.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

namespace rondo::tools {

/// A tick runs only when a test asks for one, or the tools do.
class Driving : public testing::Test, public player::Playing {
protected:
    using Kind = platform::Event::Kind;
    struct Seen {
        std::string text;
        double x, y;
    };

    void play(const std::map<std::string, std::string>& files, bool startOpen = true) {
        ASSERT_OK(renderer_);
        for (const auto& [name, text] : files) folder.write(name, text);
        const auto see = [this](const Caption& caption) {
            seen.push_back({std::string(caption.text), caption.x, caption.y});
        };
        tools.emplace(Options{.startOpen = startOpen, .onCaption = see});
        restart();
        frames(1, true);
        frames();
    }

    void tick(int count = 1) {
        for (int i = 0; i < count; i++) {
            tools->beforeTick();
            const Status status = simulation_->step({.edits = std::exchange(edits_, {})});
            tools->afterTick(status);
            failure_ = status ? std::nullopt : std::optional(status.error());
        }
    }

    void save(const std::string& name, const std::string& text) {
        folder.write(name, text);
        const sim::Reload reload = simulation_->reload();
        refusal_ = reload.accepted ? std::nullopt : std::optional(*reload.diagnostics.firstError());
        tools->afterReload(reload);
        frames();
    }

    /// A window or a tab takes a frame or two to appear, and ImGui takes one step of a click a frame.
    void frames(int count = 3, bool drawsGame = false) {
        for (int i = 0; i < count; i++) {
            seen.clear();
            renderer_->beginFrame(makesRoom ? tools->inset() : std::nullopt);
            EXPECT_OK(drawsGame ? view_->draw(*simulation_) : Status());
            EXPECT_OK(tools->draw());
            EXPECT_OK(renderer_->endFrame());
            if (std::exchange(wantsReset_, false)) restart();
            if (!edits_.empty()) tick();
        }
    }
    render::Image picture() {
        frames(1, true);
        if (const char* kept = std::getenv("RONDO_PICTURES")) {
            EXPECT_OK(renderer_->savePng(format("{}/{}-{}.png", kept, testName(), pictures_++)));
        }
        return renderer_->readImage().value();
    }

    /// Each gives whether the tools kept the event from the game.
    bool press(std::string_view key, bool shift = false) {
        const bool taken = tools->take({.kind = Kind::KeyDown, .key = key, .shift = shift});
        tools->take({.kind = Kind::KeyUp, .key = key});
        frames();
        return taken;
    }
    bool clickAt(double x, double y, std::uint8_t button = 0) {
        tools->take({.kind = Kind::PointerMove, .x = x, .y = y});
        frames(1);
        const bool taken = tools->take({.kind = Kind::PointerDown, .x = x, .y = y, .index = button});
        tools->take({.kind = Kind::PointerUp, .x = x, .y = y, .index = button});
        frames(4);
        return taken;
    }
    void click(std::string_view text, std::uint8_t button = 0) {
        ASSERT_TRUE(shows(text));
        const Seen target = *find(text);
        clickAt(target.x, target.y, button);
    }
    void type(const std::string& text) {
        tools->take({.kind = Kind::Text, .text = text});
        frames();
    }
    void drag(const Seen& from, double across) {
        const double x = from.x, y = from.y; // a frame forgets what was seen
        tools->take({.kind = Kind::PointerDown, .x = x, .y = y});
        frames();
        for (const double share : {0.5, 1.0}) {
            tools->take({.kind = Kind::PointerMove, .x = x + across * share, .y = y});
            frames();
        }
        tools->take({.kind = Kind::PointerUp, .x = x + across, .y = y});
        frames();
    }

    /// The first caption that is just this, else the first that has it.
    [[nodiscard]] const Seen* find(std::string_view text) const {
        auto found = std::ranges::find(seen, text, &Seen::text);
        if (found == seen.end())
            found = std::ranges::find_if(seen, [&](const Seen& each) { return each.text.contains(text); });
        return found == seen.end() ? nullptr : &*found;
    }
    /// The inspector's first field for the property of this name.
    Seen fieldOf(std::string_view name) {
        EXPECT_TRUE(shows(name));
        return find(name) ? *(find(name) + 1) : Seen{};
    }
    /// It waits, since a slow list is refreshed only now and then, and a trial has its own thread.
    testing::AssertionResult shows(std::string_view text) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(HasFailure() ? 0 : 20);
        for (; !find(text) && std::chrono::steady_clock::now() < deadline; frames(1))
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        if (find(text)) return testing::AssertionSuccess();
        testing::AssertionResult failure = testing::AssertionFailure() << "no '" << text << "' among";
        for (const Seen& each : seen) failure << " [" << each.text << "]";
        return failure;
    }

    sim::Simulation& simulation() override { return *simulation_; }
    render::Renderer& renderer() override { return *renderer_; }
    player::WorldView& view() override { return *view_; }
    platform::Window* window() override { return nullptr; }
    [[nodiscard]] bool canSteer() const override { return steers; }
    [[nodiscard]] bool isHeld() const override { return isHeld_; }
    void hold(bool held) override { isHeld_ = held; }
    void stepOnce() override {
        isHeld_ = true;
        simulation_->canStepAgain() && !failure_ ? seek(simulation_->tick() + 1) : tick();
    }
    void seek(std::uint64_t target) override {
        isHeld_ = true;
        failure_.reset();
        EXPECT_OK(simulation_->seek(target));
    }
    void reset() override { wantsReset_ = true; }
    void edit(std::string edit) override { edits_.push_back(std::move(edit)); }
    [[nodiscard]] const Error* failure() const override { return failure_ ? &*failure_ : nullptr; }
    [[nodiscard]] const Error* refusal() const override { return refusal_ ? &*refusal_ : nullptr; }

    test::TempFolder folder;
    bool steers = true;
    bool makesRoom = false; ///< Otherwise the picture fills the frame, under the panels.
    std::vector<Seen> seen; ///< In the last frame.

private:
    static const char* testName() { return testing::UnitTest::GetInstance()->current_test_info()->name(); }

    void restart() {
        view_.reset();
        simulation_.reset();
        Diagnostics diagnostics;
        simulation_.emplace(game_.emplace(folder.path(), diagnostics));
        ASSERT_TRUE(simulation_->load(diagnostics)) << formatError(*diagnostics.firstError());
        ASSERT_OK(simulation_->start());
        view_.emplace(*renderer_, player::ViewOptions{.shelf = &simulation_->shelf()});
        failure_ = refusal_ = std::nullopt;
        tools->attach(*this);
    }

    Result<render::Renderer> renderer_ =
        render::Renderer::create({.quality = render::Quality::low(), .driver = gpu::DriverChoice::Software});
    std::optional<sim::Game> game_;
    std::optional<sim::Simulation> simulation_;
    std::optional<player::WorldView> view_;
    std::optional<Error> failure_, refusal_;
    std::vector<std::string> edits_;
    bool isHeld_ = false, wantsReset_ = false;
    int pictures_ = 0;

protected:
    std::optional<Tools> tools; ///< Last, so that it goes before the renderer.
};

} // namespace rondo::tools
