#include "escaping.hpp"
#include "export/destination.hpp"
#include "export/packing.hpp"
#include "export/targets.hpp"
#include "playback.hpp"
#include "session.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/plural.hpp>

#include <ranges>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

void printLeftOut(const std::vector<std::string>& paths) {
    constexpr std::size_t kMostNamed = 5;
    if (paths.empty()) return;
    std::string names;
    for (const std::string& path : paths | std::views::take(kMostNamed))
        names += (names.empty() ? "" : ", ") + visibleLine(path);
    if (paths.size() > kMostNamed) names += format(" and {} more", paths.size() - kMostNamed);
    fmt::print(stderr, "  left out, as no game loads their kind: {}\n", names);
}

Status writeExport(const sim::Simulation& simulation, const Arguments& arguments, const Target& target,
                   Destination& destination, Reporter& reporter) {
    const sim::Game& game = simulation.game();
    Result<Survey> survey = surveyGame(simulation);
    RONDO_TRY(survey);
    Result<fs::path> staging = destination.stage();
    RONDO_TRY(staging);
    const fs::path place = target.placeOf(game);
    Result<Packed> packed = packGame(*survey, arguments.importer, *staging / place);
    RONDO_TRY(packed);
    Result<std::string> program = target.addPlayer(target.runtime, game, *survey, *staging);
    RONDO_TRY(program);
    Result<std::uintmax_t> bytes = destination.commit((place / game.entry().path()).string());
    RONDO_TRY(bytes);

    for (const Error& warning : packed->warnings)
        if (!simulation.shelf().taken(warning.where.file)) reporter.report(warning); // or the check has
    for (const Error& warning : target.warnings()) reporter.report(warning);
    fmt::print(stderr, "rondo: exported {} to {} ({:.1f} MB): {} baked, {} copied\n", quote(game.title()),
               visibleLine(arguments.folder), static_cast<double>(*bytes) / 1e6, counted(packed->baked, "asset"),
               counted(packed->copied, "file"));
    printLeftOut(packed->leftOut);
    fmt::print(stderr, "{}", target.howToPlay((fs::path(".") / arguments.folder / *program).lexically_normal()));
    return {};
}

} // namespace

ExitStatus exportGame(const Arguments& arguments) {
    const Result<Target> target = Target::named(arguments.target);
    if (!target) return refuse(target.error(), arguments);
    Destination destination(fs::absolute(arguments.folder));
    if (const Status usable = destination.inspect(); !usable) return refuse(usable.error(), arguments);

    if (const ExitStatus checked = check(arguments); checked != ExitStatus::Success) return checked;

    Session session(arguments, Reporter::Logs::Silent);
    Reporter reporter(session.game().files(), Reporter::Logs::Dropped);
    reporter.expect(session.load() ? writeExport(session.simulation(), arguments, *target, destination, reporter)
                                   : fail("export.changed", "the game was changed while it was being exported"));
    return reporter.finish();
}

} // namespace rondo::cli
