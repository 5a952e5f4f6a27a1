#include "panels/entity_list.hpp"

#include "wording.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace rondo::tools {
namespace {

bool anyComponent(const World& world, const Table& table, const auto& test) {
    for (std::size_t index = 0; index < world.definitions().size(); index++)
        if (table.has(static_cast<ComponentId>(index)) && test(world.definitions()[index])) return true;
    return false;
}

std::string crowdNameOf(const World& world, const Table& table) {
    std::string name;
    anyComponent(world, table, [&](const ComponentDef& definition) {
        if (definition.role == ComponentDef::Role::Game) (name += name.empty() ? "" : ", ") += definition.name;
        return false;
    });
    return name.empty() ? "Others" : name;
}

template <class Set>
void toggleIn(Set& set, const typename Set::value_type& key) {
    if (!set.insert(key).second) set.erase(key);
}

} // namespace

void EntityList::rebuild(const World& world, std::string_view search) {
    rows_.clear();
    crowds_.clear();
    if (!search.empty()) return addMatches(world, search);
    addTree(world, World::root());
    addCrowds(world);
}

void EntityList::addTree(const World& world, Entity top) {
    std::size_t depth = 0;
    for (Entity entity = top;;) {
        const Entity child = world.firstChild(entity);
        const bool isOpen = child && open_.contains(entity.number());
        rows_.push_back({.entity = entity,
                         .depth = static_cast<std::uint16_t>(std::min<std::size_t>(depth, UINT16_MAX)),
                         .hasChildren = static_cast<bool>(child),
                         .isOpen = isOpen});
        if (isOpen) {
            entity = child;
            depth++;
            continue;
        }
        for (; entity != top && !world.nextSibling(entity); depth--) entity = world.parent(entity);
        if (entity == top) return;
        entity = world.nextSibling(entity);
    }
}

void EntityList::addCrowds(const World& world) {
    std::map<std::string, std::vector<const Table*>> byName;
    for (const Table& table : world.tables()) {
        if (!table.has(ComponentId::Node)) {
            if (table.size() > 0) byName[crowdNameOf(world, table)].push_back(&table);
            continue;
        }
        // What a script has made, or taken out, and not put under the root.
        for (const std::uint32_t slot : table.slots())
            if (const Entity entity = world.entityAt(slot); !world.parent(entity) && entity != World::root())
                addTree(world, entity);
    }
    for (const auto& [name, tables] : byName) {
        const bool isOpen = openCrowds_.contains(name);
        rows_.push_back({.crowd = static_cast<std::uint32_t>(crowds_.size()), .hasChildren = true, .isOpen = isOpen});
        Crowd& crowd = crowds_.emplace_back(name);
        for (const Table* table : tables) {
            crowd.size += table->size();
            if (!isOpen) continue;
            for (const std::uint32_t slot : table->slots())
                rows_.push_back({.entity = world.entityAt(slot), .depth = 1});
        }
    }
}

void EntityList::addMatches(const World& world, std::string_view search) {
    std::uint64_t serial = UINT64_MAX;
    if (search.starts_with('#')) std::from_chars(search.data() + 1, search.data() + search.size(), serial);
    const auto isSought = [&](std::string_view text) { return mentions(text, search); };
    for (const Table& table : world.tables()) {
        const bool hasIt = anyComponent(world, table, [&](const ComponentDef& definition) {
            return definition.role != ComponentDef::Role::Hidden && isSought(definition.name);
        });
        const bool hasTags = table.has(ComponentId::Tags);
        const bool isNamed = table.has(ComponentId::Id) || table.has(ComponentId::Name);
        for (const std::uint32_t slot : table.slots()) {
            const Entity entity = world.entityAt(slot);
            if (hasIt || world.serial(entity) == serial ||
                (isNamed && (isSought(world.id(entity)) || isSought(world.name(entity)))) ||
                (hasTags && std::ranges::any_of(world.tags(entity), isSought)))
                rows_.push_back({entity});
        }
    }
    std::ranges::stable_sort(rows_, {}, [&](const Row& row) { return world.serial(row.entity); });
}

void EntityList::toggle(const Row& row) {
    row.entity ? toggleIn(open_, row.entity.number()) : toggleIn(openCrowds_, crowdOf(row).name);
}

void EntityList::reveal(const World& world, Entity entity) {
    if (!world.alive(entity)) return;
    if (!world.has(entity, ComponentId::Node)) openCrowds_.insert(crowdNameOf(world, world.tableOf(entity)));
    while ((entity = world.parent(entity))) open_.insert(entity.number());
}

} // namespace rondo::tools
