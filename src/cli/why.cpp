#include "escaping.hpp"
#include "playback.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/why.hpp>

namespace rondo::cli {
namespace {

/// At most `size` bytes from `start`, in whole characters, with dots for what is left out.
std::string clip(std::string_view text, std::size_t start, std::size_t size) {
    const auto boundary = [&](std::size_t at) {
        while (at < text.size() && (text[at] & 0xc0) == 0x80) at++;
        return std::min(at, text.size());
    };
    const std::size_t first = boundary(start), end = boundary(first + size);
    return format("{}{}{}", first > 0 ? "..." : "", text.substr(first, end - first), end < text.size() ? "..." : "");
}

std::string show(const FieldText& value) {
    constexpr std::size_t kLongestValue = 200;
    if (!value) return "absent";
    const bool isOddNumber = *value == R"("NaN")" || *value == R"("Infinity")" || *value == R"("-Infinity")";
    return isOddNumber ? value->substr(1, value->size() - 2) : clip(*value, 0, kLongestValue);
}

/// Of a long line, the part around the place.
std::string showSource(const sim::Write& write) {
    constexpr std::size_t kWidth = 110, kBefore = 30;
    const std::string_view line = write.source;
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    std::size_t place = 0;
    for (std::uint32_t column = 1; column < write.where.column && place < line.size(); column++)
        place += std::max<std::size_t>(utf8SequenceLength(line.substr(place)), 1);
    const bool fromStart = line.size() <= indent + kWidth || place <= indent + kBefore;
    return clip(line.substr(indent), fromStart ? 0 : place - indent - kBefore, kWidth);
}

void printLine(const std::string& line) {
    fmt::print("{}\n", visibleLine(line));
}

void print(const sim::Answer& answer, const sim::Question& question) {
    printLine(format("{}: {} is {} at tick {}. Its last writes, newest first:", question.entity, answer.field,
                     show(answer.value), question.tick));
    for (const sim::Write& write : answer.writes) {
        const bool byAnother = !write.entity.empty() && write.entity != question.entity;
        printLine(format("tick {}: {} -> {}, by {}{}", write.tick, show(write.before), show(write.after), write.rule,
                         byAnother ? " on " + quote(write.entity) : ""));
        if (const SourceLocation& where = write.where; !where.file.empty())
            printLine(format("    {}:{}:{}: {}", where.file, where.line, where.column, showSource(write)));
        for (const std::string& caller : write.callers) printLine("    called from " + caller);
    }
}

void describeValue(std::string_view name, const FieldText& value, Visitor& visitor) {
    if (!value) return;
    const Result<Json> json = parseJson(*value);
    json ? json->describe(visitor, name) : visitor.text(name, *value);
}

void describeWrite(const sim::Write& write, Visitor& visitor) {
    const auto textOrNull = [&](std::string_view name, const std::string& text) {
        text.empty() ? visitor.null(name) : visitor.text(name, text);
    };
    const auto countOrNull = [&](std::string_view name, std::uint32_t count) {
        count == 0 ? visitor.null(name) : visitor.unsignedInteger(name, count);
    };
    visitor.beginObject({});
    visitor.unsignedInteger("tick", write.tick);
    describeValue("old", write.before, visitor);
    describeValue("new", write.after, visitor);
    visitor.text("rule", write.rule);
    textOrNull("entity", write.entity);
    textOrNull("file", write.where.file);
    countOrNull("line", write.where.line);
    countOrNull("column", write.where.column);
    textOrNull("source", write.source);
    visitor.beginList("callers");
    for (const std::string& caller : write.callers) visitor.text({}, caller);
    visitor.end();
    visitor.end();
}

void printJson(const Result<sim::Answer>& answer, const sim::Question& question, const Reporter& reporter) {
    JsonWriter json;
    json.beginObject({});
    json.boolean("ok", answer.has_value());
    if (answer) {
        json.unsignedInteger("tick", question.tick);
        json.text("entity", question.entity);
        json.text("field", answer->field);
        describeValue("value", answer->value, json);
        json.beginList("writes");
        for (const sim::Write& write : answer->writes) describeWrite(write, json);
        json.end();
    }
    reporter.describeErrors(json);
    json.end();
    std::puts(json.json().c_str());
}

} // namespace

ExitStatus why(const Arguments& arguments) {
    const Result<sim::Replay> replay = sim::loadReplay(arguments.replay);
    if (!replay) return refuse(replay.error(), arguments);
    const SourceFiles none;
    Reporter reporter(none, Reporter::Logs::Dropped);
    reportWarnings(*replay, reporter);

    const sim::Question question{arguments.tick.value_or(replay->ticks()), arguments.entity, arguments.field,
                                 arguments.last};
    const Result<sim::Answer> answer =
        sim::askWhy(*replay, question, {.backend = arguments.backend, .assets = recordedAssets(arguments)});
    for (const Error& notice : answer ? answer->warnings : std::vector{answer.error()}) reporter.report(notice);
    if (arguments.json)
        printJson(answer, question, reporter);
    else if (answer)
        print(*answer, question);
    return reporter.finish();
}

} // namespace rondo::cli
