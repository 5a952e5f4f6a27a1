#include "host/ecs.hpp"

#include <cmath>

namespace rondo::drift {
namespace {

/// Adding, moving or removing a row.
constexpr std::int64_t kStructuralWork = 40;
/// Making the table for a new set of components.
constexpr std::int64_t kTableWork = 2000;
/// Putting one entity into creation order, or measuring the distance to one.
constexpr std::int64_t kVisitWork = 8;

} // namespace

Ecs::Ecs(Runtime& runtime, Heap& heap)
    : program_(runtime.program), world_(runtime.world), runtime_(runtime), ownHeap_(heap) {
    for (const Component& component : program_.components) {
        componentsByName_.emplace(world_.texts().pin(component.definition.name), ids_.size());
        ids_.push_back(component.id);
        holders_.push_back({.query = {.all = {component.id}}});
    }
    for (const QueryLoop& loop : program_.loops) {
        Query& query = loops_.emplace_back().query;
        for (const ComponentIndex with : loop.with) query.all.insert(ids_[with]);
        for (const ComponentIndex without : loop.without) query.none.insert(ids_[without]);
    }
    for (const Prefab& prefab : program_.prefabs) {
        prefabsByName_.emplace(world_.texts().pin(prefab.name), prefabSets_.size());
        ComponentSet& set = prefabSets_.emplace_back();
        if (prefab.drawnAs) set = {ComponentId::Transform, ComponentId::DrawnAs};
        for (const ComponentIndex component : prefab.components) set.insert(ids_[component]);
    }
}

Ecs& Ecs::helper(std::uint32_t thread) {
    if (thread == 0) return *this;
    Ecs& other = *runtime_.contexts[thread];
    other.system_ = system_;
    other.heap_ = heap_;
    return other;
}

void Ecs::beginTick(std::uint64_t work) {
    work_ = static_cast<std::int64_t>(std::min<std::uint64_t>(work, INT64_MAX));
    runs_++;
    detachments_.clear();
    doomed_.clear();
}

void Ecs::beginSystem(const System& system) {
    system_ = &system;
    heap_ = &ownHeap_;
    sharedWork_ = 0;
    runs_++;
}

void Ecs::leaveSystems() {
    system_ = nullptr;
    runs_++;
}

Status Ecs::endSystem(TickContext& context) {
    for (const auto [entity, component] : detachments_) world_.remove(entity, component);
    detachments_.clear();
    // A hook that throws does not spare the entities after it.
    Status outcome;
    for (const Entity entity : doomed_) {
        Status status = context.destroy(entity);
        if (!status && status.error().severity == Severity::Limit) return status;
        if (!status && outcome) outcome = std::move(status);
    }
    doomed_.clear();
    return outcome;
}

void Ecs::chargeForCache(Receipt& receipt, std::int64_t work) {
    if (!isCurrent(receipt)) work_ -= work;
    receipt = {world_.layoutVersion(), runs_};
}

std::span<const Entity> Ecs::refresh(Matches& matches) {
    const std::uint64_t layout = world_.layoutVersion();
    if (std::exchange(matches.layout, layout) != layout) {
        matches.entities.clear();
        world_.collect(matches.query, matches.entities);
    }
    chargeForCache(matches.receipt, kVisitWork * std::ssize(matches.entities) + std::ssize(world_.tables()));
    return matches.entities;
}

Result<std::uint32_t> Ecs::findPrefab(std::string_view name) const {
    if (const auto found = prefabsByName_.find(world_.texts().find(name)); found != prefabsByName_.end())
        return found->second;
    return rondo::fail("drift.unknown-prefab", format("there is no prefab {}", quote(name)), {},
                       suggestWord(name, program_.prefabNames()));
}

Result<Entity> Ecs::spawn(std::uint32_t index) {
    const Prefab& prefab = program_.prefabs[index];
    const Entity source = runtime_.memory.templates[index];
    if (prefab.drawnAs && !world_.alive(source))
        return rondo::fail("drift.missing-template", format("the template {} of prefab {} is not in the world",
                                                            quote(*prefab.drawnAs), prefab.name));
    Result<Entity> entity = world_.create(prefabSets_[index]);
    if (!entity) return entity;
    if (prefab.drawnAs) {
        *world_.field<Entity>(*entity, ComponentId::DrawnAs, 0) = source;
        copyTransform(source, *entity);
    }
    for (const auto& [component, field, value] : prefab.values)
        store(*entity, component, field, program_.components[component].types[field], value);
    return entity;
}

void Ecs::copyTransform(Entity from, Entity to) {
    constexpr ComponentId kId = ComponentId::Transform;
    if (!world_.has(from, kId)) return;
    const Table& source = world_.tableOf(from);
    Table& target = world_.tableOf(to);
    const std::size_t sourceRow = world_.rowOf(from), targetRow = world_.rowOf(to);
    std::size_t field = 0;
    for (const FieldDef& definition : world_.definition(kId).fields) {
        const std::size_t size = sizeOf(definition.type);
        storeSlot(target.data(kId, field), targetRow, size, loadSlot(source.data(kId, field), sourceRow, size));
        field++;
    }
}

void Ecs::fail(Error error) {
    if (!failure_) failure_ = std::move(error);
}

Entity Ecs::unwrap(Result<Entity> entity) {
    work_ -= kStructuralWork;
    if (!entity) fail(std::move(entity.error()));
    return entity.value_or(Entity{});
}

bool Ecs::permitted(ComponentIndex component, Access needed) {
    if (!system_ || system_->access[component] >= needed) return true;
    const std::string_view name = program_.components[component].definition.name;
    const std::string_view verb = needed == Access::Write ? "writes" : "reads";
    fail(
        {"drift.undeclared-access",
         format("the system does not declare that it {} {}", verb, name),
         {},
         format("add '{} {}': a component that is named by a string or through a prefab is not inferred", verb, name)});
    return false;
}

std::optional<ComponentIndex> Ecs::componentNamed(TextId name, Access needed) {
    const auto found = componentsByName_.find(name);
    if (found != componentsByName_.end())
        return permitted(found->second, needed) ? std::optional(found->second) : std::nullopt;
    const std::string_view text = world_.texts()[name];
    fail({"drift.unknown-component",
          format("there is no component {}", quote(text)),
          {},
          suggestWord(text, world_.componentNames())});
    return std::nullopt;
}

std::optional<std::uint32_t> Ecs::numberFieldNamed(ComponentIndex component, TextId name) {
    const ComponentDef& definition = program_.components[component].definition;
    const std::string_view text = world_.texts()[name];
    const auto field = definition.findField(text);
    work_ -= kVisitWork + std::ssize(definition.fields);
    if (field && definition.fields[*field].type != FieldType::Text) return *field;
    if (field)
        fail({"drift.field-type", format("{}.{} is a String, not a number", definition.name, text)});
    else
        fail({"drift.unknown-field",
              format("{} has no field {}", definition.name, quote(text)),
              {},
              suggestWord(text, definition.fieldNames())});
    return std::nullopt;
}

double Ecs::readNumber(Entity entity, ComponentIndex component, std::uint32_t field) const {
    const Type type = program_.components[component].types[field];
    return FieldValue(load(entity, component, field, type))
        .toNumber(program_.components[component].definition.fields[field].type);
}

Entity Ecs::create() {
    return unwrap(world_.create());
}

Entity Ecs::instantiate(TextId prefab) {
    const auto found = prefabsByName_.find(prefab);
    if (found == prefabsByName_.end()) return unwrap(std::unexpected(findPrefab(world_.texts()[prefab]).error()));
    for (const ComponentIndex component : program_.prefabs[found->second].components) {
        if (!permitted(component, Access::Write)) return {};
        work_ -= std::ssize(program_.components[component].types);
    }
    if (program_.prefabs[found->second].drawnAs) work_ -= kStructuralWork;
    return unwrap(spawn(found->second));
}

bool Ecs::destroy(Entity entity) {
    if (!world_.alive(entity)) return false;
    work_ -= kStructuralWork;
    if (system_)
        doomed_.push_back(entity);
    else if (Status status = runtime_.tick->destroy(entity); !status)
        fail(std::move(status.error()));
    return true;
}

bool Ecs::has(Entity entity, TextId component) {
    const auto index = componentNamed(component, Access::Read);
    return index && world_.has(entity, ids_[*index]);
}

void Ecs::attach(Entity entity, TextId component) {
    const auto index = componentNamed(component, Access::Write);
    if (!index || world_.has(entity, ids_[*index])) return;
    const std::int64_t tables = std::ssize(world_.tables());
    world_.add(entity, ids_[*index]);
    work_ -= kStructuralWork + std::ssize(program_.components[*index].types) +
             kTableWork * (std::ssize(world_.tables()) - tables);
}

bool Ecs::detach(Entity entity, TextId component) {
    const auto index = componentNamed(component, Access::Write);
    if (!index || !world_.has(entity, ids_[*index])) return false;
    work_ -= kStructuralWork;
    if (system_)
        detachments_.push_back({entity, ids_[*index]});
    else
        world_.remove(entity, ids_[*index]);
    return true;
}

double Ecs::read(Entity entity, TextId component, TextId field) {
    const auto index = componentNamed(component, Access::Read);
    const auto column = index ? numberFieldNamed(*index, field) : std::nullopt;
    return column ? readNumber(entity, *index, *column) : 0;
}

void Ecs::write(Entity entity, TextId component, TextId field, double value) {
    const auto index = componentNamed(component, Access::Write);
    const auto column = index ? numberFieldNamed(*index, field) : std::nullopt;
    if (!column) return;
    const Type type = program_.components[*index].types[*column];
    const FieldDef& definition = program_.components[*index].definition.fields[*column];
    const auto converted = type == Type::Bool
                               ? FieldValue(value != 0)
                               : FieldValue::fromNumber(type == Type::Entity ? FieldType::U64 : definition.type,
                                                        isFloat(type) ? value : std::trunc(value));
    if (!converted || (!definition.choices.empty() && converted->as<Slot>() >= definition.choices.size()))
        return fail({"drift.overflow",
                     format("{} does not fit in {}, which is of type {}", value, program_.fieldName(*index, *column),
                            program_.shapes.spell(program_.components[*index].declared[*column]))});
    const auto bits = converted->as<Slot>();
    store(entity, *index, *column, type, type == Type::Entity ? toSlot(Entity::fromNumber(bits)) : bits);
    if (definition.isOptional) store(entity, *index, *column + 1, Type::Bool, true);
}

std::uint32_t Ecs::count(TextId component) {
    const auto index = componentNamed(component, Access::Read);
    work_ -= 2 * std::ssize(world_.tables());
    return index ? static_cast<std::uint32_t>(world_.count(holders_[*index].query)) : 0;
}

Entity Ecs::at(TextId component, std::uint32_t index) {
    const auto named = componentNamed(component, Access::Read);
    if (!named) return {};
    const std::span<const Entity> holders = refresh(holders_[*named]);
    return index < holders.size() ? holders[index] : Entity{};
}

bool Ecs::findNearest(TextId component, TextId xField, TextId yField, TextId zField, double x, double y, double z,
                      double radius) {
    const auto index = componentNamed(component, Access::Read);
    if (!index) return false;
    const auto xs = numberFieldNamed(*index, xField), ys = numberFieldNamed(*index, yField),
               zs = numberFieldNamed(*index, zField);
    if (failed()) return false;
    runtime_.memory.nearest = {};
    if (radius < 0) return false;
    double least = radius * radius;
    for (const Entity entity : refresh(holders_[*index])) {
        const Vec3 offset =
            Vec3{readNumber(entity, *index, *xs), readNumber(entity, *index, *ys), readNumber(entity, *index, *zs)} -
            Vec3{x, y, z};
        const double squared = dot(offset, offset);
        work_ -= kVisitWork;
        if (squared < least || (squared == least && !runtime_.memory.nearest)) {
            least = squared;
            runtime_.memory.nearest = entity;
        }
    }
    return static_cast<bool>(runtime_.memory.nearest);
}

} // namespace rondo::drift
