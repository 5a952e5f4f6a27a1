#include "edit_watch.hpp"

#include <rondo/platform/program.hpp>

#include <utility>

namespace rondo::player {

std::optional<sim::Reload> EditWatch::poll() {
    if (!std::exchange(isReloadDue_, false) && watcher_.poll(platform::now()).empty()) {
        if (simulation_.game().files().held().size() != filesHeld_) follow();
        return std::nullopt;
    }
    sim::Reload result = reload_();
    edited_ = result.game;
    wasRefused_ = !result.accepted;
    follow();
    return result;
}

std::vector<assets::Shelf::Edit> EditWatch::pollAssets() {
    assets::Shelf& shelf = simulation_.shelf();
    if (shelf.hasSoughtMore()) assetWatcher_.watch(shelf.sought());
    for (const std::string& file : assetWatcher_.poll(platform::now())) shelf.refresh(file);
    const std::uint64_t revision = shelf.revision();
    std::vector<assets::Shelf::Edit> edits = shelf.takeEdits();
    // The last edit may have been refused for want of one of these.
    isReloadDue_ |= wasRefused_ && shelf.revision() != revision;
    return edits;
}

void EditWatch::follow() {
    std::vector<std::string> paths;
    for (const sim::Game* game : {&simulation_.game(), edited_})
        for (const std::string& path : game->files().sought()) paths.push_back(game->files().displayPath(path));
    watcher_.watch(paths);
    filesHeld_ = simulation_.game().files().held().size();
}

} // namespace rondo::player
