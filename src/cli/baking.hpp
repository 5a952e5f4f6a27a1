// How the command bakes models, and shows that it is doing so.
#pragma once

#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/sim/simulation.hpp>

#include <chrono>

namespace rondo::cli {

/// One line that is redrawn on a terminal, and elsewhere a line for each new stage. Quick work shows nothing.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(std::string_view stage, double fraction);

private:
    bool isTerminal_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::string shown_;
};

/// With the program's importers, and with progress on a terminal. An empty `folder` is the game's own.
[[nodiscard]] sim::AssetOptions assetOptions(const Arguments& arguments, std::string folder = {});
/// Says what came of an asset that was saved while the game played. A broken one does not make the command fail.
void reportAssetEdit(const assets::Shelf::Edit& edit, Reporter& reporter);
/// The folder of a replay or a game, which may be one itself.
[[nodiscard]] std::string folderOf(const std::string& path);

} // namespace rondo::cli
