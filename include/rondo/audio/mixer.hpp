// Plays clips, on the sound device or into memory.
//
//     audio::Mixer mixer;                                          // silent if there is no device
//     const Result<audio::Clip> coin = audio::Clip::open("coin.ogg");
//     mixer.play(*coin, {.manner = {.volume = 0.5F, .emitter = audio::Emitter{.position = {3, 0, 0}}}});
//     mixer.update(seconds);                                       // each frame
//
// It is for one thread. Decoding and mixing happen on the device's own, so a slow frame makes no gap.
#pragma once

#include <rondo/audio/buses.hpp>
#include <rondo/audio/clip.hpp>
#include <rondo/core/falloff.hpp>
#include <rondo/core/math.hpp>

#include <optional>

namespace rondo::audio {

struct Listener {
    Vec3 position;
    Quat rotation;
    /// Above 0 for a 2D game: Z is ignored, and a sound this far to one side is wholly on that side.
    double halfWidth = 0;

    [[nodiscard]] double distanceTo(Vec3 point) const;
};

/// Where a sound comes from.
struct Emitter {
    Vec3 position;
    Falloff falloff;
    /// It is at full volume within a cone of `innerAngle` degrees about `forward`, and at `outerGain` outside another.
    Vec3 forward = kForward;
    float innerAngle = 360, outerAngle = 360, outerGain = 1;
    float doppler = 0; ///< 1 is true to life.
};

/// What can be changed while a sound plays.
struct Manner {
    float volume = 1, pitch = 1;
    float pan = 0; ///< From -1 on the left to 1 on the right, for a sound with no emitter.
    bool loop = false;
    bool held = false; ///< It waits where it is.
    std::optional<Emitter> emitter;
};

/// The part of a clip to play, in seconds.
struct Passage {
    double start = 0; ///< For a loop it may be past the end, and wraps around.
    double loopStart = 0;
    double end = 0; ///< 0 is the clip's.
};

struct PlayOptions {
    Manner manner;
    Passage passage;
    std::string_view bus = "sfx";
    double fadeIn = 0;
    /// Music: it is never merged or dropped, and only other such sounds can take its voice.
    bool essential = false;
};

/// One that has ended, or is `None`, is safe to use: nothing happens.
enum class VoiceId : std::uint64_t { None };

struct MixerOptions {
    /// Opens no device: `render` takes the sound, in stereo.
    bool offline = false;
    int offlineRate = 48'000;
    std::size_t voices = 64;       ///< How many sounds can play at once,
    std::size_t voicesPerClip = 8; ///< and how many of one clip.
    bool limiter = true;           ///< Turns a loud mix down, where it would clip.
};

class Mixer {
public:
    explicit Mixer(const MixerOptions& options = {});
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// Without a device, nothing ever plays.
    [[nodiscard]] bool hasOutput() const;

    /// Gives `None` if the sound gets no voice of its own. A one-off that cannot be heard is dropped, and one that
    /// starts with its twin only makes that louder. With no voice free, it takes that of the least noticeable sound,
    /// if it is more so itself.
    VoiceId play(const Clip& clip, const PlayOptions& options = {});
    /// It is heard from the next `update`.
    void change(VoiceId voice, const Manner& manner);
    void stop(VoiceId voice, double fadeOut = 0);
    [[nodiscard]] bool isPlaying(VoiceId voice) const;
    [[nodiscard]] std::size_t playingCount() const;

    void setListener(const Listener& listener);
    [[nodiscard]] Buses& buses();
    void setReverbSeconds(float decay);
    /// Holds every sound, and every fade.
    void pause(bool paused);

    /// Moves fades on, and applies every change. Offline, `render` does this.
    void update(double seconds);
    /// Offline: mixes the next left and right samples, in turn. Otherwise they are zeros.
    void render(std::span<float> samples);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::audio
