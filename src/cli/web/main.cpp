// The web's player. Its callers are the page and the tests, so it does without the desktop's parser and help.
// Usage: run GAME | simulate GAME | replay FILE, and then flags
#include "call/shared_flags.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

Flags flagsFor(Arguments& arguments) {
    Flags flags;
    addPlayFlags(flags, arguments, "");
    addInputFlags(flags, arguments);
    addRecordFlag(flags, arguments);
    addPictureFlags(flags, arguments);
    addJsonFlag(flags, arguments);
    flags.value("--assets", {}, {}, text(arguments.assets));
    flags.toggle("--verify-rewind", {}, arguments.verifyRewind);
    flags.toggle("--watch", {}, arguments.watch);
    flags.toggle("--exported", {}, arguments.isExported);
    return flags;
}

/// Gives what is wrong, if anything.
std::optional<std::string> readFlags(std::span<const char* const> words, Arguments& arguments) {
    const Flags flags = flagsFor(arguments);
    for (auto word = words.begin(); word != words.end(); ++word) {
        const auto flag = std::ranges::find(flags.all(), *word, &Flag::name);
        if (flag == flags.all().end()) return format("there is no flag {}", quote(*word));
        if (flag->toggle)
            *flag->toggle = true;
        else if (++word == words.end())
            return flag->name + " needs a value";
        else if (const std::optional<std::string> problem = flag->read(*word))
            return format("{}: {}", flag->name, *problem);
    }
    return std::nullopt;
}

ExitStatus wrongCall(std::string_view problem) {
    fmt::print(stderr, "error: {}\n", problem);
    return ExitStatus::WrongCall;
}

/// Each verb is called directly, since only such calls can wait for the browser's next frame.
ExitStatus dispatch(std::span<const char* const> words) {
    if (words.size() < 2) return wrongCall("the player needs a command, and a game or a replay");
    const std::string_view verb = words[0];
    Arguments arguments;
    (verb == "replay" ? arguments.replay : arguments.game) = words[1];
    if (const std::optional<std::string> problem = readFlags(words.subspan(2), arguments)) return wrongCall(*problem);
    if (verb == "run") return run(arguments);
    if (verb == "simulate") return simulate(arguments);
    if (verb == "replay") return replay(arguments);
    return wrongCall(format("there is no command {}", quote(verb)));
}

} // namespace

/// What `run` falls back on where there is no window.
ExitStatus capture(const Arguments& /*flags*/) {
    return wrongCall("the web's player cannot write a picture");
}

} // namespace rondo::cli

int main(int argc, char** argv) {
    return static_cast<int>(rondo::cli::dispatch(std::span(argv, argc).subspan(1)));
}
