// A whole game between two ticks, as named values that outlast the process and the build. See docs/saved-games.md.
//
//     const Result<sim::SavedGame> saved = simulation.saveGame();
//     RONDO_TRY(saved);
//     RONDO_TRY(saved->write("quick.save"));
//
//     Result<sim::SavedGame> found = sim::SavedGame::load("quick.save");
//     RONDO_TRY(found);
//     sim::Simulation later(game, {.savedGame = *found}); // its `start` resumes
//     RONDO_TRY(simulation.step({.loaded = {found->asInput()}})); // or one that is playing does
#pragma once

#include <rondo/core/error.hpp>
#include <rondo/world/input.hpp>

namespace rondo::sim {

/// The bytes of a file whose version and checksum are right. Whether it fits a game shows when it is resumed.
class SavedGame {
public:
    /// The newest version of the file that this build reads.
    static constexpr std::uint32_t kFormat = 1;
    static constexpr std::size_t kMaxFileSize = 64 << 20;
    /// The scope of the `LoadedData` that resumes a game.
    static constexpr std::string_view kScope = "game";

    /// Any bytes are safe to give it. It also takes a slot's file, if that has a snapshot.
    [[nodiscard]] static Result<SavedGame> read(std::string_view bytes);
    /// Its errors have `path` as their place.
    [[nodiscard]] static Result<SavedGame> load(const std::string& path);
    /// `body` is the JSON that docs/saved-games.md describes.
    [[nodiscard]] static Result<SavedGame> fromBody(std::string_view body);

    /// Leaves the old file whole if it fails or is cut short. It replaces no file but a saved game.
    [[nodiscard]] Status write(const std::string& path) const;
    /// What `write` asks before it writes, for a caller that would rather know early.
    [[nodiscard]] static Status checkReplaceable(const std::string& path);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] std::string_view body() const { return std::string_view(bytes_).substr(bodyStart_, bodySize_); }
    /// A tick whose input has this does nothing but resume the game.
    [[nodiscard]] LoadedData asInput() const { return {std::string(kScope), {}, bytes_}; }

private:
    SavedGame(std::string_view bytes, std::string_view body)
        : bytes_(bytes), bodyStart_(body.data() - bytes.data()), bodySize_(body.size()) {}

    std::string bytes_;
    std::size_t bodyStart_, bodySize_;
};

} // namespace rondo::sim
