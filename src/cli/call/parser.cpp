#include "parser.hpp"

#include <rondo/core/text.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>

namespace rondo::cli {
namespace {

CLI::Option* addValue(CLI::App& command, const Flag& flag) {
    const auto read = [flag](const std::string& text) {
        if (const std::optional<std::string> problem = flag.read(text)) throw CLI::ValidationError(flag.name, *problem);
    };
    if (!flag.repeats) return command.add_option_function<std::string>(flag.name, read, flag.help);
    const auto readEach = [read](const std::vector<std::string>& texts) { std::ranges::for_each(texts, read); };
    return command.add_option_function<std::vector<std::string>>(flag.name, readEach, flag.help)
        ->allow_extra_args(!flag.name.starts_with('-'));
}

void add(CLI::App& command, const Flag& flag) {
    CLI::Option* option = flag.toggle ? command.add_flag(flag.name, *flag.toggle, flag.help)
                                      : addValue(command, flag)->type_name(flag.valueName);
    option->required(flag.required);
    for (const std::string& other : flag.excludes) option->excludes(other);
}

ExitStatus wrongCall(const CLI::App& app, const std::string& problem) {
    const auto verbs = app.get_subcommands();
    fmt::print(stderr, "{0}: {1}\nSee '{0} {2}--help'.\n", app.get_name(), problem,
               verbs.empty() ? "" : verbs[0]->get_name() + " ");
    return ExitStatus::WrongCall;
}

ExitStatus dispatch(const Program& program, Arguments& arguments, std::span<const char* const> words) {
    CLI::App app(program.description, program.name);
    app.set_version_flag("--version", "rondo " RONDO_VERSION);
    app.require_subcommand(0, 1);
    std::vector<std::string_view> names;
    const Verb* chosen = nullptr;
    for (const Verb& verb : program.verbs) {
        names.emplace_back(verb.name);
        CLI::App& command = *app.add_subcommand(verb.name, verb.description)->callback([&] { chosen = &verb; });
        Flags flags;
        verb.declare(flags, arguments);
        for (const Flag& flag : flags.all()) add(command, flag);
    }

    if (!words.empty() && words[0][0] != '-' && !std::ranges::contains(names, words[0]))
        return wrongCall(app, format("there is no command {}; {}", quote(words[0]), suggestWord(words[0], names)));
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0) return wrongCall(app, error.what());
        app.exit(error); // prints the help or the version
        return ExitStatus::Success;
    }
    if (chosen) return chosen->run(arguments);
    std::fputs(app.help().c_str(), stderr);
    return ExitStatus::WrongCall;
}

} // namespace

ExitStatus parseAndRun(const Program& program, Arguments& arguments, std::span<const char* const> words) {
    const ExitStatus status = dispatch(program, arguments, words);
    if (std::fflush(stdout) == 0 && !std::ferror(stdout)) return status;
    std::fputs("rondo: error: cannot write to standard output\n", stderr);
    return ExitStatus::Failure;
}

} // namespace rondo::cli
