#include "windowed.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::cli {
namespace {

bool isOnHudButton(const sim::Game& game, const std::string& action) {
    const auto hasButton = [&](const Json& owner) {
        return std::ranges::any_of(child(child(owner, "ui"), "nodes").items,
                                   [&](const Json& node) { return child(node, "action").text == action; });
    };
    return hasButton(game.document()) || std::ranges::any_of(game.scenes(), hasButton);
}

} // namespace

void warnOfUnboundActions(Session& session) {
    const Json* bindings = session.game().document().find("inputBindings");
    const Json* bound = bindings ? bindings->find("actions") : nullptr;
    for (const player::Binding& action : session.controls().actions) {
        if (!action.controls.empty() || (bound && bound->find(action.name))) continue;
        if (isOnHudButton(session.game(), action.name)) continue;
        session.reporter().report({.code = "game.unbound-action",
                                   .message = format("no key or button gives the action {}", quote(action.name)),
                                   .hint = "give it one under 'inputBindings'",
                                   .severity = Severity::Warning});
    }
}

void useSavesOnDisk(Session& session) {
    Result<std::string> folder = sim::saveFolderOf(session.game());
    if (folder) {
        session.saves() = sim::Saves(std::move(*folder));
    } else if (session.simulation().behaviors() || session.game().document().find("systems")) { // nothing else saves
        folder.error().severity = Severity::Warning;
        session.reporter().report(folder.error());
    }
}

player::WindowOptions windowOptions(Session& session, const Arguments& arguments, player::Overlay* overlay) {
    return {.title = session.game().title(),
            .width = arguments.width,
            .height = arguments.height,
            .quality = arguments.quality,
            .onWarning = [&session](const Error& warning) { session.reporter().report(warning); },
            .controls = session.controls(),
            .controlsFolder = sim::saveFolderOf(session.game()).value_or(""),
            .overlay = overlay};
}

} // namespace rondo::cli
