// The scenes' own part of a saved game.
#include "scenes.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/world/archive.hpp>
#include <rondo/world/screen.hpp>

namespace rondo::sim {

ComponentSet Scenes::savedHiddenComponents() const {
    ComponentSet components{instance_, trails_.component()};
    if (modules_.collision2d) components.insert(modules_.collision2d->components().motion);
    return components;
}

void Scenes::store(SaveWriter& out) const {
    out.field("id", child(current(), "id").text);
    out.field("since", progress_.since);
    out.field("spawns", progress_.spawns);
    out.field("firstMade", progress_.firstMade);
    if (progress_.requested != kNoScene)
        out.field("next", child(modules_.game->scenes()[progress_.requested], "id").text);
    modules_.context.screen->store(out);
}

void Scenes::storeAttachments(SaveWriter& out) const {
    out.json.beginList("attached");
    const std::vector<Json>& descriptions = child(current(), "entities").items;
    for (std::size_t i = 0; i < descriptions.size(); i++) {
        for (const Json& script : child(descriptions[i], "scripts").items) {
            out.object({}, [&] {
                out.field("entity", authored_[i]);
                out.field("file", child(script, "file").text);
                out.field("name", child(script, "name").text);
            });
        }
    }
    out.json.end();
}

void Scenes::abandonFor(std::size_t scene) {
    progress_ = {.scene = scene};
    if (!behaviors_) return;
    behaviors_->leaveScene({});
    behaviors_->beginScene(current());
}

Result<Cast> Scenes::buildAgain() {
    Diagnostics diagnostics;
    Cast cast = build(current(), diagnostics);
    if (const Error* error = diagnostics.firstError()) return std::unexpected(*error);
    adopt(progress_.scene, cast, diagnostics);
    RONDO_TRY(cameras_.place(modules_.bodies));
    RONDO_TRY(attachBehaviors());
    RONDO_TRY(attachClasses(cast));
    return cast;
}

void Scenes::resume(SaveReader& in) {
    progress_.since = in.get<std::uint64_t>("since");
    progress_.spawns = in.get<std::uint64_t>("spawns");
    progress_.firstMade = in.get<std::uint64_t>("firstMade");
    progress_.requested = modules_.game->findScene(in.get<std::string>("next")).value_or(kNoScene);
    due_ = kNoScene;
    lastContacts_.clear();
    modules_.context.screen->begin(authoredWidgets());
    modules_.context.screen->resume(in);

    const AuthoredScene resumed(world_);
    authored_.clear();
    for (const Json& description : child(current(), "entities").items)
        authored_.push_back(resumed.find(child(description, "id").text));
    Diagnostics reportedAlready;
    modules_.systems.bindTemplates(reportedAlready);

    // What is left of a prefab that the game no longer has is a set of plain entities.
    std::vector<Entity> members;
    world_.collect({.all = {instance_}, .none = {}}, members);
    for (const Entity member : members)
        if (!catalog_->prefabs.contains(world_.texts()[world_.get(member, instance_, kPrefabId).as<TextId>()]))
            world_.set(member, instance_, kPrefabId, FieldValue(TextId::Empty));
}

} // namespace rondo::sim
