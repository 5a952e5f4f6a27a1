#include "clips.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/sim/sound_files.hpp>

#include <utility>

namespace rondo::player {

void Clips::follow(const sim::Simulation& simulation) {
    simulation_ = &simulation;
    assets::Shelf& shelf = simulation.shelf();
    const bool isEdited = std::exchange(revision_, shelf.revision()) != shelf.revision();
    if (!std::exchange(doubted_, false) && !isEdited) return;
    const auto isStale = [&](const auto& named) {
        const auto& [asset, entry] = named;
        const std::string path = sim::soundPath(simulation.game(), shelf, asset);
        return path != entry.path || shelf.read(path, assets::checkSound).value_or(nullptr) != entry.bytes;
    };
    std::erase_if(entries_, isStale);
}

std::optional<audio::Clip> Clips::find(std::string_view asset) {
    if (asset.empty()) return std::nullopt;
    auto found = entries_.find(asset);
    if (found == entries_.end()) {
        const sim::Game& game = simulation_->game();
        Entry entry{sim::soundPath(game, simulation_->shelf(), asset)};
        const Result<assets::Shelf::Bytes> bytes = simulation_->shelf().read(entry.path, assets::checkSound);
        entry.bytes = bytes.value_or(nullptr);
        Result<audio::Clip> clip = bytes.and_then(audio::Clip::load);
        if (clip) {
            entry.clip = std::move(*clip);
        } else if (onWarning_ && (bytes || !game.isFromNodeTool())) { // NodeTool's games have had their warning.
            clip.error().severity = Severity::Warning;
            clip.error().where = {.file = entry.path};
            onWarning_(clip.error());
        }
        found = entries_.emplace(asset, std::move(entry)).first;
    }
    return found->second.clip;
}

std::string_view Clips::busOf(std::string_view asset, std::string_view usual) const {
    const Json* bus = child(sim::mixerOf(simulation_->game()), "assetBuses").find(asset);
    return bus ? bus->text : usual;
}

} // namespace rondo::player
