#include "route_run.hpp"

#include "escaping.hpp"
#include "expectations.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <chrono>

namespace rondo::cli {
namespace {

Arguments argumentsOf(const Route& route, Arguments flags) {
    flags.game = route.game;
    flags.inputs = route.replay.empty() ? route.inputs : route.replay;
    flags.assertions = route.assertions;
    flags.saves = route.saves;
    return flags;
}

std::string flag(std::string_view name, const std::string& value) {
    return value.empty() ? "" : format(" {} {}", name, shellWord(value));
}

class RoutePlayer {
public:
    RoutePlayer(const Arguments& flags, RouteRun& run)
        : run_(run), plan_(Plan::of(run.route.assertions)), arguments_(plan_.applyTo(argumentsOf(run.route, flags))),
          session_(arguments_, Reporter::Logs::Silent) {
        // The session has read the input by now, and looks at the length only when it plays.
        if (!arguments_.ticks) arguments_.ticks = std::max(session_.lastTick(), plan_.lastAssertedTick);
    }

    void play() {
        Expectations expectations(session_, arguments_);
        run_.seed = arguments_.seed;
        if (!session_.reporter().failed() && checkLength()) {
            run_.length = session_.lastTick();
            run_.command = simulateCommand();
            playToEnd(expectations);
        }
        run_.notices = session_.reporter().notices();
        run_.mismatches = expectations.failures();
        if (session_.reporter().errorCount() == run_.mismatches.size())
            run_.verdict = run_.mismatches.empty() ? RouteRun::Verdict::Passed : RouteRun::Verdict::Failed;
    }

private:
    bool checkLength() {
        if (session_.lastTick() <= RouteRun::kMostTicks) return true;
        return session_.reporter().expect(
            fail("test.too-long", format("the route {} has {} ticks, and the limit is {}", quote(run_.route.name),
                                         session_.lastTick(), RouteRun::kMostTicks)));
    }

    void playToEnd(Expectations& expectations) {
        session_.load();
        const sim::Simulation& simulation = session_.simulation();
        bool going = session_.start();
        keepLog(0);
        while (going) {
            expectations.checkTick();
            if (!wentWrongAt_ && session_.reporter().failed()) wentWrongAt_ = simulation.tick();
            if (simulation.tick() == run_.length) break;
            const std::uint64_t next = simulation.tick() + 1;
            going = session_.stepUntil(next);
            keepLog(next);
        }
        if (!session_.started()) return;
        run_.ticks = simulation.tick();
        run_.fingerprint = simulation.fingerprint();
        if (session_.reporter().failed()) run_.picture = captureCommand(wentWrongAt_.value_or(run_.ticks));
    }

    void keepLog(std::uint64_t tick) {
        if (wentWrongAt_) return;
        const Outbox& outbox = session_.simulation().outbox();
        const std::size_t count = outbox.lineCount();
        for (std::size_t i = count - std::min(count, RouteRun::kLogLines); i < count; i++) {
            const std::string_view text = outbox.line(i).text;
            std::size_t size = std::min(text.size(), RouteRun::kLogLineBytes);
            while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) size--; // never half a character
            if (run_.log.size() == RouteRun::kLogLines) run_.log.pop_front();
            run_.log.push_back({tick, format("{}{}", text.substr(0, size), size < text.size() ? "..." : "")});
        }
    }

    [[nodiscard]] std::string commandFor(std::string_view verb, std::uint64_t ticks) const {
        return format("rondo {} {}{}{} --ticks {}", verb, shellWord(arguments_.game),
                      flag("--inputs", arguments_.inputs), flag("--saves", arguments_.saves), ticks);
    }

    [[nodiscard]] std::string simulateCommand() const {
        std::string command = commandFor("simulate", run_.length) + flag("--assertions", arguments_.assertions);
        if (arguments_.verifyRewind) command += " --verify-rewind";
        if (arguments_.threads > 1) command += format(" --threads {}", arguments_.threads);
        if (arguments_.backend != drift::Backend::Auto)
            command += flag("--backend", arguments_.backend == drift::Backend::Native ? "native" : "interpreter");
        return command;
    }

    [[nodiscard]] std::string captureCommand(std::uint64_t tick) const {
        return commandFor("capture", tick) + (plan_.setup.seed ? format(" --seed {}", run_.seed) : "") +
               flag("--scene", plan_.setup.scene);
    }

    RouteRun& run_;
    Plan plan_;
    Arguments arguments_;
    Session session_;
    std::optional<std::uint64_t> wentWrongAt_;
};

} // namespace

const Error* RouteRun::cause() const {
    const auto found = std::ranges::find_if(notices, [this](const Reporter::Notice& notice) {
        return notice.error.severity != Severity::Warning &&
               (verdict == Verdict::Failed || notice.error.code != "assert.mismatch");
    });
    return found == notices.end() ? nullptr : &found->error;
}

RouteRun playRoute(const Route& route, const Arguments& flags) {
    RouteRun run{.route = route};
    const auto began = std::chrono::steady_clock::now();
    if (const Status playable = route.check())
        RoutePlayer(flags, run).play();
    else
        run.notices.push_back({playable.error(), formatError(playable.error())});
    run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return run;
}

} // namespace rondo::cli
