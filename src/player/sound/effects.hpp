// The sounds that play once, from cues.
#pragma once

#include "hearing.hpp"

namespace rondo::player {

class OneOffs {
public:
    /// Keeps it for `follow`, if it is about sound.
    void hear(const Cue& cue);
    [[nodiscard]] bool hasCues() const { return !cues_.empty(); }
    void dropCues() { cues_.clear(); }
    void follow(const Hearing& hearing);
    /// Stops what plays, and drops what has been cued.
    void silence(audio::Mixer* mixer);

private:
    struct Playing {
        audio::VoiceId voice;
        audio::Manner manner;
        Entity entity; ///< With which it moves, if any.
        bool inMenu;
    };

    void play(const Hearing& hearing, const Json& details);

    std::vector<Cue> cues_;
    std::vector<Playing> playing_;
};

} // namespace rondo::player
