// A number of channels that are mixed onto a device, or into memory. This is the only code that names OpenAL.
#pragma once

#include "playhead.hpp"

struct ALCcontext;
struct ALCdevice;

namespace rondo::audio {

/// All that a channel is told. Distance is in the gain already.
struct Controls {
    float gain = 1, pitch = 1;
    std::optional<Vec3> direction; ///< From the listener, who faces -Z. With none, a stereo sound keeps its sides.
    float lowpassHz = BusSettings::kOpen, reverb = 0;
    bool held = false;

    bool operator==(const Controls&) const = default;
};

class Output {
public:
    /// Null if there is no device.
    [[nodiscard]] static std::unique_ptr<Output> open(const MixerOptions& options);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    /// In place of what the channel was playing.
    void start(std::size_t index, std::unique_ptr<Playhead> playhead, const Controls& controls);
    void steer(std::size_t index, const Controls& controls, bool loop);
    void stop(std::size_t index);
    [[nodiscard]] bool hasFinished(std::size_t index) const;

    void setReverbSeconds(float decay);
    void render(std::span<float> samples);

private:
    struct Channel {
        unsigned source = 0, buffer = 0;
        std::unique_ptr<Playhead> playhead;
        Controls controls;
    };

    Output(ALCdevice* device, ALCcontext* context, std::size_t channels);
    /// Each output has a context of its own, and a program may have several.
    void bind() const;
    void apply(Channel& channel, const Controls& controls);
    void loadReverb();

    ALCdevice* device_;
    ALCcontext* context_;
    std::vector<Channel> channels_;
    unsigned filter_ = 0;
    unsigned reverb_ = 0; ///< Made when it is first needed, for it is costly even when silent.
    float reverbSeconds_ = 1.8F;
};

} // namespace rondo::audio
