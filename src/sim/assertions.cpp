#include "json_access.hpp"
#include "moment.hpp"
#include "read_document.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/simulation.hpp>

#include <cmath>
#include <ranges>

namespace rondo::sim {
namespace {

std::string show(const std::optional<Json>& value) {
    constexpr std::size_t kLongest = 200;
    if (!value) return "absent";
    if (!std::isfinite(value->number)) return format("{}", value->number);
    std::string text = value->dump();
    if (text.size() <= kLongest) return text;
    text.resize(kLongest);
    while (!text.empty() && (text.back() & 0x80) != 0) text.pop_back(); // never half a character
    return text + "...";
}

std::string showExpected(const std::optional<Json>& value) {
    if (!value || !isRange(*value)) return show(value);
    const Json *least = value->find("$min"), *most = value->find("$max");
    if (least && most) return format("from {} to {}", least->text, most->text);
    return least ? "at least " + least->text : "at most " + child(*value, "$max").text;
}

/// Keys that could never be checked.
void checkEntityKeys(const Json& entity, const SourceFile& file, Diagnostics& diagnostics) {
    for (const JsonMember& member : entity.members) {
        const auto refuse = [&](const char* why) {
            diagnostics.error("assert.unused-key", format("{} says nothing {}", quote(member.key), why),
                              file.locate(member.keyOffset, member.keySize));
        };
        if (!booleanAt(entity, "exists", true) && member.key != "id" && member.key != "exists")
            refuse("of an entity that does not exist");
        else if (member.key == "behavior" && !entity.find("state"))
            refuse("without a 'state'");
    }
}

} // namespace

Error Mismatch::toError() const {
    return {.code = "assert.mismatch",
            .message = format("after {} tick{}, {} is {}, and should be {}", tick, tick == 1 ? "" : "s", path,
                              show(actual), showExpected(expected)),
            .where = where,
            .hint = hint};
}

Assertions Assertions::read(const SourceFile& file, std::uint64_t lastTick, Diagnostics& diagnostics) {
    const std::optional<Json> document = readDocument(file, "assertions.schema.json", diagnostics);
    if (!document) return {};
    Assertions assertions;
    assertions.file_ = &file;
    readNumber(*document, "tolerance", assertions.tolerance_);
    const Json& scene = child(*document, "scene");
    assertions.setup_ = {.seed = numberAt<std::uint64_t>(*document, "seed"),
                         .length = numberAt<std::uint64_t>(*document, "length"),
                         .scene = scene.text,
                         .sceneAt = file.locate(scene.offset, scene.size)};

    const std::size_t errorsBefore = diagnostics.errorCount();
    for (const Json& moment : child(*document, "ticks").items) {
        const Json& json = child(moment, "tick");
        const auto tick = static_cast<std::uint64_t>(json.number);
        const SourceLocation where = file.locate(json.offset, json.size);
        if (tick > lastTick) {
            diagnostics.error("assert.out-of-run", format("the run ends at tick {}, before tick {}", lastTick, tick),
                              where, assertions.setup_.length == lastTick ? "raise 'length'" : "raise --ticks");
        } else if (!assertions.moments_.emplace(tick, moment).second) {
            diagnostics.error("assert.duplicate-tick", format("tick {} is listed twice", tick), where,
                              "put all that is true of a tick in one entry");
        }
        checkPatterns(moment, file, diagnostics);
        for (const Json& entity : child(moment, "entities").items) checkEntityKeys(entity, file, diagnostics);
    }
    if (diagnostics.errorCount() > errorsBefore) return {};
    return assertions;
}

std::vector<std::uint64_t> Assertions::ticks() const {
    return std::ranges::to<std::vector>(std::views::keys(moments_));
}

std::vector<Mismatch> Assertions::check(const Simulation& simulation) {
    const auto next = moments_.lower_bound(simulation.tick());
    if (next == moments_.end()) return {};
    const auto& [tick, moment] = *next;
    followLog(moment, simulation);
    if (tick != simulation.tick()) return {};

    Matcher matcher(tick, *file_, tolerance_);
    matchMoment(moment, simulation, matcher);
    checkLog(moment, matcher);
    log_ = {.since = tick};
    return matcher.take();
}

void Assertions::followLog(const Json& moment, const Simulation& simulation) {
    const Outbox& outbox = simulation.outbox();
    const std::vector<Json>&wanted = child(moment, "logs").items, &forbidden = child(moment, "noLogs").items;
    for (std::size_t index = 0; index < outbox.lineCount(); index++) {
        const std::string_view line = outbox.line(index).text;
        if (log_.found < wanted.size() && line.contains(wanted[log_.found].text)) log_.found++;
        for (std::size_t i = 0; i < forbidden.size(); i++)
            if (line.contains(forbidden[i].text)) log_.forbidden.try_emplace(i, line);
    }
}

void Assertions::checkLog(const Json& moment, Matcher& matcher) const {
    if (const std::vector<Json>& wanted = child(moment, "logs").items; log_.found < wanted.size()) {
        const Json& missing = wanted[log_.found];
        matcher.note(format("logs[{}]", log_.found), &missing, nullptr, missing,
                     log_.found > 0 ? format("no line after the one with {} has it", quote(wanted[log_.found - 1].text))
                                    : format("no line since tick {} has it", log_.since));
    }
    for (const auto& [index, text] : log_.forbidden) {
        const Json line = jsonText(text);
        matcher.note(format("noLogs[{}]", index), nullptr, &line, child(moment, "noLogs").items[index]);
    }
}

} // namespace rondo::sim
