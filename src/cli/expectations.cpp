#include "expectations.hpp"

#include <rondo/core/text.hpp>

#include <filesystem>

namespace rondo::cli {

Plan Plan::of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    if (error) return {};
    SourceFiles folder(real.parent_path().string());
    const Result<const SourceFile*> file = folder.read(real.filename().string());
    if (!file) return {};
    Diagnostics ignored;
    const auto assertions = sim::Assertions::read(**file, UINT64_MAX, ignored);
    const std::vector<std::uint64_t> ticks = assertions.ticks();
    // A file with errors is still read in full, and none of its ticks should be blamed for lying past the end.
    if (ignored.hasErrors()) return {.lastAssertedTick = UINT64_MAX};
    return {assertions.setup(), ticks.empty() ? 0 : ticks.back()};
}

Arguments Plan::applyTo(Arguments arguments) const {
    if (!arguments.seedGiven && setup.seed) {
        arguments.seed = *setup.seed;
    } else if (!arguments.seedGiven && arguments.inputs.ends_with(kReplayEnding)) {
        if (const Result<sim::Replay> replay = sim::loadReplay(arguments.inputs)) arguments.seed = replay->header.seed;
    }
    if (!arguments.ticks) arguments.ticks = setup.length;
    return arguments;
}

void describeFailure(const sim::Mismatch& failure, Visitor& visitor) {
    visitor.unsignedInteger("tick", failure.tick);
    visitor.text("path", failure.path);
    failure.expected.value_or(Json{}).describe(visitor, "expected");
    failure.actual.value_or(Json{}).describe(visitor, "actual");
}

Expectations::Expectations(Session& session, const Arguments& arguments)
    : session_(session), arguments_(arguments),
      folder_(session.readFile(arguments.assertions, [this](const SourceFile& file, Diagnostics& diagnostics) {
          assertions_ = sim::Assertions::read(file, session_.lastTick(), diagnostics);
          const sim::Assertions::Setup& setup = assertions_.setup();
          if (arguments_.scene.empty() && !setup.scene.empty() && session_.game().valid())
              session_.chooseScene(setup.scene, setup.sceneAt, diagnostics);
      })) {}

void Expectations::checkTick() {
    const std::vector<sim::Mismatch> found = assertions_.check(session_.simulation());
    for (const sim::Mismatch& mismatch : found) session_.reporter().report(mismatch.toError(), *folder_);
    failures_.append_range(found);
}

bool Expectations::scoreIsMet() const {
    return !arguments_.expectScore || (finished_ && *arguments_.expectScore == session_.simulation().score());
}

bool Expectations::winIsMet() const {
    return !arguments_.expectWin || (finished_ && session_.simulation().won());
}

void Expectations::checkEnd() {
    finished_ = true;
    const sim::Simulation& simulation = session_.simulation();
    const auto missed = [&](const char* path, const Json& expected, const Json& actual) {
        session_.reporter().report(sim::Mismatch{simulation.tick(), path, expected, actual}.toError());
    };
    const auto number = [](double value) { return Json{.kind = Json::Kind::Number, .number = value}; };
    const auto truth = [](bool value) { return Json{.kind = Json::Kind::Boolean, .boolean = value}; };
    if (!scoreIsMet()) missed("score", number(arguments_.expectScore.value_or(0)), number(simulation.score()));
    if (!winIsMet()) missed("won", truth(true), truth(false));
}

std::string Expectations::summary() const {
    const std::size_t count = assertions_.ticks().size() + arguments_.expectScore.has_value() + arguments_.expectWin;
    return count == 0 ? "" : format("; {} expectation{} met", count, count == 1 ? "" : "s");
}

void Expectations::describe(Visitor& visitor) const {
    const std::vector<std::uint64_t> ticks = assertions_.ticks();
    const bool reachedAll = ticks.empty() || (session_.started() && ticks.back() <= session_.simulation().tick());
    visitor.beginObject("assertions");
    visitor.boolean("score", scoreIsMet());
    visitor.boolean("win", winIsMet());
    visitor.boolean("ticks", reachedAll && failures_.empty());
    visitor.boolean("replay", !arguments_.verifyRewind || finished_);
    visitor.end();

    visitor.beginList("failures");
    for (const sim::Mismatch& failure : failures_) {
        visitor.beginObject({});
        describeFailure(failure, visitor);
        visitor.end();
    }
    visitor.end();

    if (!arguments_.verifyRewind) return;
    visitor.beginObject("replay");
    visitor.boolean("verified", finished_);
    visitor.end();
}

} // namespace rondo::cli
