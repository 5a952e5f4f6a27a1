#include <rondo/core/json.hpp>
#include <rondo/world/player_cues.hpp>

namespace rondo::cues {
namespace {

/// The first player goes without saying.
Cue cueFor(std::size_t player, const char* kind, const auto& addDetails) {
    JsonWriter details;
    details.beginObject({});
    addDetails(details);
    if (player != 0) details.unsignedInteger("player", player);
    details.end();
    return {kind, details.json()};
}

void nothingMore(JsonWriter& /*details*/) {}

} // namespace

Cue rumble(std::size_t player, double seconds, double strong, double weak, std::optional<std::size_t> pad) {
    return cueFor(player, "rumble", [&](JsonWriter& details) {
        details.single("seconds", static_cast<float>(seconds));
        details.single("strong", static_cast<float>(strong));
        details.single("weak", static_cast<float>(weak));
        if (pad) details.unsignedInteger("pad", *pad);
    });
}

Cue capturePointer(std::size_t player, bool captured) {
    return cueFor(player, "capturePointer", [&](JsonWriter& details) { details.boolean("captured", captured); });
}

Cue rebind(std::size_t player, std::string_view name) {
    return cueFor(player, "rebind", [&](JsonWriter& details) { details.text("name", name); });
}

Cue resetControls(std::size_t player) {
    return cueFor(player, "resetControls", nothingMore);
}

Cue labelControls(std::size_t player) {
    return cueFor(player, "labelControls", nothingMore);
}

Cue quit() {
    return cueFor(0, "quit", nothingMore);
}

} // namespace rondo::cues
