#include "playing_verbs.hpp"

#include "shared_flags.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace rondo::cli {
namespace {

ValueReader reloadAt(std::vector<Arguments::Reload>& reloads) {
    return [&reloads](const std::string& given) -> std::optional<std::string> {
        std::uint64_t tick = 0;
        const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), tick);
        const std::string_view rest(end, given.data() + given.size());
        if (error != std::errc() || rest.size() < 2 || rest.front() != ':')
            return format("{} is not a tick and a game, such as 120:my-fix", quote(given));
        reloads.emplace(std::ranges::upper_bound(reloads, tick, {}, &Arguments::Reload::tick), tick,
                        std::string(rest.substr(1)));
        return std::nullopt;
    };
}

void declareRun(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    addPlayFlags(flags, arguments, "Stop after this many ticks");
    addRecordFlag(flags, arguments);
    addSavedGameFlags(flags, arguments);
    addPictureFlags(flags, arguments);
}

void declareSimulate(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    addPlayFlags(flags, arguments, "How many ticks to run (60, or all of the input file)");
    addInputFlags(flags, arguments);
    flags.value("--assertions", "FILE", "What must be true at chosen ticks", text(arguments.assertions));
    flags.value("--expect-score", "N", "Fail unless this is the score at the end", anyNumber(arguments.expectScore));
    flags.toggle("--expect-win", "Fail unless the game has been won by the end", arguments.expectWin);
    addVerifyFlag(flags, arguments);
    addRecordFlag(flags, arguments);
    Flag& reload =
        flags.value("--reload", "TICK:DIR", "After this many ticks, switch to the sources in DIR; may be repeated",
                    reloadAt(arguments.reloads));
    reload.repeats = true;
    addSavedGameFlags(flags, arguments);
    addJsonFlag(flags, arguments);
}

void declareCapture(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    addPlayFlags(flags, arguments, "How many ticks to run first (60, or all of the input file)");
    addInputFlags(flags, arguments);
    addResumeFlag(flags, arguments);
    flags.value("--out", "FILE", "The file to write (rondo-frame.png)", text(arguments.out));
    flags.value("--sound", "FILE", "Also write what those ticks sound like, as WAV", text(arguments.sound));
    addPictureFlags(flags, arguments);
}

} // namespace

std::vector<Verb> playingVerbs() {
    return {
        {"run", "Play a game in a window. With no display, write a picture of it.", declareRun, run},
        {"simulate", "Run a game with no window.", declareSimulate, simulate},
        {"capture", "Draw a frame to a PNG file, with no window.", declareCapture, capture},
    };
}

} // namespace rondo::cli
