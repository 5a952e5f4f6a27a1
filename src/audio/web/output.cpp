// The channels in a browser are the page's (sound_output.js), on Web Audio.
#include "output.hpp"

namespace rondo::audio {

extern "C" { // audio.lib.js
bool soundExists();
void soundStart(std::size_t channel, int clip, const char* file, std::size_t size, double seconds, double start,
                double loopStart, double end);
void soundSteer(std::size_t channel, float gain, float pitch, bool isPlaced, double pan, float lowpassHz, float reverb,
                bool held, bool loop);
void soundStop(std::size_t channel);
bool soundHasFinished(std::size_t channel);
void soundSetReverbSeconds(float decay);
void soundClose();
}

struct Output::Parts {
    /// A number for each file that has been played, by which the page keeps what it has decoded.
    std::map<std::weak_ptr<const std::string>, int, std::owner_less<>> numbers;
};

std::unique_ptr<Output> Output::open(const MixerOptions& options) {
    if (options.offline || !soundExists()) return nullptr;
    return std::unique_ptr<Output>(new Output(std::make_unique<Parts>()));
}

Output::Output(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Output::~Output() {
    soundClose();
}

void Output::start(std::size_t index, const Clip& clip, const Course& course, const Controls& controls) {
    const int number = parts_->numbers.try_emplace(clip.file(), parts_->numbers.size()).first->second;
    const auto seconds = [&](std::uint64_t frame) { return static_cast<double>(frame) / clip.outline().rate; };
    soundStart(index, number, clip.file()->data(), clip.file()->size(), clip.seconds(), seconds(course.start),
               seconds(course.loopStart), seconds(course.end));
    steer(index, controls, course.loop);
}

void Output::steer(std::size_t index, const Controls& controls, bool loop) {
    soundSteer(index, controls.gain, controls.pitch, controls.direction.has_value(),
               controls.direction.value_or(kForward).x, controls.lowpassHz, controls.reverb, controls.held, loop);
}

void Output::stop(std::size_t index) {
    soundStop(index);
}

bool Output::hasFinished(std::size_t index) const {
    return soundHasFinished(index);
}

void Output::setReverbSeconds(float decay) {
    soundSetReverbSeconds(decay);
}

void Output::render(std::span<float>) {} // There is no offline output here.

} // namespace rondo::audio
