#include "music.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::player {
namespace {

double secondsBetween(const World& world, std::uint64_t from, std::uint64_t to) {
    return (static_cast<double>(to) - static_cast<double>(from)) * world.dt();
}

} // namespace

void Music::start(const Hearing& hearing, const MusicTrack& track) {
    const double age = secondsBetween(hearing.world, track.startTick, hearing.world.tick());
    const bool isLate = age > kJustBegun;
    voice_ = audio::VoiceId::None;
    if (!clip_) return;
    voice_ = hearing.mixer.play(*clip_, {.manner = {.volume = track.volume, .loop = track.loop},
                                         .passage = {isLate ? age : 0, track.loopStart, track.loopEnd},
                                         .bus = hearing.clips.busOf(hearing.world.texts()[track.asset], "music"),
                                         .fadeIn = isLate ? std::max(kCutSeconds, track.fadeIn - age) : track.fadeIn,
                                         .essential = true});
}

void Music::follow(const Hearing& hearing) {
    const World& world = hearing.world;
    const auto track = world.read<MusicTrack>(World::root()).value_or(MusicTrack{});
    const std::optional<audio::Clip> clip = hearing.clips.find(world.texts()[track.asset]);
    // A rollback may move the start of the same piece a little, which is not worth a skip.
    const double shift = std::abs(secondsBetween(world, track_.startTick, track.startTick));
    const bool isSamePiece =
        clip == clip_ && track.loopStart == track_.loopStart && track.loopEnd == track_.loopEnd && shift <= kJustBegun;
    if (isSamePiece && !hearing.jumped) {
        hearing.mixer.change(voice_, {.volume = track.volume, .loop = track.loop});
    } else {
        const double fadeOut = hearing.jumped ? 0 : track.crossFade < 0 ? track_.fadeOut : track.crossFade;
        hearing.mixer.stop(voice_, std::max(kCutSeconds, fadeOut));
        clip_ = clip;
        start(hearing, track);
    }
    track_ = track;
}

} // namespace rondo::player
