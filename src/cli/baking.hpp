// How the command bakes models, and shows that it is doing so.
#pragma once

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

/// With every importer, and with progress on a terminal. An empty `folder` is the game's own.
[[nodiscard]] sim::AssetOptions assetOptions(std::string folder = {});
/// The folder of a replay or a game, which may be one itself.
[[nodiscard]] std::string folderOf(const std::string& path);

} // namespace rondo::cli
