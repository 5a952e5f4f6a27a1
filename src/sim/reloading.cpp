// Versions of the code, and the way from one to the next.
#include "asset_references.hpp"
#include "edits.hpp"
#include "json_access.hpp"
#include "scenes.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/sim/simulation.hpp>

#include <algorithm>
#include <utility>

namespace rondo::sim {
namespace {

bool touchesSystems(const Game& before, const Game& now, std::span<const std::string> changed) {
    const Json& listed = child(now.document(), "systems");
    const auto isSystem = [&](const std::string& path) {
        return path.ends_with(".drs") || std::ranges::any_of(listed.items, [&](const Json& item) {
                   return resolvePath({}, item.text).value_or("") == path;
               });
    };
    return !isSameValue(&child(before.document(), "systems"), &listed) || std::ranges::any_of(changed, isSystem);
}

} // namespace

Reload Simulation::reload() {
    if (game_->files().hasFolder()) return reload(SourceFiles(game_->files().displayPath(".")));
    outbox_.clear();
    return {.accepted = true, .game = game_};
}

Reload Simulation::reload(SourceFiles files, bool addToOutbox) {
    RONDO_CHECK(started_);
    if (!addToOutbox) outbox_.clear();
    Reload result{.changed = changedFiles(game_->files(), files), .game = game_};
    if (result.changed.empty()) {
        newest_ = game_;
        result.accepted = true;
        return result;
    }
    Game& edited = edits_.emplace_back(std::move(files), *game_, result.diagnostics);
    result.game = &edited;
    result.accepted = edited.valid() && tryReload(edited, result.changed, result.diagnostics);
    if (result.accepted) newest_ = &edited;
    return result;
}

void Simulation::reloadNewest() {
    std::vector<std::string> changed = changedFiles(game_->files(), newest_->files());
    Diagnostics diagnostics;
    if (!changed.empty() && !tryReload(*newest_, std::move(changed), diagnostics)) {
        Error error = *diagnostics.firstError();
        error.message = format("the newest code cannot take over here, so the old code runs on: {}", error.message);
        error.tick = tick();
        outbox_.report(std::move(error));
    }
    newest_ = game_;
}

bool Simulation::tryReload(Game& edited, std::vector<std::string> changed, Diagnostics& diagnostics) {
    if (std::optional<Error> fixed = findFixedEdit(*game_, edited)) {
        diagnostics.add(std::move(*fixed));
        return false;
    }
    if (&edited.document() != &game_->document()) checkAssetReferences(edited, *shelf_, diagnostics);
    if (diagnostics.hasErrors()) return false;
    const Tracer::Pause pause;
    const auto version = static_cast<std::uint32_t>(versions_.size());
    versions_.push_back({&edited, std::move(changed)});
    before_.take(*this);
    if (applyVersion(version, diagnostics) && scripts_) {
        // Classes that no live entity has are loaded only to be checked, and must leave no trace.
        after_.take(*this);
        outbox_.setMuted(true);
        scenes_->checkClasses(diagnostics);
        outbox_.setMuted(false);
        after_.restoreInto(*this);
    }
    if (diagnostics.hasErrors()) {
        before_.restoreInto(*this);
        systems_->forget(version);
        outbox_.dropUndone();
        return false;
    }
    history_.recordReload({tick(), version}, *this);
    return true;
}

bool Simulation::applyVersion(std::uint32_t version, Diagnostics& diagnostics) {
    const Game& before = *game_;
    const std::span<const std::string> changed = versions_[version].changed;
    version_ = version;
    game_ = versions_[version].game;
    scenes_->useGame(*game_);
    const auto passed = [&](const Status& status = {}) {
        if (!status) diagnostics.add(status.error());
        return !diagnostics.hasErrors();
    };

    // Each stage stops the next, whose errors would only be echoes.
    const bool newSystems = touchesSystems(before, *game_, changed);
    const bool newDocument = &before.document() != &game_->document();
    if (newSystems) {
        const auto files = readSystemFiles(diagnostics);
        if (!files || !systems_->reload(version, *files, systemOptions(), diagnostics)) return false;
    }
    if (newSystems || newDocument) scenes_->reload(version, before, diagnostics);
    if (behaviors_ && passed()) behaviors_->reload(version, behaviorOptions(), changed, diagnostics);
    if (!passed() || (scripts_ && !passed(scripts_->reload(game_->files(), newSystems)))) return false;
    return !newDocument || passed(scenes_->applyEdits(before));
}

void Simulation::selectVersion(std::uint32_t version) {
    version_ = version;
    game_ = versions_[version].game;
    scenes_->useGame(*game_);
    if (scripts_) scripts_->useFiles(game_->files());
}

Status Simulation::repeatReloads() {
    for (const LoggedReload& logged : history_.reloadsAt(tick())) {
        const Tracer::Pause pause;
        Diagnostics diagnostics;
        if (!applyVersion(logged.version, diagnostics)) return std::unexpected(*diagnostics.firstError());
    }
    return {};
}

} // namespace rondo::sim
