// Opening and closing, shortcuts, and what the tools hear of the game.
#include "gui/gui.hpp"
#include "panels/notice.hpp"
#include "panels/timeline.hpp"
#include "scene/markings.hpp"
#include "scene/picking.hpp"
#include "workbench.hpp"

#include <rondo/core/text.hpp>
#include <rondo/player/hud.hpp>
#include <rondo/player/world_view.hpp>

#include <algorithm>

namespace rondo::tools {
namespace {

using Kind = platform::Event::Kind;

} // namespace

class Tools::Parts {
public:
    explicit Parts(Options given) : options(std::move(given)), isOpen(options.startOpen) {}

    [[nodiscard]] bool isShowing() const { return isOpen || hasNotice(desk, false); }

    /// Returns whether the key is one of the tools'. Closed, they leave all but F1 to the game.
    bool takeShortcut(const platform::Event& event) {
        const bool isPress = event.kind == Kind::KeyDown;
        if ((!isPress && event.kind != Kind::KeyRepeat) || (event.key != "F1" && !isShowing())) return false;
        player::Playing& playing = *desk.playing;
        if (event.key == "F6" || event.key == "F7") {
            const std::int64_t ticks = event.shift ? desk.world().ticksPerSecond() : 1;
            stepBy(desk, event.key == "F6" ? -ticks : ticks);
            return true;
        }
        if (!isPress) return false;
        if (event.key == "F1") {
            isOpen = !isOpen;
        } else if (event.key == "F2" || event.key == "F3") {
            (event.key == "F2" ? desk.showsColliders : desk.showsLines) ^= true;
        } else if (event.key == "F5") {
            playing.hold(!playing.isHeld());
        } else if (event.key == "F8") {
            playing.reset();
        } else if (event.key == "F9") {
            isOpen = true;
            workbench.trials.start(desk);
        } else {
            return false;
        }
        return true;
    }

    bool takePointer(const platform::Event& event) {
        if (gui->wantsPointer(event.x, event.y)) return true;
        if (!isOpen || !desk.picks || event.kind != Kind::PointerDown || event.index != 0) return false;
        if (!desk.playing->isHeld() && desk.playing->view().hud().wantsPointer()) return false; // It is for a menu.
        const gpu::Area& picture = desk.playing->renderer().inset();
        const Pixel pixel{event.x - picture.x, event.y - picture.y};
        desk.select(pick(desk.simulation(), lensOf(*desk.playing), pixel, desk.selected));
        return true;
    }

    /// Opens the tools at the line and the entity.
    void showFailure(const Error& error) {
        isOpen = true;
        desk.journal.add(error, desk.simulation().tick());
        if (error.where.file.empty())
            desk.show(Tab::Console);
        else
            desk.show(spotOf(error, false));
        if (const Entity culprit = sim::findByLabel(desk.world(), error.entity)) desk.select(culprit);
    }

    void forgetError() {
        desk.wantedSpot.reset();
        workbench.scripts.forgetError();
    }

    Options options;
    bool isOpen;
    Desk desk;
    Workbench workbench;
    Markings markings;
    std::vector<Panel> added;
    std::optional<Gui> gui; ///< From the first frame that shows anything.
    bool wasDrawn = false;  ///< Whether the last frame did.
    bool hadFailed = false;
    std::uint64_t shownTick = 0;
    std::optional<Profiler::Scope> profiling; ///< During a tick, while they are open.
};

Tools::Tools(Options options) : parts_(std::make_unique<Parts>(std::move(options))) {}

Tools::~Tools() = default;

void Tools::addPanel(Panel panel) {
    parts_->added.push_back(std::move(panel));
}

void Tools::report(const Error& error) {
    parts_->desk.journal.add(error, parts_->shownTick); // During a reset there is no simulation to ask.
}

bool Tools::isOpen() const {
    return parts_->isOpen;
}

void Tools::attach(player::Playing& playing) {
    Desk& desk = parts_->desk;
    if (std::exchange(desk.playing, &playing)) desk.journal.add(Journal::Level::Note, "The game was reset.", 0);
    desk.journal.add(desk.simulation().outbox(), desk.simulation().tick());
    desk.profile = {};
    desk.editedTicks.clear();
    desk.revision++;
    parts_->forgetError();
    parts_->markings.takeLines(desk.simulation());
}

void Tools::detach() {
    parts_->gui.reset();
    parts_->wasDrawn = false;
    parts_->desk.playing = nullptr;
}

bool Tools::take(const platform::Event& event) {
    Parts& parts = *parts_;
    if (parts.takeShortcut(event)) return true;
    if (!parts.wasDrawn) return false;
    parts.gui->feed(event);
    switch (event.kind) {
    case Kind::PointerMove:
    case Kind::PointerDown:
    case Kind::Wheel: return parts.takePointer(event) && (parts.isOpen || event.kind != Kind::PointerMove);
    case Kind::KeyDown:
    case Kind::KeyRepeat:
    case Kind::Text: return parts.gui->isTyping();
    default: return false;
    }
}

std::optional<gpu::Area> Tools::inset() const {
    const Parts& parts = *parts_;
    return parts.isOpen && parts.wasDrawn ? std::optional(parts.gui->pictureIn(parts.workbench.room())) : std::nullopt;
}

void Tools::beforeTick() {
    Parts& parts = *parts_;
    if (!parts.isOpen) return;
    parts.profiling.emplace(&parts.desk.profile);
    parts.desk.profile.beginTick();
}

void Tools::afterTick(const Status& outcome) {
    Parts& parts = *parts_;
    Desk& desk = parts.desk;
    if (parts.profiling) desk.profile.endTick();
    parts.profiling.reset();

    const sim::Simulation& simulation = desk.simulation();
    const std::uint64_t tick = simulation.tick() - (outcome ? 1 : 0);
    desk.revision++;
    desk.journal.add(simulation.outbox(), tick);
    if (outcome) parts.markings.takeLines(simulation);
    if (std::exchange(parts.hadFailed, !outcome)) parts.forgetError();
    if (!outcome) return parts.showFailure(outcome.error());
    if (!parts.isOpen || !desk.playing->canSteer() || simulation.history().inputAt(tick).edits.empty()) return;
    if (const auto place = std::ranges::lower_bound(desk.editedTicks, tick);
        place == desk.editedTicks.end() || *place != tick)
        desk.editedTicks.insert(place, tick);
}

void Tools::afterReload(const sim::Reload& reload) {
    Desk& desk = parts_->desk;
    const std::uint64_t tick = desk.simulation().tick();
    desk.revision++;
    desk.journal.add(desk.simulation().outbox(), tick);
    for (const Error& problem : reload.diagnostics.all()) desk.journal.add(problem, tick);
    if (!reload.accepted) return desk.show(spotOf(*reload.diagnostics.firstError(), true));
    for (const std::string& path : reload.changed)
        desk.journal.add(Journal::Level::Note, format("Reloaded {}", path), tick);
    if (!reload.changed.empty() || !parts_->hadFailed) parts_->forgetError();
}

Status Tools::draw() {
    Parts& parts = *parts_;
    Desk& desk = parts.desk;
    render::Renderer& renderer = desk.playing->renderer();
    if (renderer.size().empty()) return {};
    if (std::exchange(parts.shownTick, desk.simulation().tick()) != desk.simulation().tick()) desk.revision++;
    parts.markings.draw(desk, parts.isOpen);

    const bool isShowing = parts.isShowing();
    if (std::exchange(parts.wasDrawn, isShowing) && !isShowing) parts.gui->rest();
    if (!isShowing) return {};
    if (!parts.gui) parts.gui.emplace(renderer, desk.playing->window(), parts.options.onCaption);
    parts.gui->beginFrame();
    parts.workbench.draw(desk, parts.added, parts.isOpen);
    return parts.gui->endFrame();
}

} // namespace rondo::tools
