#include "playback.hpp"

#include "baking.hpp"
#include "escaping.hpp"

#include <rondo/core/text.hpp>

#include <filesystem>

namespace rondo::cli {
namespace {

/// A folder stands for the file in it that was recorded, which may be a lone module.
std::string entryIn(const std::string& gamePath, const sim::Replay& replay) {
    const std::filesystem::path entry = std::filesystem::path(gamePath) / replay.header.entry;
    std::error_code error;
    return std::filesystem::is_regular_file(std::filesystem::symlink_status(entry, error)) ? entry.string() : gamePath;
}

void describeField(std::string_view name, std::uint64_t tick, const sim::FieldDifference& field, Visitor& visitor) {
    visitor.beginObject(name);
    visitor.unsignedInteger("tick", tick);
    field.entity.empty() ? visitor.null("entity") : visitor.text("entity", field.entity);
    visitor.text("field", field.field);
    visitor.text("first", field.first);
    visitor.text("second", field.second);
    visitor.end();
}

} // namespace

Playback::Playback(const sim::Replay& replay, const std::string& gamePath, const Arguments& arguments)
    : game_(gamePath.empty() ? sim::recordedGame(replay, diagnostics_)
                             : sim::Game(entryIn(gamePath, replay), diagnostics_)),
      player_(replay, game_,
              {.threads = arguments.threads,
               .backend = arguments.backend,
               .history = {.memoryCap = 0},
               .assets = gamePath.empty() ? recordedAssets(arguments) : assetOptions(arguments)}) {
    if (!gamePath.empty()) player_.skipReloads();
}

bool Playback::load(Reporter& reporter) {
    const bool loaded = player_.load(diagnostics_);
    for (const Error& error : diagnostics_.all())
        if (error.severity != Severity::Warning) reporter.report(error, game_.files());
    return loaded;
}

bool Playback::loadAsVersionOf(const sim::Game& recorded, Reporter& reporter) {
    if (game_.valid() && recorded.valid() && !reporter.expect(sim::checkSameGame(recorded, game_))) return false;
    return load(reporter);
}

ExitStatus refuse(const Error& error, const Arguments& arguments) {
    const SourceFiles none;
    Reporter reporter(none, Reporter::Logs::Dropped);
    reporter.report(error);
    if (arguments.json) {
        JsonWriter json;
        json.beginObject({});
        json.boolean("ok", false);
        reporter.describeErrors(json);
        json.end();
        std::puts(json.json().c_str());
    }
    return reporter.finish();
}

bool namesGame(const std::string& path) {
    const std::filesystem::path extension = std::filesystem::path(path).extension();
    std::error_code error;
    return std::filesystem::is_directory(path, error) || extension == ".json" || extension == ".mjs" ||
           extension == ".js";
}

sim::AssetOptions recordedAssets(const Arguments& arguments) {
    if (!arguments.assets.empty()) return assetOptions(arguments, arguments.assets);
    for (const std::string& path : {arguments.game, arguments.first, arguments.second})
        if (!path.empty() && namesGame(path)) return assetOptions(arguments, folderOf(path));
    return assetOptions(arguments, folderOf(arguments.replay.empty() ? arguments.first : arguments.replay));
}

void reportWarnings(const sim::Replay& replay, Reporter& reporter) {
    for (const Error& warning : replay.warnings) reporter.report(warning, SourceFiles());
}

std::string listFields(const sim::Divergence& divergence) {
    std::string lines;
    for (const auto& [entity, field, first, second] : divergence.fields)
        lines +=
            visibleLine(format("  {}{}{}: {} -> {}", entity, entity.empty() ? "" : ": ", field, first, second)) + "\n";
    if (divergence.unlisted > 0) lines += format("  and {} more\n", divergence.unlisted);
    return lines;
}

void describeDivergence(const std::optional<sim::Divergence>& divergence, Visitor& visitor) {
    divergence ? describeField("difference", divergence->tick, divergence->fields.front(), visitor)
               : visitor.null("difference");
    visitor.beginList("differences");
    if (divergence)
        for (const sim::FieldDifference& field : divergence->fields)
            describeField({}, divergence->tick, field, visitor);
    visitor.end();
}

std::string countTicks(std::uint64_t ticks) {
    return format("{} tick{}", ticks, ticks == 1 ? "" : "s");
}

} // namespace rondo::cli
