// A number of channels that are mixed onto a device, or into memory.
#pragma once

#include "course.hpp"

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
    void start(std::size_t index, const Clip& clip, const Course& course, const Controls& controls);
    void steer(std::size_t index, const Controls& controls, bool loop);
    void stop(std::size_t index);
    [[nodiscard]] bool hasFinished(std::size_t index) const;

    void setReverbSeconds(float decay);
    void render(std::span<float> samples);

private:
    struct Parts;
    explicit Output(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::audio
