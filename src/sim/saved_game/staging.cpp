#include "staging.hpp"

#include <ranges>

namespace rondo::sim {
namespace {

/// Destroying an entity runs hooks, which may make more.
constexpr int kMostRounds = 32;

std::vector<Entity> everyEntity(const World& world) {
    std::vector<Entity> entities;
    world.collect({.none = {}}, entities);
    return entities;
}

} // namespace

Status Staging::pairUp(SaveReader& saved, std::uint64_t firstMade, std::uint64_t firstMadeThen) {
    std::map<std::string_view, Entity> authored;
    std::map<std::uint64_t, Entity> made;
    for (const Entity entity : everyEntity(world_)) {
        if (world_.serial(entity) < firstMade)
            authored.emplace(world_.id(entity), entity);
        else
            made.emplace(world_.serial(entity) - firstMade, entity);
    }
    pairs_.clear();
    saved.each("entities", [&] {
        const auto id = saved.get<std::string>("id");
        const auto twin = made.find(saved.get<std::uint64_t>("serial") - firstMadeThen);
        const auto handle = saved.get<Entity>("entity");
        if (handle == World::root()) return;
        if (const auto own = authored.find(id); own != authored.end())
            pairs_.emplace(own->second.number(), handle);
        else if (twin != made.end() && world_.id(twin->second) == id &&
                 world_.name(twin->second) == saved.get<std::string>("name"))
            pairs_.emplace(twin->second.number(), handle);
    });
    return discardUnpaired();
}

Status Staging::keepBefore(std::uint64_t serial) {
    pairs_.clear();
    for (const Entity entity : everyEntity(world_))
        if (world_.serial(entity) < serial) pairs_.emplace(entity.number(), entity);
    return discardUnpaired();
}

Status Staging::discardUnpaired() {
    for (int round = 0; round < kMostRounds; round++) {
        std::vector<Entity> entities = everyEntity(world_);
        for (const Entity entity : entities)
            if (const Entity parent = world_.parent(entity); isPaired(entity) && parent && !isPaired(parent))
                world_.link(entity, World::root());
        std::erase_if(entities, [this](Entity entity) { return isPaired(entity); });
        if (entities.empty()) return {};
        // A hook that throws cuts a destruction short, and the next round gets further.
        for (const Entity entity : entities | std::views::reverse)
            if (Status status = scripts_.discard(entity); !status && status.error().severity == Severity::Limit)
                return status;
    }
    return fail("save.endless", "the saved game cannot be resumed: scripts make new entities whenever one is destroyed",
                {}, "have them make none while app.saves.resuming is true");
}

void Staging::renumber() const {
    scripts_.renumber([this](Entity entity) {
        const auto pair = pairs_.find(entity.number());
        return pair != pairs_.end() ? pair->second : entity == World::root() ? entity : Entity{};
    });
}

} // namespace rondo::sim
