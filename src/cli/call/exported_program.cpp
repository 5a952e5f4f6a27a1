// The program in an exported game: the verbs that play, on the game beside it.
#include "export/record.hpp"
#include "installation.hpp"
#include "playing_verbs.hpp"
#include "verbs.hpp"

#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

bool lacksVerb(std::span<const char* const> words) {
    if (words.empty()) return true;
    const std::string_view first = words.front();
    return first.starts_with('-') && first != "-h" && first != "--help" && first != "--version";
}

} // namespace

ExitStatus runExportedGame(int argc, const char* const* argv) {
    const std::filesystem::path self = ownProgram();
    const Result<ExportRecord> record = ExportRecord::read(self.parent_path());
    if (!record) {
        fmt::print(stderr, "{}\n", formatError(record.error()));
        return ExitStatus::Failure;
    }
    std::vector<const char*> words(argv + (argc > 0 ? 1 : 0), argv + argc);
    if (lacksVerb(words)) words.insert(words.begin(), "run");
    Arguments arguments{.isExported = true, .game = (self.parent_path() / record->game).string()};
    return parseAndRun({self.filename().string(), "A game made with Rondo. With no command, it plays.", playingVerbs()},
                       arguments, words);
}

} // namespace rondo::cli
