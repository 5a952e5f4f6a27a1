// From a saved game, and the game as it is today, to a simulation. What was playing before has no say in the result.
#include "game_marks.hpp"
#include "scene_copy.hpp"
#include "scenes.hpp"
#include "staging.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/sim/simulation.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

/// The index of the saved scene, if the save is of this game.
Result<std::size_t> findSavedScene(const Json& saved, const Game& game) {
    const Json& about = child(saved, "game");
    GameMarks marks{child(about, "id").text, child(about, "loneModule").boolean};
    for (const Json& id : child(child(saved, "world"), "authored").items) marks.entityIds.insert(id.text);
    RONDO_TRY(marks.checkSame(game, "save.wrong-game", format("save of {}", quote(child(about, "title").text))));

    const std::string& id = child(child(saved, "scene"), "id").text;
    if (const std::optional<std::size_t> scene = game.findScene(id)) return *scene;
    return fail("save.scene-gone", format("the game was saved in the scene {}, which it no longer has", quote(id)));
}

} // namespace

class Simulation::Resumption {
public:
    Resumption(Simulation& simulation, const Json& saved, std::size_t scene)
        : sim_(simulation), world_(simulation.world_), scenes_(*simulation.scenes_),
          scripts_(simulation.scripts_.get()),
          copy_(*simulation.game_, *simulation.shelf_, simulation.game_->scenes()[scene], world_),
          authored_(copy_.world), in_(saved, world_, authored_) {
        scenes_.abandonFor(scene);
    }

    /// Scripts run here, but the caller has muted the outbox.
    Status run() {
        part("game", [&] { in_.field("seed", sim_.lineage_.seed); });
        if (scripts_)
            RONDO_TRY(resumeWithClasses());
        else
            resumeWorld();
        part("systems", [&] { sim_.systems_->resume(in_); });
        if (sim_.behaviors_) part("behaviors", [&] { sim_.behaviors_->resume(in_); });
        return in_.status();
    }

    /// What the scene has gained since the save starts with the next tick, as any new script does.
    Status attachNewScripts() {
        std::set<std::tuple<std::uint64_t, std::string, std::string>> attachedThen;
        part("classes", [&] {
            in_.each("attached", [&] {
                attachedThen.emplace(in_.get<Entity>("entity").number(), in_.get<std::string>("file"),
                                     in_.get<std::string>("name"));
            });
        });
        const AuthoredScene resumed(world_);
        for (auto& [id, attachment] : attachments_) {
            attachment.entity = resumed.find(id);
            if (!attachment.entity ||
                attachedThen.contains({attachment.entity.number(), attachment.file, attachment.name}))
                continue;
            // It is no newcomer after all if only its file's name has changed.
            if (Status status = scripts_->attach(attachment); !status && status.error().code != "scripts.duplicate")
                return status;
        }
        return in_.status();
    }

    [[nodiscard]] std::span<const Error> warnings() const { return in_.warnings(); }

private:
    /// A module that the game has gained is resumed too, from nothing.
    void part(std::string_view name, auto&& resume) {
        static const Json kNothing{.kind = Json::Kind::Object};
        const Json* saved = in_.find(name, Json::Kind::Object);
        in_.enter(saved ? *saved : kNothing, resume);
    }

    void resumeWorld() {
        part("world", [&] { WorldArchive::resume(in_, scenes_.savedHiddenComponents()); });
        part("scene", [&] { scenes_.resume(in_); });
        part("physics3d", [&] { sim_.bodies_->resume(in_, copy_.bodies); });
        if (sim_.collision2d_) part("physics2d", [&] { sim_.collision2d_->resume(in_, *copy_.collision2d); });
    }

    /// As the game did when it began, with the same seed, so that a level that scripts generate comes out the same.
    Status startSceneAfresh() {
        std::uint64_t tick = 0;
        part("world", [&] { in_.field("tick", tick); });
        WorldArchive::clear(world_, tick, Random(sim_.lineage_.seed));
        RONDO_TRY(scripts_->beginResuming());
        Result<Cast> cast = scenes_.buildAgain();
        RONDO_TRY(cast);
        const std::vector<Json>& descriptions = child(scenes_.current(), "entities").items;
        std::map<std::uint64_t, std::string_view> ids;
        for (std::size_t i = 0; i < descriptions.size(); i++)
            ids.emplace(cast->entities[i].number(), child(descriptions[i], "id").text);
        for (const scripts::Attachment& attachment : cast->attachments)
            attachments_.emplace_back(ids[attachment.entity.number()], attachment);
        if (sim_.game_->isLoneModule()) RONDO_TRY(scripts_->attachLoneModule(sim_.game_->entry().path()));
        return scripts_->start();
    }

    Status resumeWithClasses() {
        RONDO_TRY(startSceneAfresh());
        part("classes", [&] { scripts_->finishSavedLoads(in_); });
        Staging staging(world_, *scripts_);
        std::uint64_t firstMadeThen = 0;
        part("scene", [&] { in_.field("firstMade", firstMadeThen); });
        part("world", [&] { in_.require(staging.pairUp(in_, scenes_.firstMade(), firstMadeThen)); });
        resumeWorld();
        RONDO_TRY(in_.status());
        staging.renumber();

        // The scripts of younger entities start in the saved world, and whatever they do to it is then undone.
        const std::uint64_t firstExtra = WorldArchive::nextSerial(world_);
        part("classes", [&] { scripts_->revive(in_); });
        RONDO_TRY(in_.status());
        RONDO_TRY(staging.keepBefore(firstExtra));
        resumeWorld();
        RONDO_TRY(in_.status());
        staging.renumber();
        part("classes", [&] { scripts_->resume(in_); });
        return in_.status();
    }

    Simulation& sim_;
    World& world_;
    Scenes& scenes_;
    scripts::Scripts* scripts_;
    SceneCopy copy_;
    AuthoredScene authored_;
    SaveReader in_;
    std::vector<std::pair<std::string_view, scripts::Attachment>> attachments_; ///< Each with its entity's id.
};

Status Simulation::resume(const SavedGame& saved, std::uint64_t asTick) {
    const Result<Json> body = parseJson(saved.body());
    if (!body) return fail("save.corrupted", "the saved game is corrupted: " + body.error().message);
    const Result<std::size_t> scene = findSavedScene(*body, *game_);
    RONDO_TRY(scene);

    // What scripts log or ask for as they start again, they did the first time.
    const bool wasMuted = outbox_.muted();
    outbox_.setMuted(true);
    Resumption resumption(*this, *body, *scene);
    Status status = resumption.run();
    outbox_.setMuted(wasMuted);
    RONDO_TRY(status);
    RONDO_TRY(resumption.attachNewScripts());

    lineage_.shift = world_.tick() - asTick;
    lineage_.resumedAt = asTick;
    for (const Error& warning : resumption.warnings()) outbox_.report(warning);
    return scripts_ ? settle(scripts_->finishResuming()) : Status();
}

bool Simulation::resumeIfAsked() {
    const auto asked = std::ranges::find(input_.loaded, SavedGame::kScope, &LoadedData::scope);
    if (asked == input_.loaded.end()) return false;
    const std::uint64_t next = tick() + 1;
    const Snapshot before(*this);
    Status status = SavedGame::read(asked->data).and_then([&](const SavedGame& saved) {
        const Tracer::Pause pause; // Half a resumed world is nothing to explain.
        return resume(saved, next);
    });
    traceChangeBy("a saved game");
    if (status) return true;

    // Trouble with a save does not stop a game. The tick passes with nothing done.
    before.restoreInto(*this);
    outbox_.dropUndone();
    lineage_.shift--;
    lineage_.resumedAt = next;
    status.error().severity = Severity::Warning;
    outbox_.report(std::move(status.error()));
    return true;
}

} // namespace rondo::sim
