// Reads a command line, and runs the verb that it names.
#pragma once

#include "flags.hpp"

#include <rondo/cli/cli.hpp>

#include <span>

namespace rondo::cli {

struct Arguments;

struct Verb {
    const char *name, *description;
    void (*declare)(Flags&, Arguments&);
    ExitStatus (*run)(const Arguments&);
};

struct Program {
    std::string name, description;
    std::vector<Verb> verbs;
};

/// `words` follow the program's name. `arguments` holds the defaults.
[[nodiscard]] ExitStatus parseAndRun(const Program& program, Arguments& arguments, std::span<const char* const> words);

} // namespace rondo::cli
