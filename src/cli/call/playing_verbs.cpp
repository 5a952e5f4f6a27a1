#include "playing_verbs.hpp"

#include "shared_flags.hpp"

#include <rondo/core/text.hpp>
#include <rondo/net/match.hpp>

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

void addToolsFlag(Flags& flags, Arguments& arguments) {
    if (arguments.createTools)
        flags.toggle("--tools", "Start with the tools open; F1 opens and closes them", arguments.opensTools);
}

void addNetFlags(Flags& flags, Arguments& arguments) {
    Arguments::Net& net = arguments.net;
    flags.value("--code", "TEXT", "The join code, which must be the same for all", text(net.code));
    flags.toggle("--spectate", "Watch, and take no player", net.spectates);
    flags.value("--timeout", "TIME", "How long a peer may be silent (5s)", duration(net.timeout));
    flags.toggle("--headless", "Open no window", net.headless);
    flags.value("--inputs", "FILE", "This player's input frames, one for each tick", text(arguments.inputs));
    flags.toggle("--random-input", "Press things at random", arguments.randomInput).excludes = {"--inputs"};
    addRecordFlag(flags, arguments);
    addPictureFlags(flags, arguments);
    addToolsFlag(flags, arguments);
    addJsonFlag(flags, arguments);
}

void declareHost(Flags& flags, Arguments& arguments) {
    Arguments::Net& net = arguments.net;
    addGame(flags, arguments);
    addPlayFlags(flags, arguments, "End the match after this many ticks");
    flags.value("--listen", "ADDRESS:PORT", "Where guests reach it (0.0.0.0:7420); port 0 is any that is free",
                text(net.address));
    flags.value("--start-with", "N", "Begin once this many players are in (all); the rest can join late",
                wholeNumber(net.startWith, 0, kMaxPlayers));
    flags.value("--input-delay", "N", "Ticks from a press to its effect (2)",
                wholeNumber(net.inputDelay, 0, net::kMaxInputDelay));
    flags.value("--window", "N", "How many ticks may be predicted (8); 0 is pure lockstep",
                wholeNumber(net.window, 0, net::kMaxWindow));
    flags.value("--speed", "X", "Play this many times as fast, for tests (1)", anyNumber(net.speed));
    addSavesFlag(flags, arguments);
    addNetFlags(flags, arguments);
}

void declareJoin(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    flags.operand("ADDRESS", "The host's name or number, and its port if that is not 7420",
                  text(arguments.net.address));
    flags.value("--ticks", "N", "Leave after this many ticks", wholeNumber(arguments.ticks));
    addMachineFlags(flags, arguments);
    addNetFlags(flags, arguments);
    flags
        .value("--player", "N", "Which to play, from 0 (the first that is free)",
               wholeNumber(arguments.net.player, 0, kMaxPlayers - 1))
        .excludes = {"--spectate"};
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

void declareRun(Flags& flags, Arguments& arguments) {
    addGame(flags, arguments);
    addPlayFlags(flags, arguments, "Stop after this many ticks");
    addRecordFlag(flags, arguments);
    addSavedGameFlags(flags, arguments);
    addPictureFlags(flags, arguments);
    addToolsFlag(flags, arguments);
}

std::vector<Verb> playingVerbs() {
    return {
        {"run", "Play a game in a window. With no display, write a picture of it.", declareRun, run},
        {"simulate", "Run a game with no window.", declareSimulate, simulate},
        {"capture", "Draw a frame to a PNG file, with no window.", declareCapture, capture},
        {"host", "Play a game that others join over a network.", declareHost, host},
        {"join", "Play or watch a game that another hosts.", declareJoin, join},
    };
}

} // namespace rondo::cli
