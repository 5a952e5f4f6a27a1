#include "sound_take.hpp"

#include <rondo/audio/clip.hpp>
#include <rondo/core/files.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/simulation.hpp>

#include <cmath>

namespace rondo::cli {
namespace {

constexpr std::uint64_t kRate = player::Speakers::kOfflineRate, kMostMinutes = 20;

} // namespace

Status SoundTake::checkLength(const sim::Simulation& simulation, std::uint64_t ticks) {
    if (ticks <= kMostMinutes * 60 * simulation.world().ticksPerSecond()) return {};
    return fail("sound.too-large", format("--sound can take at most {} minutes", kMostMinutes), {},
                "give fewer --ticks");
}

SoundTake::SoundTake(const sim::Simulation& simulation, Reporter& reporter)
    : simulation_(simulation),
      speakers_({.offline = true, .onWarning = [&reporter](const Error& warning) { reporter.report(warning); }}) {
    speakers_.hear(simulation.outbox().cues());
}

void SoundTake::addTick() {
    speakers_.hear(simulation_.outbox().cues());
    speakers_.follow(simulation_, 0, simulation_.world().dt());
    const std::size_t had = samples_.size();
    samples_.resize(2 * (simulation_.tick() * kRate / simulation_.world().ticksPerSecond()));
    speakers_.render(std::span(samples_).subspan(had));
}

Status SoundTake::write(const std::string& path) const {
    if (const std::error_code error = replaceFile(path, audio::encodeWav(samples_, 2, kRate)))
        return fail("file.unwritable", format("cannot write {}: {}", quote(path), error.message()));
    double peak = 0, power = 0;
    for (const double sample : samples_) peak = std::max(peak, std::abs(sample)), power += sample * sample;
    const auto count = static_cast<double>(samples_.size());
    const std::string loudness =
        peak < 1e-4 ? "silent"
                    : format("peak {:.1f} dB, mean {:.1f} dB", 20 * std::log10(peak), 10 * std::log10(power / count));
    std::fflush(stdout);
    fmt::print(stderr, "rondo: wrote {:.1f} s of sound to {} ({})\n", count / 2 / kRate, path, loudness);
    return {};
}

} // namespace rondo::cli
