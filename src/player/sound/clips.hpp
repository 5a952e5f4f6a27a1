// A game's sounds, ready to play, by the names that rules give them.
#pragma once

#include <rondo/audio/clip.hpp>
#include <rondo/sim/simulation.hpp>

#include <map>

namespace rondo::player {

class Clips {
public:
    explicit Clips(std::function<void(const Error&)> onWarning) : onWarning_(std::move(onWarning)) {}

    /// Each frame, before `find`. Forgets the clips whose files have been edited.
    void follow(const sim::Simulation& simulation);
    /// Nothing if it cannot be played. After an edit it is another clip.
    [[nodiscard]] std::optional<audio::Clip> find(std::string_view asset);
    /// The bus that the game's mixer gives the asset, or else `usual`.
    [[nodiscard]] std::string_view busOf(std::string_view asset, std::string_view usual) const;
    /// For when the shelf may be another: each clip is looked up again, and kept if its file is the same.
    void doubt() { doubted_ = true; }

private:
    struct Entry {
        std::string path;
        std::shared_ptr<const std::string> bytes; ///< Null if there are none.
        std::optional<audio::Clip> clip;
    };

    std::function<void(const Error&)> onWarning_;
    const sim::Simulation* simulation_ = nullptr;
    std::map<std::string, Entry, std::less<>> entries_;
    std::uint64_t revision_ = 0;
    bool doubted_ = false;
};

} // namespace rondo::player
