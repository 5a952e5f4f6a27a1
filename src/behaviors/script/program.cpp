#include "program.hpp"

#include "params.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <charconv>
#include <cmath>

namespace rondo::behaviors::script {
namespace {

constexpr const char* kCode = "behavior.bad-script";
constexpr double kMostCommands = 64, kMostMilliseconds = 50, kMostGrantedMilliseconds = 20;

/// How many bytes of a JSON string's text the next character is written in, and how many it stands for.
std::pair<std::size_t, std::size_t> measureCharacter(std::string_view written) {
    if (written.starts_with("\\r\\n")) return {4, 1}; // line ends are counted as \n
    if (written[0] != '\\') return {1, 1};
    if (written[1] != 'u') return {2, 1};
    unsigned code = 0;
    std::from_chars(written.data() + 2, written.data() + 6, code, 16);
    if (code >= 0xd800 && code < 0xdc00 && written.substr(6).starts_with("\\u")) return {12, 4};
    return {6, 1 + (code >= 0x80) + (code >= 0x800)};
}

Result<double> readBounded(const Json& behavior, const SourceFile& document, std::string_view key, double otherwise,
                           double most, bool whole) {
    const Json* value = behavior.find(key);
    if (!value) return otherwise;
    if (value->number >= 1 && value->number <= most && (!whole || value->number == std::floor(value->number)))
        return value->number;
    return fail(kCode, format("'{}' must be a {}number from 1 to {}", key, whole ? "whole " : "", most),
                document.locate(value->offset, value->size));
}

Result<ProgramText> readText(const Json& behavior, const SourceFile& document, SourceFiles& files) {
    const Json *source = behavior.find("source"), *path = behavior.find("file");
    if ((source != nullptr) == (path != nullptr))
        return fail(kCode, "a script behavior needs either 'source' or 'file', and not both",
                    document.locate(behavior.offset));
    const Json& given = source ? *source : *path;
    if (given.kind != Json::Kind::String) {
        return fail(kCode, format("'{}' must be a string, but is {}", source ? "source" : "file", given.kindName()),
                    document.locate(given.offset, given.size));
    }
    if (source) return ProgramText{{.origin = {&document, source->offset, source->size}}, source->text};

    Result<const SourceFile*> file =
        resolvePath(document.path(), path->text).and_then([&](const std::string& found) { return files.read(found); });
    if (file) return ProgramText{{.origin = {*file}}, (*file)->text()};
    if (file.error().where.file.empty()) file.error().where = document.locate(path->offset, path->size);
    return std::unexpected(std::move(file.error()));
}

} // namespace

SourceLocation Origin::locate(std::size_t at) const {
    if (size == 0) return file->locate(std::min(at, file->text().size()));
    const std::string_view written = std::string_view(file->text()).substr(offset + 1, size - 2);
    std::size_t passed = 0;
    for (std::size_t decoded = 0; decoded < at && passed < written.size();) {
        const auto [from, to] = measureCharacter(written.substr(passed));
        passed += from;
        decoded += to;
    }
    return file->locate(offset + 1 + passed);
}

std::uint64_t Program::budget() const {
    return static_cast<std::uint64_t>(std::min(maxTickMs, kMostGrantedMilliseconds) *
                                      ScriptRunner::kWorkPerMillisecond);
}

std::string Program::ruleName() const {
    return origin.size == 0 ? "behavior script " + quote(origin.file->path()) : "behavior script";
}

Result<ProgramText> readProgram(const Json& behavior, const SourceFile& document, SourceFiles& files,
                                const ParamScope& scope) {
    Result<ProgramText> read = readText(behavior, document, files);
    RONDO_TRY(read);
    Program& program = read->program;
    program.place = program.origin.locate(0);
    program.label = program.place.file + (program.origin.size == 0 ? "" : format(":{}", program.place.line));

    Result<double> commands = readBounded(behavior, document, "maxCommands", program.maxCommands, kMostCommands, true);
    RONDO_TRY(commands);
    program.maxCommands = static_cast<std::uint32_t>(*commands);
    Result<double> milliseconds =
        readBounded(behavior, document, "maxTickMs", program.maxTickMs, kMostMilliseconds, false);
    RONDO_TRY(milliseconds);
    program.maxTickMs = *milliseconds;
    program.runsWhilePaused = booleanAt(behavior, "runsWhilePaused", false);
    Result<std::string> params = resolveParams(behavior, document, scope);
    if (!params) {
        params.error().rule = program.ruleName();
        return std::unexpected(std::move(params.error()));
    }
    program.params = std::move(*params);
    return read;
}

} // namespace rondo::behaviors::script
