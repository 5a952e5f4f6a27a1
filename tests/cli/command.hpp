#pragma once

#include "support/testing.hpp"

#include <rondo/core/json.hpp>

namespace rondo::cli {

class Command : public testing::Test {
protected:
    /// From the test's own folder, with no display and nothing of the toolchain on the path.
    test::ProcessResult rondo(std::vector<std::string> arguments, std::vector<std::string> environment = {}) {
        arguments.insert(arguments.begin(), test::programPath("rondo"));
        environment.insert(environment.end(), {"DISPLAY", "WAYLAND_DISPLAY", "RONDO_ENV", "PATH=/usr/bin:/bin"});
        return test::runProcess(arguments, {folder.path(), environment});
    }

    void writeClass(const std::string& body) {
        folder.write("g/a.mjs",
                     "import { Script } from 'playcanvas';\nexport class Main extends Script {\n" + body + "\n}\n");
    }

    static Json parse(const test::ProcessResult& result) { return parseJson(result.out).value(); }

    test::TempFolder folder;
};

} // namespace rondo::cli
