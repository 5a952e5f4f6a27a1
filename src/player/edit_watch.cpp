#include "edit_watch.hpp"

#include <rondo/platform/program.hpp>

namespace rondo::player {

std::optional<sim::Reload> EditWatch::poll() {
    // The first poll reloads in any case, for an edit that was made while the window opened.
    if (edited_ && watcher_.poll(platform::now()).empty()) {
        if (simulation_.game().files().held().size() != filesHeld_) follow();
        return std::nullopt;
    }
    sim::Reload result = reload_();
    edited_ = result.game;
    follow();
    return result;
}

void EditWatch::follow() {
    std::vector<std::string> paths;
    for (const sim::Game* game : {&simulation_.game(), edited_})
        for (const std::string& path : game->files().sought()) paths.push_back(game->files().displayPath(path));
    watcher_.watch(paths);
    filesHeld_ = simulation_.game().files().held().size();
}

} // namespace rondo::player
