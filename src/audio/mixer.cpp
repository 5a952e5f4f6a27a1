// Which sounds get a voice, and what each voice is told.
#include "bounds.hpp"
#include "output.hpp"
#include "placing.hpp"

#include <cmath>
#include <utility>

namespace rondo::audio {
namespace {

constexpr float kInaudible = 0.001F;
/// Equal sounds that start this close together would add up to one loud one, or ring like a comb.
constexpr double kTwinSeconds = 0.03;
constexpr float kMostCrowdGain = 1.5F;
/// How much more noticeable a sound must be to take a voice. Without this two loops could take turns at one.
constexpr float kStealMargin = 1.25F;
constexpr double kSpeedOfSound = 343, kDopplerLag = 0.1;
constexpr std::size_t kBlockSamples = 2 * 128;

struct Voice {
    VoiceId id = VoiceId::None;
    std::optional<Clip> clip;
    Manner manner;
    Arrival arrival;
    Buses::Index bus = 0;
    bool essential = false;
    Ramp fade;
    float crowdGain = 1; ///< For the twins that it stands for.
    double age = 0;
    double recentDistance = 0; ///< It trails the true one by `kDopplerLag`.

    [[nodiscard]] bool isOneOff() const { return !manner.loop && !essential; }
    [[nodiscard]] bool isLeaving() const { return fade.target() == 0; }
};

} // namespace

struct Mixer::Parts {
    explicit Parts(const MixerOptions& given)
        : options(given), output(Output::open(given)), voices(output ? given.voices : 0) {}

    /// An id holds its channel, so finding it takes no search.
    Voice* find(VoiceId id) {
        if (id == VoiceId::None || voices.empty()) return nullptr;
        Voice& voice = voices[std::to_underlying(id) % voices.size()];
        return voice.id == id ? &voice : nullptr;
    }
    [[nodiscard]] std::size_t channelOf(const Voice& voice) const { return &voice - voices.data(); }

    /// How much it would be missed. A one-off has mostly been heard once it has begun.
    [[nodiscard]] float noticeOf(const Voice& voice) const {
        const float loudness = voice.arrival.gain * buses.effectOn(voice.bus).volume;
        if (voice.isLeaving()) return loudness * voice.fade.value() / 4;
        if (voice.essential) return 1000 + loudness;
        return voice.manner.loop ? 2 * loudness : loudness / static_cast<float>(1 + 8 * voice.age);
    }

    Voice* findTwin(const Voice& added) {
        const auto twin = std::ranges::find_if(voices, [&](const Voice& voice) {
            return voice.clip == added.clip && voice.age < kTwinSeconds && voice.isOneOff() && !voice.isLeaving() &&
                   voice.bus == added.bus && voice.manner.held == added.manner.held &&
                   std::abs(voice.manner.pitch / added.manner.pitch - 1) < 0.03F &&
                   dot(voice.arrival.direction.value_or(kForward), added.arrival.direction.value_or(kForward)) > 0.8;
        });
        return twin == voices.end() ? nullptr : &*twin;
    }

    /// The two become the louder one, with the power of both.
    static void merge(Voice& twin, const Voice& added) {
        const float together = std::hypot(twin.arrival.gain * twin.crowdGain, added.arrival.gain);
        if (added.arrival.gain > twin.arrival.gain) twin.manner = added.manner, twin.arrival = added.arrival;
        twin.crowdGain = within(together / twin.arrival.gain, 1.0F, kMostCrowdGain);
    }

    Voice* findRoom(const Voice& added) {
        const auto sameClip = static_cast<std::size_t>(std::ranges::count(voices, added.clip, &Voice::clip));
        const bool isCrowded = sameClip >= options.voicesPerClip;
        Voice* weakest = nullptr;
        float least = noticeOf(added) / (added.essential ? 1 : kStealMargin);
        for (Voice& voice : voices) {
            if (isCrowded && voice.clip != added.clip) continue;
            if (!voice.clip) return &voice;
            if (const float notice = noticeOf(voice); notice <= least) weakest = &voice, least = notice;
        }
        return weakest;
    }

    [[nodiscard]] Controls controlsOf(const Voice& voice) const {
        const BusSettings bus = buses.effectOn(voice.bus);
        // On this curve a cross-fade keeps its power.
        const float fade = std::sin(voice.fade.value() * std::numbers::pi_v<float> / 2);
        const double receding = (voice.arrival.distance - voice.recentDistance) / kDopplerLag;
        const double doppler = voice.manner.emitter ? voice.manner.emitter->doppler : 0;
        const auto stretch = static_cast<float>(within(1 + doppler * receding / kSpeedOfSound, 0.5, 2.0));
        return {.gain = within(voice.arrival.gain * voice.crowdGain * fade * bus.volume, 0.0F, kMostGain),
                .pitch = within(voice.manner.pitch / stretch, 0.01F, 10.0F),
                .direction = voice.arrival.direction,
                .lowpassHz = bus.lowpassHz,
                .reverb = bus.reverb,
                .held = paused || voice.manner.held};
    }

    void release(Voice& voice) {
        output->stop(channelOf(voice));
        voice = {};
    }

    void advance(Voice& voice, double seconds) {
        if (!voice.manner.held) {
            voice.age += seconds;
            voice.fade.advance(seconds);
            buses.notePlaying(voice.bus);
        }
        const bool hasLeft = voice.isLeaving() && (voice.fade.value() == 0 || voice.manner.held || paused);
        if (hasLeft || output->hasFinished(channelOf(voice))) return release(voice);
        voice.arrival = arrivalOf(voice.manner, listener);
        voice.recentDistance =
            std::lerp(voice.arrival.distance, voice.recentDistance, std::exp(-seconds / kDopplerLag));
        output->steer(channelOf(voice), controlsOf(voice), voice.manner.loop);
    }

    MixerOptions options;
    std::unique_ptr<Output> output;
    std::vector<Voice> voices; ///< By channel. One with no clip is free.
    Buses buses;
    Listener listener;
    std::uint64_t started = 0;
    bool paused = false;
};

Mixer::Mixer(const MixerOptions& options) : parts_(std::make_unique<Parts>(options)) {}

Mixer::~Mixer() = default;

bool Mixer::hasOutput() const {
    return parts_->output != nullptr;
}

VoiceId Mixer::play(const Clip& clip, const PlayOptions& options) {
    Parts& parts = *parts_;
    Voice added{.clip = clip,
                .manner = options.manner,
                .arrival = arrivalOf(options.manner, parts.listener),
                .bus = parts.buses.find(options.bus),
                .essential = options.essential};
    if (added.isOneOff()) {
        // A long one may come nearer, or be turned up, before it is over.
        if (added.arrival.gain < kInaudible && !clip.isStreamed()) return VoiceId::None;
        if (Voice* twin = options.passage.start == 0 ? parts.findTwin(added) : nullptr) {
            Parts::merge(*twin, added);
            return VoiceId::None;
        }
    }
    Voice* room = parts.findRoom(added);
    if (!room) return VoiceId::None;

    const std::size_t channel = parts.channelOf(*room);
    added.id = static_cast<VoiceId>(++parts.started * parts.voices.size() + channel);
    added.recentDistance = added.arrival.distance;
    added.fade = Ramp(0);
    added.fade.moveTo(1, options.fadeIn);
    *room = std::move(added);
    parts.output->start(channel, clip, {clip.outline(), options.passage, options.manner.loop}, parts.controlsOf(*room));
    return room->id;
}

void Mixer::change(VoiceId voice, const Manner& manner) {
    if (Voice* found = parts_->find(voice)) found->manner = manner;
}

void Mixer::stop(VoiceId voice, double fadeOut) {
    if (Voice* found = parts_->find(voice)) fadeOut > 0 ? found->fade.moveTo(0, fadeOut) : parts_->release(*found);
}

bool Mixer::isPlaying(VoiceId voice) const {
    return parts_->find(voice) != nullptr;
}

std::size_t Mixer::playingCount() const {
    return std::ranges::count_if(parts_->voices, [](const Voice& voice) { return voice.clip.has_value(); });
}

void Mixer::setListener(const Listener& listener) {
    parts_->listener = listener;
}

Buses& Mixer::buses() {
    return parts_->buses;
}

void Mixer::setReverbSeconds(float decay) {
    if (parts_->output) parts_->output->setReverbSeconds(decay);
}

void Mixer::pause(bool paused) {
    if (std::exchange(parts_->paused, paused) != paused) update(0);
}

void Mixer::update(double seconds) {
    seconds = parts_->paused ? 0 : within(seconds, 0.0, 1e6);
    for (Voice& voice : parts_->voices)
        if (voice.clip) parts_->advance(voice, seconds);
    parts_->buses.advance(seconds);
}

void Mixer::render(std::span<float> samples) {
    std::ranges::fill(samples, 0.0F);
    if (!parts_->output || !parts_->options.offline) return;
    while (samples.size() >= 2) {
        const std::span<float> block = samples.first(std::min(kBlockSamples, samples.size()));
        update(static_cast<double>(block.size()) / 2 / parts_->options.offlineRate);
        parts_->output->render(block);
        samples = samples.subspan(block.size());
    }
}

} // namespace rondo::audio
