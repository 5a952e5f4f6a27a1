// An inspector's edits, which a tick makes before any rule runs.
#include "columns.hpp"
#include "inspecting.hpp"
#include "motion.hpp"
#include "why/fields.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/json_making.hpp>
#include <rondo/core/profiling.hpp>

namespace rondo::sim {
namespace {

constexpr std::size_t kMostPropBytes = 64 << 10;

/// A prop may be new, and may change its type. What is inside one must be there already.
Status editProps(World& world, Entity entity, Path path, const Json& value) {
    if (path.empty()) return fail("edit.bad-path", "name one of the props");
    Json props = parseJson(world.props(entity)).value_or(Json{});
    Json* target = &props;
    for (const std::string& step : path) {
        const bool mayBeNew = path.size() == 1 && step != "__proto__";
        if (const std::optional<std::size_t> index = indexIn(step, target->items.size()))
            target = &target->items[*index];
        else if (mayBeNew || target->find(step))
            target = &memberAt(*target, step);
        else
            return noSuchProperty(step, keysOf(*target));
    }
    *target = value;
    const std::string text = props.dump();
    if (text.size() > std::max(kMostPropBytes, world.props(entity).size()) || !parseJson(text))
        return fail("edit.bad-value", "the entity's props would be too large");
    world.setProps(entity, text);
    return {};
}

class Editor {
public:
    Editor(Simulation& simulation, scripts::Scripts* scripts, behaviors::Behaviors* behaviors, Outbox& outbox)
        : simulation_(simulation), world_(simulation.world()), scripts_(scripts), behaviors_(behaviors),
          outbox_(outbox) {}

    Status apply(const Edit& edit) {
        const Entity entity = findByLabel(world_, edit.entity);
        if (!entity)
            return fail("edit.unknown-entity", "there is no such entity", {}, suggestEntity(world_, edit.entity));
        const std::string& section = edit.path.front();
        const Path rest = Path(edit.path).subspan(1);
        if (section == "props") return editProps(world_, entity, rest, edit.value);
        if (section == "scripts") return editScript(entity, rest, edit.value);
        if (section == "behaviors") return editBehavior(entity, rest, edit.value);

        RONDO_TRY(checkEdit(inspectWorld(simulation_, entity), edit.path, edit.value));
        if (section == "enabled") return setEnabled(entity, edit.value.boolean);
        if (section == "transform") return editTransform(world_, simulation_.bodies(), entity, rest[0], edit.value);
        if (section == "body3d") return editBody(simulation_.bodies(), entity, rest[0], edit.value);
        if (section == "components") return editComponent(world_, entity, ComponentDef::Role::Game, rest, edit.value);
        return editComponent(world_, entity, ComponentDef::Role::Engine, edit.path, edit.value);
    }

private:
    /// For what runs the game's code, which may fail half-way.
    Status allOrNothing(const auto& change) {
        const Snapshot before(simulation_);
        Status status = change();
        if (status) return status;
        before.restoreInto(simulation_);
        outbox_.dropUndone();
        return status;
    }

    Status setEnabled(Entity entity, bool enabled) {
        if (scripts_ && world_.has(entity, ComponentId::Node))
            return allOrNothing([&] { return scripts_->setEnabled(entity, enabled); });
        world_.setEnabled(entity, enabled);
        return {};
    }

    Status editScript(Entity entity, Path path, const Json& value) {
        if (!scripts_) return fail("edit.bad-path", "the game has no script classes");
        if (path.size() < 2) return fail("edit.bad-path", "name a script, and one of its fields");
        Json steps{.kind = Json::Kind::Array};
        for (const std::string& step : path.subspan(1)) steps.items.push_back(jsonText(step));
        return allOrNothing([&] { return scripts_->edit(entity, path[0], steps, value); });
    }

    Status editBehavior(Entity entity, Path path, const Json& value) {
        if (!behaviors_) return fail("edit.bad-path", "the game has no behaviors");
        const std::optional<std::size_t> index = path.size() == 2 ? indexIn(path[0], SIZE_MAX) : std::nullopt;
        if (!index) return fail("edit.bad-path", "give the index of a behavior, and the name of one of its params");
        return behaviors_->tune(entity, *index, path[1], value);
    }

    Simulation& simulation_;
    World& world_;
    scripts::Scripts* scripts_;
    behaviors::Behaviors* behaviors_;
    Outbox& outbox_;
};

} // namespace

void Simulation::applyEdits() {
    const Zone zone(ZoneKind::Phase, "edits");
    Editor editor(*this, scripts_.get(), behaviors_.get(), outbox_);
    for (const std::string& text : input_.edits) {
        const Result<Edit> edit = Edit::parse(text);
        Status status;
        {
            // An edit that is undone has written nothing, and the setters of one that stands act for the inspector.
            const Tracer::Pause pause;
            status = edit.and_then([&](const Edit& given) { return editor.apply(given); });
        }
        traceChangeBy("the inspector");
        if (status) continue;
        Error& error = status.error();
        if (edit) {
            error.message =
                format("{} of {} was not edited: {}", quote(edit->pathText()), quote(edit->entity), error.message);
        }
        error.severity = Severity::Warning;
        error.tick = tick();
        outbox_.report(std::move(error));
    }
}

} // namespace rondo::sim
