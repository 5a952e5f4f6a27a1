// What tells the web player's page which game to download. web/page/loader.js describes the format.
#pragma once

#include "survey.hpp"

#include <rondo/core/state.hpp>

namespace rondo::sim {
class Game;
}

namespace rondo::cli {

struct Manifest {
    static constexpr std::string_view kName = "manifest.json";
    /// Where the files are, from the manifest's own folder.
    static constexpr std::string_view kFolder = "game/";

    struct File {
        std::string path;
        std::uint64_t size = 0, digest = 0;
    };

    std::string title, id, entry;
    bool physics = false, live = false;
    std::vector<File> files;

    /// With no files yet.
    [[nodiscard]] static Manifest of(const sim::Game& game, const Survey& survey);
    void add(std::string path, std::string_view bytes);
    /// Visits its members, in an object that the caller has begun.
    void describe(Visitor& visitor) const;
    [[nodiscard]] std::string text() const;
};

} // namespace rondo::cli
