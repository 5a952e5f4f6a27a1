// From a world to a saved game.
#include "builtins.hpp"
#include "components.hpp"

#include <algorithm>
#include <ranges>

namespace rondo {
namespace {

using archive::Kept;

class EntityWriter {
public:
    EntityWriter(SaveWriter& out, std::span<const Kept> kept, Entity entity)
        : out_(out), world_(out.world), scene_(out.authored.world()), kept_(kept), entity_(entity),
          original_(out.authored.originalOf(world_, entity)) {}

    void write() {
        out_.field("entity", entity_);
        out_.field("serial", world_.serial(entity_));
        writeLabels();
        writePlace();
        for (const bool games : {false, true}) {
            const auto wanted = [&](const Kept& kept) { return kept.isGames == games && concerns(kept); };
            if (std::ranges::none_of(kept_, wanted)) continue;
            out_.object(games ? "components" : "engine", [&] {
                for (const Kept& kept : kept_ | std::views::filter(wanted)) writeComponent(kept);
            });
        }
    }

private:
    void writeLabels() {
        if (world_.has(entity_, ComponentId::Id)) out_.field("id", world_.id(entity_));
        if (world_.name(entity_) != scene_.name(original_)) out_.field("name", world_.name(entity_));
        if (world_.props(entity_) != scene_.props(original_)) out_.field("props", world_.props(entity_));
        if (world_.tags(entity_) != scene_.tags(original_)) out_.field("tags", world_.tags(entity_));
    }

    void writePlace() {
        if (world_.enabled(entity_) != (!original_ || scene_.enabled(original_)))
            out_.field("enabled", world_.enabled(entity_));
        if (!world_.active(entity_)) out_.field("active", false);
        if (!world_.has(entity_, ComponentId::Node)) return;
        if (original_ && out_.authored.originalOf(world_, world_.parent(entity_)) != scene_.parent(original_))
            out_.field("reparented", true);
        std::vector<Entity> children;
        for (Entity child = world_.firstChild(entity_); child; child = world_.nextSibling(child))
            children.push_back(child);
        out_.field("children", children);
    }

    /// Whether the entity has the component, or was written with it.
    [[nodiscard]] bool concerns(const Kept& kept) const {
        return world_.has(entity_, kept.id) || (kept.authored && scene_.has(original_, *kept.authored));
    }

    void writeComponent(const Kept& kept) {
        const ComponentDef& definition = world_.definition(kept.id);
        if (!world_.has(entity_, kept.id)) return out_.json.null(definition.name);
        out_.object(definition.name, [&] {
            if (kept.isGames) return storeFields(out_, entity_, kept.id);
            for (std::size_t field = 0; field < definition.fields.size(); field++)
                if (!isUnchanged(kept, field)) archive::storeField(out_, entity_, kept.id, field);
        });
    }

    [[nodiscard]] bool isUnchanged(const Kept& kept, std::size_t field) const {
        // Part of one rotation and part of another would be none.
        const bool turns = kept.id == ComponentId::Transform && field >= kRotationField && field < kScaleField;
        return std::ranges::all_of(
            std::views::iota(turns ? kRotationField : field, turns ? kScaleField : field + 1),
            [&](std::size_t part) { return archive::isAsAuthored(out_, entity_, original_, kept, part); });
    }

    SaveWriter& out_;
    const World &world_, &scene_;
    std::span<const Kept> kept_;
    Entity entity_, original_;
};

} // namespace

void WorldArchive::store(SaveWriter& out, const ComponentSet& more) {
    const World& world = out.world;
    out.field("tick", world.tick());
    if (world.counters_.knowsPause()) {
        out.field("pausedTicks", world.counters_.pausedTicks);
        out.choice("pause", world.nextPause(), kPauseNames);
    }
    out.field("random", world.random().state());
    out.field("nextSerial", nextSerial(world));
    const auto writeEvent = [&](const Event& event) {
        out.field("name", world.texts()[event.name]);
        out.field("payload", world.texts()[event.payload]);
        out.field("sender", event.sender);
        out.choice("from", event.from, kRuleKindNames);
    };
    out.list("arrived", world.arrived_, writeEvent);
    out.list("emitted", world.emitted_, writeEvent);

    std::vector<Entity> entities;
    out.authored.world().collect({.all = {ComponentId::Id}, .none = {}}, entities);
    out.json.beginList("authored");
    for (const Entity original : entities) out.field({}, out.authored.world().id(original));
    out.json.end();

    entities.clear();
    const std::size_t freeCount = world.slots_.size() - world.counters_.alive;
    for (std::uint32_t slot = world.counters_.oldestFree; entities.size() < freeCount; slot = world.slots_[slot].row)
        entities.push_back(world.entityAt(slot));
    out.field("nextHandles", entities);

    const std::vector<Kept> kept = archive::keptComponents(world, out.authored, more);
    archive::storeLayouts(out, kept);
    entities = {World::root()};
    world.collect({.none = {}}, entities);
    out.list("entities", entities, [&](Entity entity) { EntityWriter(out, kept, entity).write(); });
}

} // namespace rondo
