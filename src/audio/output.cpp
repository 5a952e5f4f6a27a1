// This is the only code that names OpenAL.
#include "output.hpp"

#include "bounds.hpp"
#include "playhead.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace rondo::audio {
namespace {

/// The system's sound libraries complain at length when there is no device, and that is no error here.
/// Whoever sets ALSOFT_LOGLEVEL wants to hear them.
class QuietErrors {
public:
    QuietErrors() {
        if (std::getenv("ALSOFT_LOGLEVEL")) return;
        const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0) return;
        std::fflush(stderr);
        kept_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
        if (kept_ >= 0) dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    QuietErrors(const QuietErrors&) = delete;
    QuietErrors& operator=(const QuietErrors&) = delete;
    ~QuietErrors() {
        if (kept_ < 0) return;
        std::fflush(stderr);
        dup2(kept_, STDERR_FILENO);
        close(kept_);
    }

private:
    int kept_ = -1;
};

ALsizei feed(void* playhead, void* data, ALsizei bytes) noexcept {
    const std::span samples(static_cast<float*>(data), bytes / sizeof(float));
    return static_cast<ALsizei>(static_cast<Playhead*>(playhead)->read(samples) * sizeof(float));
}

/// OpenAL's filter is a shelf at 5 kHz. This is what a true low-pass of the second order would leave there.
float trebleLeftBy(float lowpassHz) {
    const float ratio = lowpassHz / 5000;
    return lowpassHz >= BusSettings::kOpen ? 1 : within(ratio * ratio / (1 + ratio * ratio), 0.001F, 1.0F);
}

struct Channel {
    unsigned source = 0, buffer = 0;
    std::unique_ptr<Playhead> playhead;
    Controls controls;
};

} // namespace

struct Output::Parts {
    /// Each output has a context of its own, and a program may have several.
    void bind() const;
    void apply(Channel& channel, const Controls& controls);
    void loadReverb();

    ALCdevice* device = nullptr;
    ALCcontext* context = nullptr;
    std::vector<Channel> channels;
    unsigned lowpass = 0;
    unsigned reverb = 0; ///< Made when it is first needed, for it is costly even when silent.
    float reverbSeconds = 1.8F;
};

std::unique_ptr<Output> Output::open(const MixerOptions& options) {
    const QuietErrors quiet;
    ALCdevice* device = options.offline ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
    if (!device) return nullptr;
    std::vector<ALCint> attributes{ALC_MONO_SOURCES, static_cast<ALCint>(options.voices), ALC_OUTPUT_LIMITER_SOFT,
                                   options.limiter};
    if (options.offline) {
        attributes.append_range(std::array{ALC_FREQUENCY, options.offlineRate, ALC_FORMAT_CHANNELS_SOFT,
                                           ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_OUTPUT_MODE_SOFT,
                                           ALC_STEREO_BASIC_SOFT});
    }
    attributes.push_back(0);
    ALCcontext* context = alcCreateContext(device, attributes.data());
    if (!context) {
        alcCloseDevice(device);
        return nullptr;
    }
    return std::unique_ptr<Output>(
        new Output(std::make_unique<Parts>(Parts{device, context, std::vector<Channel>(options.voices)})));
}

Output::Output(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {
    parts_->bind();
    alDistanceModel(AL_NONE);
    alGenFilters(1, &parts_->lowpass);
    alFilteri(parts_->lowpass, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    for (Channel& channel : parts_->channels) {
        alGenSources(1, &channel.source);
        alGenBuffers(1, &channel.buffer);
        alSourcei(channel.source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(channel.source, AL_MAX_GAIN, kMostGain);
    }
}

Output::~Output() {
    parts_->bind();
    for (const Channel& channel : parts_->channels) {
        alDeleteSources(1, &channel.source);
        alDeleteBuffers(1, &channel.buffer);
    }
    if (parts_->reverb != 0) alDeleteAuxiliaryEffectSlots(1, &parts_->reverb);
    alDeleteFilters(1, &parts_->lowpass);
    alcSetThreadContext(nullptr);
    alcDestroyContext(parts_->context);
    alcCloseDevice(parts_->device);
}

void Output::Parts::bind() const {
    if (alcGetThreadContext() != context) alcSetThreadContext(context);
}

void Output::start(std::size_t index, const Clip& clip, const Course& course, const Controls& controls) {
    stop(index);
    Channel& channel = parts_->channels[index];
    channel.playhead = std::make_unique<Playhead>(clip, course);
    const assets::SoundOutline& outline = channel.playhead->outline();
    alBufferCallbackSOFT(channel.buffer, outline.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                         static_cast<ALsizei>(outline.rate), feed, channel.playhead.get());
    alSourcei(channel.source, AL_BUFFER, static_cast<ALint>(channel.buffer));
    parts_->apply(channel, controls);
    if (!controls.held) alSourcePlay(channel.source);
}

void Output::steer(std::size_t index, const Controls& controls, bool loop) {
    Channel& channel = parts_->channels[index];
    channel.playhead->setLoop(loop);
    if (controls == channel.controls || hasFinished(index)) return;
    if (controls.held != channel.controls.held) (controls.held ? alSourcePause : alSourcePlay)(channel.source);
    parts_->apply(channel, controls);
}

void Output::Parts::apply(Channel& channel, const Controls& controls) {
    channel.controls = controls;
    const ALuint source = channel.source;
    const bool isPlaced = controls.direction || channel.playhead->outline().channels == 1;
    const auto [x, y, z] = controls.direction.value_or(kForward);
    alSourcef(source, AL_GAIN, controls.gain);
    alSourcef(source, AL_PITCH, controls.pitch);
    alSource3f(source, AL_POSITION, static_cast<float>(x), static_cast<float>(y), static_cast<float>(z));
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, isPlaced);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, isPlaced ? AL_FALSE : AL_REMIX_UNMATCHED_SOFT);

    // A source takes a copy of the filter's settings, so one filter serves for all.
    const auto filter = static_cast<ALint>(lowpass);
    alFilterf(lowpass, AL_LOWPASS_GAINHF, trebleLeftBy(controls.lowpassHz));
    alFilterf(lowpass, AL_LOWPASS_GAIN, 1);
    alSourcei(source, AL_DIRECT_FILTER, filter);
    if (controls.reverb > 0 && reverb == 0) loadReverb();
    alFilterf(lowpass, AL_LOWPASS_GAIN, controls.reverb);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, controls.reverb > 0 ? static_cast<ALint>(reverb) : 0, 0, filter);
}

void Output::stop(std::size_t index) {
    parts_->bind();
    Channel& channel = parts_->channels[index];
    // Once this has returned, the device's thread reads no more.
    alSourceRewind(channel.source);
    alSourcei(channel.source, AL_BUFFER, 0);
    channel.playhead.reset();
}

bool Output::hasFinished(std::size_t index) const {
    parts_->bind();
    ALint state = 0;
    alGetSourcei(parts_->channels[index].source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

void Output::setReverbSeconds(float decay) {
    parts_->reverbSeconds = within(decay, AL_REVERB_MIN_DECAY_TIME, AL_REVERB_MAX_DECAY_TIME);
    parts_->bind();
    if (parts_->reverb != 0) parts_->loadReverb();
}

void Output::Parts::loadReverb() {
    if (reverb == 0) alGenAuxiliaryEffectSlots(1, &reverb);
    ALuint effect = 0;
    alGenEffects(1, &effect);
    alEffecti(effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(effect, AL_REVERB_GAIN, 1);
    alEffectf(effect, AL_REVERB_DECAY_TIME, reverbSeconds);
    alAuxiliaryEffectSloti(reverb, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect));
    alDeleteEffects(1, &effect);
}

void Output::render(std::span<float> samples) {
    alcRenderSamplesSOFT(parts_->device, samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

} // namespace rondo::audio
