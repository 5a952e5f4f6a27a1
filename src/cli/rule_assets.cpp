#include "rule_assets.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/script_literals.hpp>
#include <rondo/ui/font.hpp>

#include <algorithm>
#include <set>

namespace rondo::cli {
namespace {

bool hasEnding(const std::string& path, std::initializer_list<std::string_view> endings) {
    return std::ranges::contains(endings, assets::Source{.path = path}.extension());
}

class Examiner {
public:
    Examiner(assets::Shelf& shelf, Diagnostics& diagnostics) : shelf_(shelf), diagnostics_(diagnostics) {}

    /// Each file is reported once, at the first place that names it.
    void examine(std::string_view named, const SourceLocation& where, Severity severity) {
        const std::string path = resolvePath({}, named).value_or(std::string(named));
        if (!seen_.insert(path).second) return;
        Status status = load(path);
        if (status) return;
        Error& error = status.error();
        error.message = format("cannot load {}: {}", quote(path), error.message);
        error.where = where;
        error.severity = severity;
        diagnostics_.add(std::move(error));
    }

private:
    Status load(const std::string& path) {
        const auto ignore = [](const auto&) {};
        if (hasEnding(path, {".ttf", ".otf"})) return shelf_.examine(path, ui::checkFont).transform(ignore);
        if (hasEnding(path,
                      {".png", ".jpg", ".jpeg", ".webp", ".tga", ".hdr", ".glb", ".gltf", ".obj", ".stl", ".fbx"}))
            return shelf_.examine(path).transform(ignore);
        return {};
    }

    assets::Shelf& shelf_;
    Diagnostics& diagnostics_;
    std::set<std::string> seen_;
};

} // namespace

void checkAssetsOfRules(const sim::Simulation& simulation, Diagnostics& diagnostics) {
    const sim::Game& game = simulation.game();
    if (!game.files().hasFolder() || game.isFromNodeTool()) return;
    Examiner examiner(simulation.shelf(), diagnostics);
    const Json& declared = child(game.document(), "assets");
    for (const JsonMember& asset : declared.members)
        examiner.examine(asset.value.text, game.locate(asset.value), Severity::Error);
    const auto examineAfter = [&](std::string_view lead) {
        for (const auto& [text, where] : sim::findScriptLiterals(game, lead))
            if (!declared.find(text)) examiner.examine(text, where, Severity::Warning);
    };
    for (const std::string_view lead : {"assetId: ", "fontId: ", "image: "}) examineAfter(lead);
    const auto setsPrefix = [](const SourceFile* file) { return file->text().contains("assets.prefix"); };
    if (std::ranges::any_of(game.files().held(), setsPrefix)) return; // its URLs are only the ends of paths
    for (const std::string_view lead : {"url: ", "loadFromUrl("}) examineAfter(lead);
}

} // namespace rondo::cli
