#include "fonts.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/player/hud.hpp>
#include <rondo/sim/simulation.hpp>
#include <rondo/world/screen.hpp>

#include <set>

namespace rondo::player {

const ui::Font& Fonts::find(assets::Shelf& shelf, std::string_view path) {
    auto found = entries_.find(path);
    if (found == entries_.end()) found = entries_.emplace(path, Entry()).first;
    Entry& entry = found->second;
    const std::uint64_t revision = shelf.revisionOf(path);
    if (std::exchange(entry.revision, revision) == revision) return entry.font;

    Result<ui::Font> font = shelf.read(path, ui::checkFont).and_then(ui::loadFont);
    entry.font = font.value_or(nullptr);
    if (!font && onWarning_) {
        font.error().where.file = path;
        font.error().severity = Severity::Warning;
        onWarning_(font.error());
    }
    return entry.font;
}

void checkFonts(const sim::Simulation& simulation, Diagnostics& diagnostics) {
    const sim::Game& game = simulation.game();
    if (!game.files().hasFolder()) return;
    const ScreenDesign& design = simulation.screen().design();
    std::set<std::string_view> checked;
    const auto check = [&](std::string_view name, const Json& place) {
        const std::string_view path = design.pathOf(name);
        if (!checked.insert(path).second) return;
        Result<assets::Shelf::Bytes> file = simulation.shelf().examine(path, ui::checkFont);
        if (file) return;
        Error& error = file.error();
        error.message = format("cannot load {}: {}", quote(path), error.message);
        error.where = game.locate(place);
        if (game.isFromNodeTool()) error.severity = Severity::Warning; // Its games travel without their files.
        diagnostics.add(std::move(error));
    };
    const auto checkTree = [&](const Json& owner) {
        for (const Json& node : child(child(owner, "ui"), "nodes").items)
            if (const Json* name = node.find("fontId")) check(name->text, *name);
        for (const JsonMember& style : child(child(owner, "ui"), "styles").members)
            if (const Json* name = style.value.find("fontId")) check(name->text, *name);
    };
    checkTree(game.document());
    for (const Json& scene : game.scenes()) checkTree(scene);
    // Rules may use the others.
    for (const JsonMember& asset : child(game.document(), "assets").members) {
        const std::string_view path = design.pathOf(asset.key);
        if (path.ends_with(".ttf") || path.ends_with(".otf")) check(asset.key, asset.value);
    }
}

} // namespace rondo::player
