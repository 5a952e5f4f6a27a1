#include "expectations.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {

Expectations::Expectations(Session& session, const Arguments& arguments)
    : session_(session), arguments_(arguments),
      folder_(session.readFile(arguments.assertions, [this](const SourceFile& file, Diagnostics& diagnostics) {
          assertions_ = sim::Assertions::read(file, session_.lastTick(), diagnostics);
      })) {
    for (const std::uint64_t tick : assertions_.ticks()) held_[tick] = false;
}

void Expectations::checkTick() {
    const auto held = held_.find(session_.simulation().tick());
    if (held == held_.end()) return;
    const std::vector<sim::Mismatch> found = assertions_.check(session_.simulation());
    held->second = found.empty();
    for (const sim::Mismatch& mismatch : found) session_.reporter().report(mismatch.toError(), *folder_);
    failures_.append_range(found);
}

void Expectations::checkEnd() {
    const sim::Simulation& simulation = session_.simulation();
    const auto missed = [&](const char* path, const Json& expected, const Json& actual) {
        session_.reporter().report(failures_.emplace_back(simulation.tick(), path, expected, actual).toError());
    };
    const auto number = [](double value) { return Json{.kind = Json::Kind::Number, .number = value}; };
    const auto truth = [](bool value) { return Json{.kind = Json::Kind::Boolean, .boolean = value}; };
    if (arguments_.expectScore && *arguments_.expectScore != simulation.score())
        missed("score", number(*arguments_.expectScore), number(simulation.score()));
    if (arguments_.expectWin && !simulation.won()) missed("won", truth(true), truth(false));
}

std::string Expectations::summary() const {
    const std::size_t count = held_.size() + arguments_.expectScore.has_value() + arguments_.expectWin;
    return count == 0 ? "" : format("; {} expectation{} met", count, count == 1 ? "" : "s");
}

void Expectations::describe(Visitor& visitor) const {
    visitor.beginList("assertions");
    for (const auto& [tick, held] : held_) {
        visitor.beginObject({});
        visitor.unsignedInteger("tick", tick);
        visitor.boolean("ok", held);
        visitor.end();
    }
    visitor.end();

    visitor.beginList("failures");
    for (const sim::Mismatch& failure : failures_) {
        visitor.beginObject({});
        visitor.unsignedInteger("tick", failure.tick);
        visitor.text("path", failure.path);
        if (failure.expected) failure.expected->describe(visitor, "expected");
        if (failure.actual) failure.actual->describe(visitor, "actual");
        visitor.text("message", failure.toError().message);
        visitor.end();
    }
    visitor.end();
}

} // namespace rondo::cli
