// Writing an inspector's edits to the game file.
#include "places.hpp"
#include "splicing.hpp"

#include <rondo/core/files.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/simulation.hpp>

#include <fstream>
#include <iterator>

namespace rondo::sim {
namespace {

Result<std::string> withEdit(const Simulation& simulation, std::string bytes, const Edit& edit) {
    const std::string& name = simulation.game().entry().path();
    Result<Json> top = SourceFile::decode(name, bytes).and_then([](const SourceFile& file) { return parseJson(file); });
    RONDO_TRY(top);
    const Json* wrapped = top->find("scenes") ? nullptr : top->find("document");
    Result<std::vector<Placed>> places = placeEdit(simulation, wrapped ? *wrapped : *top, edit);
    RONDO_TRY(places);
    for (auto& [path, value] : *places) {
        if (wrapped) path.insert(path.begin(), "document");
        Result<std::string> spliced = spliceJson(name, bytes, path, value);
        RONDO_TRY(spliced);
        bytes = std::move(*spliced);
    }
    return bytes;
}

Status checkValid(const Game& game, std::string_view bytes) {
    SourceFiles files(game.files().displayPath("."));
    files.add(game.entry().path(), bytes);
    Diagnostics diagnostics;
    if (Game(std::move(files), game, diagnostics).valid()) return {};
    const Error& first = *diagnostics.firstError();
    return fail("edit.invalid-file", format("the game file would not be valid: {}", first.message),
                {game.entry().path()}, first.hint);
}

} // namespace

Status checkPlaceInGameFile(const Simulation& simulation, const Edit& edit) {
    if (!simulation.game().files().hasFolder()) return fail("edit.no-place", "the game has no folder");
    return placeEdit(simulation, simulation.game().document(), edit).transform([](const auto&) {});
}

Status writeToGameFile(const Simulation& simulation, std::span<const Edit> edits) {
    const Game& game = simulation.game();
    for (const Edit& edit : edits) RONDO_TRY(checkPlaceInGameFile(simulation, edit));
    if (edits.empty()) return {};

    // What is on the disk may be newer than what plays, and must not be lost.
    const std::string &name = game.entry().path(), path = game.files().displayPath(name);
    RONDO_TRY(SourceFiles(game.files().displayPath(".")).read(name));
    std::ifstream file(path, std::ios::binary);
    Result<std::string> bytes = std::string(std::istreambuf_iterator<char>(file), {});
    for (const Edit& edit : edits) {
        bytes = withEdit(simulation, std::move(*bytes), edit);
        RONDO_TRY(bytes);
    }
    RONDO_TRY(checkValid(game, *bytes));
    if (const std::error_code error = replaceFile(path, *bytes))
        return fail("file.unwritable", format("the file cannot be written: {}", error.message()), {name});
    return {};
}

} // namespace rondo::sim
