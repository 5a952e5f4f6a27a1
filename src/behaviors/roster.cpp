#include "roster.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace rondo::behaviors {
namespace {

/// The fields of the origin component. `Serial` is that of the entity that was enrolled, which its copies do not share.
enum OriginField : std::uint8_t { PlanField, Source, BirthField, SpawnTick, Serial };

void describeOrigin(const World& world, Entity entity, ComponentId origin, Visitor& visitor) {
    const std::string_view source = world.texts()[world.get(entity, origin, Source).as<TextId>()];
    if (source != world.id(entity)) visitor.text("sourceId", source);
    visitor.unsignedInteger("spawnTick", world.get(entity, origin, SpawnTick).as<std::uint64_t>());
}

void describeHealth(const World& world, Entity entity, ComponentId health, Visitor& visitor) {
    visitor.number("health", world.get(entity, health, 0).as<double>());
    visitor.number("maxHealth", world.get(entity, health, 1).as<double>());
}

void describePatrol(const World& world, Entity entity, ComponentId patrol, Visitor& visitor) {
    visitor.number("patrolOrigin", world.get(entity, patrol, 0).as<double>());
    visitor.integer("patrolDirection", world.get(entity, patrol, 1).as<std::int32_t>());
}

} // namespace

Result<Roster> Roster::create(World& world) {
    using enum FieldType;
    Roster roster(world);
    const auto define = [&](ComponentId& id, std::string name, std::vector<FieldDef> fields,
                            decltype(ComponentDef::describe) describe) {
        return world.define({std::move(name), std::move(fields), ComponentDef::Role::Hidden, describe})
            .transform([&](ComponentId given) { id = given; });
    };
    RONDO_TRY(define(roster.origin_, "origin",
                     {{"plan", U32}, {"source", Text}, {"birth", U8}, {"spawnTick", U64}, {"serial", U64}},
                     describeOrigin));
    RONDO_TRY(define(roster.ruled_, "ruled", {}, nullptr));
    RONDO_TRY(define(roster.announces_, "announces", {}, nullptr));
    RONDO_TRY(define(roster.health_, "health", {{"value", F64}, {"maximum", F64}}, describeHealth));
    RONDO_TRY(define(roster.patrol_, "patrol", {{"origin", F64}, {"direction", I32}}, describePatrol));
    Result<ComponentId> tuning = world.define({"tuning", {{"values", Text}}, ComponentDef::Role::Engine});
    RONDO_TRY(tuning);
    roster.tuning_ = *tuning;
    return roster;
}

void Roster::enroll(Entity entity, PlanId plan, std::string_view source, Birth birth, std::uint64_t spawnTick) {
    World& world = *world_;
    const TextId sourceText = world.texts().intern(source);
    world.add(entity, origin_);
    world.set(entity, origin_, PlanField, FieldValue(plan));
    world.set(entity, origin_, Source, FieldValue(sourceText));
    world.set(entity, origin_, BirthField, FieldValue(birth));
    world.set(entity, origin_, SpawnTick, FieldValue(spawnTick));
    world.set(entity, origin_, Serial, FieldValue(world.serial(entity)));
}

bool Roster::isNewCopy(Entity entity) const {
    const auto* serial = world_->field<std::uint64_t>(entity, origin_, Serial);
    return serial && *serial != world_->serial(entity);
}

PlanId Roster::plan(Entity entity) const {
    const auto* plan = world_->field<PlanId>(entity, origin_, PlanField);
    return plan ? *plan : PlanId::None;
}

std::string_view Roster::source(Entity entity) const {
    const auto* source = world_->field<TextId>(entity, origin_, Source);
    return source ? world_->texts()[*source] : world_->name(entity);
}

Birth Roster::birth(Entity entity) const {
    const auto* birth = world_->field<Birth>(entity, origin_, BirthField);
    return birth && !isNewCopy(entity) ? *birth : Birth::Copied;
}

std::uint64_t Roster::spawnTick(Entity entity) const {
    return world_->get(entity, origin_, SpawnTick).as<std::uint64_t>();
}

std::string_view Roster::label(Entity entity) const {
    if (const auto* id = world_->field<TextId>(entity, ComponentId::Id, 0)) return world_->texts()[*id];
    return labels_[nextLabel_++ % labels_.size()] = world_->label(entity);
}

std::optional<Health> Roster::health(Entity entity) const {
    if (!world_->has(entity, health_)) return std::nullopt;
    return Health{*world_->field<double>(entity, health_, 0), *world_->field<double>(entity, health_, 1)};
}

void Roster::setHealth(Entity entity, Health health) {
    world_->add(entity, health_);
    world_->set(entity, health_, 0, FieldValue(health.value));
    world_->set(entity, health_, 1, FieldValue(health.maximum));
}

std::optional<PatrolState> Roster::patrol(Entity entity) const {
    if (!world_->has(entity, patrol_)) return std::nullopt;
    return PatrolState{*world_->field<double>(entity, patrol_, 0), *world_->field<std::int32_t>(entity, patrol_, 1)};
}

void Roster::setPatrol(Entity entity, PatrolState patrol) {
    world_->add(entity, patrol_);
    world_->set(entity, patrol_, 0, FieldValue(patrol.origin));
    world_->set(entity, patrol_, 1, FieldValue(std::int32_t{patrol.direction}));
}

void Roster::forgetLabels() {
    byText_.clear();
    for (std::vector<Entity>& list : bySerial_) list.clear();
}

Entity Roster::find(std::string_view label) const {
    const World& world = *world_;
    if (byText_.empty()) {
        byText_.resize(1);
        for (const Table& table : world.tables()) {
            if (!table.has(ComponentId::Id)) continue;
            const auto ids = table.column<TextId>(ComponentId::Id, 0);
            for (std::size_t row = 0; row < ids.size(); row++) {
                const std::size_t text = std::to_underlying(ids[row]);
                if (text >= byText_.size()) byText_.resize(text + 1);
                byText_[text] = world.entityAt(table.slots()[row]);
            }
        }
    }
    const std::size_t text = std::to_underlying(world.texts().find(label));
    return text < byText_.size() && world.alive(byText_[text]) ? byText_[text] : findUnnamed(label);
}

Entity Roster::findUnnamed(std::string_view label) const {
    const World& world = *world_;
    const std::size_t mark = label.rfind('#');
    std::uint64_t serial = 0;
    if (mark == std::string_view::npos ||
        std::from_chars(label.data() + mark + 1, label.data() + label.size(), serial).ec != std::errc())
        return {};

    // Systems may have millions of entities with no name, which the id of a spawn that is gone should not stir.
    const bool named = mark > 0;
    std::vector<Entity>& list = bySerial_[named ? 1 : 0];
    if (list.empty()) {
        world.collect(named ? Query{{ComponentId::Name}, {ComponentId::Id}}
                            : Query{{}, {ComponentId::Id, ComponentId::Name}},
                      list);
    }
    const auto found = std::ranges::lower_bound(list, serial, {}, [&](Entity entity) { return world.serial(entity); });
    return found != list.end() && world.label(*found) == label ? *found : Entity{};
}

} // namespace rondo::behaviors
