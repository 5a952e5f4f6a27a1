#include "local_input.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/world.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::player {
namespace {

using Kind = platform::Event::Kind;

constexpr std::string_view kOwnCues[] = {"rumble",        "capturePointer", "rebind",
                                         "resetControls", "labelControls",  "quit"};

bool isEscape(const platform::Event& event) {
    return event.kind == Kind::KeyDown && event.key == "Escape";
}

/// What the event presses, for the player who has this pad.
std::optional<Control> pressedBy(const platform::Event& event, std::uint8_t pad) {
    using enum Control::Device;
    constexpr double kFirmly = 0.6;
    if (event.kind == Kind::KeyDown) return Control{.key = std::string(event.key)};
    if (event.kind == Kind::PointerDown && event.index < 32) return Control{MouseButton, {}, event.index};
    if (event.pad != pad || std::abs(event.value) < kFirmly) return std::nullopt;
    if (event.kind == Kind::PadButton) return Control{PadButton, {}, event.index};
    if (event.kind == Kind::PadAxis) return Control{PadAxis, {}, event.index, event.value < 0 ? -1.0 : 1.0};
    return std::nullopt;
}

} // namespace

LocalInput::LocalInput(const Controls& controls, platform::Window* window, Options options)
    : window_(window), options_(std::move(options)), unchanged_(shareOut(controls, options_.players)),
      queue_(controls, options_.players), wantsLabels_(unchanged_.size()), capturesOnClick_(controls.capturesPointer) {
    if (options_.folder.empty()) return;
    Diagnostics diagnostics;
    rebindings_ = Rebindings(options_.folder + "/controls.json", controls, diagnostics);
    for (const Error& error : diagnostics.all()) warn(std::unexpected(error));
    for (std::size_t player = 0; player < unchanged_.size(); player++) applyRebindings(player);
}

void LocalInput::receive(const platform::Event& event) {
    if (listening_ && answer(event)) return;
    queue_.add(event);
    if (event.kind == Kind::PointerDown && capturesOnClick_ && !paused_ && !lent_) wantsCapture_ = true;
    if (isEscape(event)) wantsCapture_ = false;
    updateCapture();
}

InputFrame& LocalInput::take() {
    InputFrame& frame = queue_.take();
    for (std::size_t player = 0; player < wantsLabels_.size(); player++) {
        if (!wantsLabels_[player]) continue;
        wantsLabels_[player] = false;
        Actions& actions = queue_.players()[player];
        for (const std::string& name : rebindableNames(unchanged_[player]))
            frame.addPlayer(player).labels.push_back({name, labelOf(actions.controls(), name, actions.prefersPad())});
    }
    return frame;
}

void LocalInput::follow(const World& world, std::span<const Cue> cues) {
    if (!std::exchange(paused_, world.paused()) && paused_) rumbler_.stop();
    for (const Cue& cue : cues)
        if (std::ranges::contains(kOwnCues, cue.kind)) play(cue.kind, parseJson(cue.details).value_or(Json{}));
    updateCapture();
}

void LocalInput::play(std::string_view kind, const Json& details) {
    if (kind == "quit" && window_) window_->close();
    const std::size_t player = numberAt<std::size_t>(details, "player").value_or(0) - options_.firstPlayer;
    if (player >= unchanged_.size()) return; // One who is at another machine.
    if (kind == "rumble") rumbler_.play(details, unchanged_[player].gamepad.value_or(0));
    if (kind == "capturePointer") wantsCapture_ = child(details, "captured").boolean;
    if (kind == "rebind") listen(player, child(details, "name").text);
    if (kind == "resetControls") {
        warn(rebindings_.forget(seatOf(player)));
        applyRebindings(player);
    }
    if (kind == "labelControls" || kind == "resetControls") wantsLabels_[player] = true;
}

void LocalInput::listen(std::size_t player, const std::string& name) {
    // A menu that waits for labels gets them, whatever becomes of its request.
    if (listening_) wantsLabels_[listening_->player] = true;
    const std::vector<std::string> names = rebindableNames(unchanged_[player]);
    if (std::ranges::contains(names, name)) {
        listening_ = {player, name};
        return;
    }
    listening_.reset();
    wantsLabels_[player] = true;
    warn(fail("controls.unknown-name", format("there is no action or half of an axis {} to rebind", quote(name)), {},
              suggestWord(name, std::vector<std::string_view>(names.begin(), names.end()))));
}

bool LocalInput::answer(const platform::Event& event) {
    const std::optional<Control> control = pressedBy(event, unchanged_[listening_->player].gamepad.value_or(0));
    if (!control && event.kind != Kind::TouchDown) return false;
    const auto [player, name] = *std::exchange(listening_, std::nullopt);
    wantsLabels_[player] = true;
    if (!control || isEscape(event)) return true;
    warn(rebindings_.choose(seatOf(player), name, *control));
    applyRebindings(player);
    queue_.players()[player].preferPad(control->isOfPad());
    return true;
}

void LocalInput::applyRebindings(std::size_t player) {
    Controls controls = unchanged_[player];
    rebindings_.applyTo(controls, seatOf(player));
    queue_.players()[player].rebind(std::move(controls));
}

void LocalInput::lendPointer(bool lent) {
    lent_ = lent;
    updateCapture();
}

/// A pause, a menu or the tools free the mouse, and the game has it back afterwards.
void LocalInput::updateCapture() {
    const bool captured = wantsCapture_ && !paused_ && !lent_;
    if (std::exchange(captured_, captured) == captured) return;
    queue_.setCaptured(captured);
    if (window_) window_->capturePointer(captured);
}

void LocalInput::warn(Status status) const {
    if (status || !options_.onWarning) return;
    status.error().severity = Severity::Warning;
    options_.onWarning(status.error());
}

} // namespace rondo::player
