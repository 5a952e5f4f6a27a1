#include "session.hpp"

#include <rondo/core/text.hpp>
#include <rondo/player/player.hpp>

#include <cstdio>

namespace rondo::cli {
namespace {

void warnOfUnboundActions(Session& session) {
    const Json* bindings = session.game().document().find("inputBindings");
    const Json* bound = bindings ? bindings->find("actions") : nullptr;
    for (const player::Binding& action : session.controls().actions) {
        if (!action.controls.empty() || (bound && bound->find(action.name))) continue;
        session.reporter().report({.code = "game.unbound-action",
                                   .message = format("no key or button gives the action {}", quote(action.name)),
                                   .hint = "give it one under 'inputBindings'",
                                   .severity = Severity::Warning});
    }
}

void useSavesOnDisk(Session& session) {
    Result<std::string> folder = sim::saveFolderOf(session.game());
    if (folder) {
        session.saves() = sim::Saves(std::move(*folder));
    } else if (session.simulation().behaviors() || session.game().document().find("systems")) { // nothing else saves
        folder.error().severity = Severity::Warning;
        session.reporter().report(folder.error());
    }
}

} // namespace

ExitStatus run(const Arguments& flags) {
    Arguments arguments = flags;
    arguments.keepsFailure = true;
    if (!player::hasDisplay()) {
        std::fputs("rondo: there is no display, so the game is drawn to a file\n", stderr);
        return capture(arguments);
    }
    Session session(arguments);
    Reporter& reporter = session.reporter();
    if (!session.load({}, sim::HistoryOptions{})) return reporter.finish();
    useSavesOnDisk(session);
    if (!session.start()) return reporter.finish();
    warnOfUnboundActions(session);

    const InputFrame* input = nullptr;
    const auto beforeTick = [&](InputFrame& frame) {
        session.saves().deliver(frame);
        input = &frame;
    };
    const auto afterTick = [&](const sim::Simulation&, const Status& status) {
        session.finishStep(*input, status);
        std::fflush(stdout);
    };
    const auto reload = [&] {
        sim::Reload result = session.reload();
        std::fflush(stdout);
        return result;
    };
    std::fflush(stdout);
    reporter.expect(
        player::play(session.simulation(), {.title = session.game().title(),
                                            .width = arguments.width,
                                            .height = arguments.height,
                                            .quality = arguments.quality,
                                            .onWarning = [&](const Error& warning) { reporter.report(warning); },
                                            .ticks = arguments.ticks,
                                            .controls = session.controls(),
                                            .beforeTick = beforeTick,
                                            .afterTick = afterTick,
                                            .reload = reload}));
    session.finishRecording();
    session.writeSavedGame();
    session.saves().flush();
    session.reportSaves();
    return reporter.finish();
}

} // namespace rondo::cli
