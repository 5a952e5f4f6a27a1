#include "expectations.hpp"
#include "sound_take.hpp"

#include <rondo/core/text.hpp>
#include <rondo/player/particles.hpp>
#include <rondo/player/player.hpp>

#include <filesystem>

namespace rondo::cli {

ExitStatus capture(const Arguments& flags) {
    const Arguments arguments = Plan().applyTo(flags);
    Session session(arguments);
    session.load();
    session.start();
    const std::uint64_t ticks = session.lastTick();
    const sim::Simulation& simulation = session.simulation();
    player::Particles particles;
    if (session.started()) particles.jump(simulation.world());
    std::optional<SoundTake> take;
    if (!arguments.sound.empty() && session.started()) {
        if (!session.reporter().expect(SoundTake::checkLength(session.simulation(), ticks)))
            return session.reporter().finish();
        take.emplace(session.simulation(), session.reporter());
    }
    while (session.stepUntil(ticks)) {
        particles.advance(simulation.world(), simulation.outbox().cues());
        if (take) take->addTick();
    }
    if (take) session.reporter().expect(take->write(arguments.sound));
    session.finishRecording();
    session.writeSavedGame();

    const player::CaptureOptions options{.width = arguments.width,
                                         .height = arguments.height,
                                         .quality = arguments.quality,
                                         .onWarning = [&](const Error& warning) { session.reporter().report(warning); },
                                         .particles = &particles};
    if (session.started() && simulation.tick() == ticks &&
        session.reporter().expect(player::capture(simulation, arguments.out, options))) {
        std::error_code ignored;
        std::fflush(stdout);
        fmt::print(stderr, "rondo: wrote tick {} to {}\n", ticks,
                   std::filesystem::absolute(arguments.out, ignored).string());
    }
    return session.reporter().finish();
}

} // namespace rondo::cli
