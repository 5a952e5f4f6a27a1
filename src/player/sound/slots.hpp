// Plays the voices of `sound` components. Of a crowd, only the loudest few are looked at.
#pragma once

#include "hearing.hpp"

#include <rondo/world/sound_slots.hpp>

namespace rondo::player {

class Slots {
public:
    void follow(const Hearing& hearing);

private:
    struct Part {
        SoundVoice state;
        std::optional<audio::Clip> clip;
        audio::VoiceId voice = audio::VoiceId::None;
        audio::Manner manner;
        bool begun = false; ///< Whether it has had its chance: what does not loop gets only one.
    };
    struct Source {
        Entity entity;
        std::uint64_t voicesHash = 0;
        std::vector<Part> parts;
    };
    struct Candidate {
        Entity entity;
        float loudness;
    };

    void findLoudest(const Hearing& hearing);
    static void readVoices(const Hearing& hearing, Source& source, const SoundComponent& sound);
    static void voice(const Hearing& hearing, Entity entity, const SoundComponent& sound, Part& part);
    static void drop(const Hearing& hearing, Part& part, bool mayRingOut);

    std::vector<Candidate> loudest_;
    std::vector<Source> sources_;
};

} // namespace rondo::player
