// Any text gives a tree or errors, soon.
#include "syntax/parser.hpp"
#include "input.hpp"

using namespace rondo;
using namespace rondo::drift;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Result<SourceFile> file = asFile(data, size);
    if (!file) return 0;
    Diagnostics diagnostics;
    Reporter reporter(*file, diagnostics);
    std::ignore = parse(reporter);
    checkDiagnostics(diagnostics);
    return 0;
}
