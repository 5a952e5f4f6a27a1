// Time, definitions, entities and their rows.
#include "builtins.hpp"
#include "caches.hpp"
#include "copy_field.hpp"
#include "creation_order.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo {

World::World(const WorldOptions& options)
    : options_(options), definitions_(builtInComponents()), random_(options.seed), caches_(std::make_unique<Caches>()) {
    RONDO_CHECK(options.ticksPerSecond > 0 && options.maxEntities < 1U << Entity::kSlotBits);
    RONDO_CHECK(create({ComponentId::Node, ComponentId::Scene}) == root());
}

World::~World() = default;

void World::commit() {
    arrived_ = emitted_;
    emitted_.clear();
    if (texts_.wantsSweep()) sweepTexts();
    if (paused())
        counters_.pausedTicks++;
    else
        random_.next();
    counters_.tick++;
}

double World::shownTick(double alpha) const {
    return std::max(0.0, static_cast<double>(gameTick()) - (paused() ? 0 : 1 - alpha));
}

void World::emit(RuleKind from, std::string_view name, std::string_view jsonPayload, Entity sender) {
    emitted_.push_back({texts_.intern(name), texts_.intern(jsonPayload), sender, from});
}

Status World::checkRoomFor(const ComponentDef& definition, std::size_t index) {
    if (index >= ComponentSet::kCapacity) {
        return fail("world.too-many-components",
                    format("a world can have at most {} components, the engine's included", ComponentSet::kCapacity));
    }
    if (definition.fields.size() > UINT16_MAX)
        return fail("world.too-many-fields", format("a component can have at most {} fields", UINT16_MAX));
    return {};
}

Result<ComponentId> World::define(ComponentDef definition) {
    const auto taken = findComponent(definition.name);
    if (definition.role == ComponentDef::Role::Game && taken && *taken != ComponentId::Transform)
        return fail("world.duplicate-component", format("there is already a component {}", quote(definition.name)));
    RONDO_TRY(checkRoomFor(definition, definitions_.size()));
    definitions_.push_back(std::move(definition));
    return static_cast<ComponentId>(definitions_.size() - 1);
}

std::optional<ComponentId> World::findComponent(std::string_view name) const {
    for (std::size_t index = 0; index < definitions_.size(); index++) {
        if (definitions_[index].role == ComponentDef::Role::Game && definitions_[index].name == name)
            return static_cast<ComponentId>(index);
    }
    if (name == definition(ComponentId::Transform).name) return ComponentId::Transform;
    return std::nullopt;
}

std::vector<std::string_view> World::componentNames() const {
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < definitions_.size(); index++) {
        const std::string& name = definitions_[index].name;
        if (findComponent(name) == static_cast<ComponentId>(index)) names.emplace_back(name);
    }
    return names;
}

std::uint32_t World::tableFor(const ComponentSet& components) {
    std::uint32_t& last = caches_->lastTable;
    if (last < tables_.size() && tables_[last].components() == components) return last;
    const auto [place, added] = caches_->tableIndex.try_emplace(components, tables_.size());
    if (added) {
        RONDO_CHECK(tables_.size() < kNoTable);
        tables_.emplace_back(components, definitions_);
    }
    return last = place->second;
}

Result<Entity> World::claimSlot(std::uint32_t table) {
    if (counters_.alive > options_.maxEntities) [[unlikely]] {
        return std::unexpected(Error{.code = "world.entity-limit",
                                     .message = format("the limit of {} entities is reached", options_.maxEntities),
                                     .hint = "if the game needs more, raise limits.entities in game.json",
                                     .severity = Severity::Limit});
    }
    std::uint32_t index = counters_.oldestFree;
    if (index != 0) {
        counters_.oldestFree = slots_[index].row;
    } else {
        index = static_cast<std::uint32_t>(slots_.size());
        if (slots_.size() == slots_.capacity()) slots_.reserve(index + index / 2 + 64);
        slots_.push_back({.generation = 1});
    }
    Slot& slot = slots_[index];
    slot.serial = counters_.nextSerial++;
    slot.table = table;
    slot.enabled = true;
    counters_.alive++;
    layoutVersion_++;
    return entityAt(index);
}

Result<Entity> World::create(const ComponentSet& components) {
    Result<Entity> entity = claimSlot(tableFor(components));
    if (entity) slots_[entity->slot].row = tableOf(*entity).append(entity->slot);
    return entity;
}

Result<Entity> World::copy(Entity source) {
    if (!alive(source)) return create();
    ComponentSet components = tableOf(source).components();
    components.erase(ComponentId::Id);
    components.erase(ComponentId::Scene);
    Result<Entity> entity = claimSlot(tableFor(components));
    if (!entity) return entity;
    Slot& slot = slots_[entity->slot];
    slot.row = tableOf(*entity).append(entity->slot, &tableOf(source), rowOf(source));
    slot.enabled = enabled(source);
    for (const Link link : {Link::Parent, Link::FirstChild, Link::LastChild, Link::Next, Link::Previous})
        relate(*entity, link, {});
    return entity;
}

void World::eraseRow(const Slot& slot) {
    Table& table = tables_[slot.table];
    table.erase(slot.row);
    layoutVersion_++;
    if (slot.row < table.size()) slots_[table.slots()[slot.row]].row = slot.row;
}

void World::release(Entity entity) {
    Slot& slot = slots_[entity.slot];
    eraseRow(slot);
    constexpr std::uint32_t kLastGeneration = (1U << Entity::kGenerationBits) - 1;
    slot = {.generation = slot.generation % kLastGeneration + 1, .table = kNoTable};
    (counters_.oldestFree == 0 ? counters_.oldestFree : slots_[counters_.newestFree].row) = entity.slot;
    counters_.newestFree = entity.slot;
    counters_.alive--;
}

void World::destroy(Entity entity) {
    if (!alive(entity) || entity == root()) return;
    // Leaves first, and without recursion: a hierarchy can be any depth.
    for (Entity current = entity; alive(entity);) {
        while (const Entity child = lastChild(current)) current = child;
        if (watcher_ && has(current, watched_)) watcher_->beforeDestroy(current);
        const Entity above = parent(current);
        unlink(current);
        release(current);
        current = above;
    }
}

void World::moveToTable(Entity entity, const ComponentSet& components) {
    const std::uint32_t table = tableFor(components);
    Slot& slot = slots_[entity.slot];
    const std::uint32_t row = tables_[table].append(entity.slot, &tables_[slot.table], slot.row);
    eraseRow(slot);
    slot.table = table;
    slot.row = row;
}

void World::add(Entity entity, ComponentId component) {
    if (!alive(entity) || has(entity, component)) return;
    ComponentSet components = tableOf(entity).components();
    components.insert(component);
    moveToTable(entity, components);
    if (component == ComponentId::Transform) transformsChanged();
}

void World::remove(Entity entity, ComponentId component) {
    RONDO_CHECK(component != ComponentId::Node && component != ComponentId::Scene);
    if (!has(entity, component)) return;
    ComponentSet components = tableOf(entity).components();
    components.erase(component);
    moveToTable(entity, components);
    if (component == ComponentId::Transform) transformsChanged();
}

FieldValue World::get(Entity entity, ComponentId component, std::size_t index) const {
    FieldValue value;
    if (!has(entity, component)) return value;
    const Table::Column& column = tableOf(entity).columnOf(component, index);
    copyField(value.data(), column.at(rowOf(entity)), column.width);
    return value;
}

void World::set(Entity entity, ComponentId component, std::size_t index, FieldValue value) {
    if (!has(entity, component)) return;
    const Table::Column& column = tableOf(entity).columnOf(component, index);
    copyField(column.at(rowOf(entity)), value.data(), column.width);
    if (component == ComponentId::Transform) transformsChanged();
}

void World::gather(Entity entity, ComponentId component, std::byte* value) const {
    const std::size_t row = rowOf(entity);
    for (const Table::Column& column : tableOf(entity).columnsOf(component))
        copyField(value + column.offset, column.at(row), column.width);
}

void World::scatter(Entity entity, ComponentId component, const std::byte* value) {
    if (!alive(entity)) return;
    add(entity, component);
    const std::size_t row = rowOf(entity);
    for (const Table::Column& column : tableOf(entity).columnsOf(component))
        copyField(column.at(row), value + column.offset, column.width);
}

void World::collect(const Query& query, std::vector<Entity>& out) const {
    const std::size_t start = out.size();
    for (const Table& table : tables_) {
        if (!table.matches(query)) continue;
        for (const std::uint32_t slot : table.slots())
            if (slot != root().slot) out.push_back(entityAt(slot));
    }
    sortByCreation(*this, out, start);
}

std::size_t World::count(const Query& query) const {
    std::size_t total = 0;
    for (const Table& table : tables_)
        if (table.matches(query)) total += table.size();
    return total - (tableOf(root()).matches(query) ? 1 : 0);
}

std::size_t World::memoryUsed() const {
    std::size_t bytes = slots_.capacity() * sizeof(Slot) + texts_.weight();
    for (const Table& table : tables_) bytes += table.memoryUsed();
    return bytes;
}

} // namespace rondo
