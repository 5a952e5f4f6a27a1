#include "output.hpp"

#include "bounds.hpp"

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

} // namespace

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
    if (context) return std::unique_ptr<Output>(new Output(device, context, options.voices));
    alcCloseDevice(device);
    return nullptr;
}

Output::Output(ALCdevice* device, ALCcontext* context, std::size_t channels)
    : device_(device), context_(context), channels_(channels) {
    bind();
    alDistanceModel(AL_NONE);
    alGenFilters(1, &filter_);
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    for (Channel& channel : channels_) {
        alGenSources(1, &channel.source);
        alGenBuffers(1, &channel.buffer);
        alSourcei(channel.source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(channel.source, AL_MAX_GAIN, kMostGain);
    }
}

Output::~Output() {
    bind();
    for (const Channel& channel : channels_) {
        alDeleteSources(1, &channel.source);
        alDeleteBuffers(1, &channel.buffer);
    }
    if (reverb_ != 0) alDeleteAuxiliaryEffectSlots(1, &reverb_);
    alDeleteFilters(1, &filter_);
    alcSetThreadContext(nullptr);
    alcDestroyContext(context_);
    alcCloseDevice(device_);
}

void Output::bind() const {
    if (alcGetThreadContext() != context_) alcSetThreadContext(context_);
}

void Output::start(std::size_t index, std::unique_ptr<Playhead> playhead, const Controls& controls) {
    stop(index);
    Channel& channel = channels_[index];
    channel.playhead = std::move(playhead);
    const assets::SoundOutline& outline = channel.playhead->outline();
    alBufferCallbackSOFT(channel.buffer, outline.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                         static_cast<ALsizei>(outline.rate), feed, channel.playhead.get());
    alSourcei(channel.source, AL_BUFFER, static_cast<ALint>(channel.buffer));
    apply(channel, controls);
    if (!controls.held) alSourcePlay(channel.source);
}

void Output::steer(std::size_t index, const Controls& controls, bool loop) {
    Channel& channel = channels_[index];
    channel.playhead->setLoop(loop);
    if (controls == channel.controls || hasFinished(index)) return;
    if (controls.held != channel.controls.held) (controls.held ? alSourcePause : alSourcePlay)(channel.source);
    apply(channel, controls);
}

void Output::apply(Channel& channel, const Controls& controls) {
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
    const auto filter = static_cast<ALint>(filter_);
    alFilterf(filter_, AL_LOWPASS_GAINHF, trebleLeftBy(controls.lowpassHz));
    alFilterf(filter_, AL_LOWPASS_GAIN, 1);
    alSourcei(source, AL_DIRECT_FILTER, filter);
    if (controls.reverb > 0 && reverb_ == 0) loadReverb();
    alFilterf(filter_, AL_LOWPASS_GAIN, controls.reverb);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, controls.reverb > 0 ? static_cast<ALint>(reverb_) : 0, 0, filter);
}

void Output::stop(std::size_t index) {
    bind();
    Channel& channel = channels_[index];
    // Once this has returned, the device's thread reads no more.
    alSourceRewind(channel.source);
    alSourcei(channel.source, AL_BUFFER, 0);
    channel.playhead.reset();
}

bool Output::hasFinished(std::size_t index) const {
    bind();
    ALint state = 0;
    alGetSourcei(channels_[index].source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

void Output::setReverbSeconds(float decay) {
    reverbSeconds_ = within(decay, AL_REVERB_MIN_DECAY_TIME, AL_REVERB_MAX_DECAY_TIME);
    bind();
    if (reverb_ != 0) loadReverb();
}

void Output::loadReverb() {
    if (reverb_ == 0) alGenAuxiliaryEffectSlots(1, &reverb_);
    ALuint effect = 0;
    alGenEffects(1, &effect);
    alEffecti(effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(effect, AL_REVERB_GAIN, 1);
    alEffectf(effect, AL_REVERB_DECAY_TIME, reverbSeconds_);
    alAuxiliaryEffectSloti(reverb_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect));
    alDeleteEffects(1, &effect);
}

void Output::render(std::span<float> samples) {
    alcRenderSamplesSOFT(device_, samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

} // namespace rondo::audio
