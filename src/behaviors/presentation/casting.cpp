#include "casting.hpp"

#include <algorithm>
#include <unordered_map>

namespace rondo::behaviors {
namespace {

constexpr Cell<std::uint32_t> kRole{0};
constexpr Cell<std::uint64_t> kSpawnTick{1};

using ById = std::unordered_map<std::string_view, const Json*>;

/// Deeper than this, an entity's angle is worked out from its transform. So a cycle, reported elsewhere, ends too.
constexpr int kDeepestParent = 32;

double bakedRotation(const Json& description, const ById& byId, int depth = 0) {
    const double own = child(child(description, "transform2d"), "rotation").number;
    const auto parent = byId.find(child(description, "parentId").text);
    return parent == byId.end() || depth == kDeepestParent ? own
                                                           : bakedRotation(*parent->second, byId, depth + 1) + own;
}

} // namespace

Casting::Casting(World& world, const Json& document, bool is2d, Checker& checker)
    : world_(world), component_(checker.define(world, {"presented",
                                                       {{"role", FieldType::U32}, {"spawnTick", FieldType::U64}},
                                                       ComponentDef::Role::Hidden})) {
    for (const Json& scene : child(document, "scenes").items) read(child(scene, "entities"), document, is2d, checker);
    for (const JsonMember& prefab : child(document, "prefabs").members)
        read(child(prefab.value, "entities"), document, is2d, checker);
    for (const JsonMember& effect : child(document, "effects").members) checkParticles(effect.value, checker);
    std::ranges::sort(roles_, {}, &Role::offset);
}

void Casting::read(const Json& entities, const Json& document, bool is2d, Checker& checker) {
    ById byId;
    if (is2d && std::ranges::any_of(entities.items, [](const Json& it) { return it.find("parentId") != nullptr; }))
        for (const Json& description : entities.items) byId.emplace(child(description, "id").text, &description);

    for (const Json& description : entities.items) {
        const bool hasFrames = is2d || (description.find("sprite") && !description.find("animator3d"));
        for (const std::string_view key : {"animator", "visualAnimation", "animator3d"}) {
            if (key == "animator" && hasFrames) continue;
            if (const Json* json = description.find(key); json && is2d == key.ends_with("3d"))
                checker.badValue(*json, std::string(key) + (is2d ? " is for 3D games" : " is for 2D games"));
        }
        Role role{.offset = description.offset,
                  .rotation = is2d ? bakedRotation(description, byId) : 0,
                  .tweens = {description, checker},
                  .animator = description.find(hasFrames ? "animator" : "animator3d"),
                  .particles = description.find("particles")};
        if (hasFrames && role.animator && !role.animator->find("frames") && !role.animator->find("clips"))
            checker.badValue(*role.animator, "an animator needs the key 'frames' or 'clips'");
        if (role.particles) checkParticles(*role.particles, checker);
        if (const Json* graph = role.animator ? role.animator->find("graph") : nullptr)
            role.graph = checker.indexOf(*graph, child(document, "animationGraphs"), "animation graph");
        if (role.rotation != 0 || role.tweens.parts() != 0 || role.animator || role.particles)
            roles_.push_back(std::move(role));
    }
}

const Role* Casting::cast(Entity entity, const Json& description, std::uint64_t spawnTick) {
    const auto role = std::ranges::lower_bound(roles_, description.offset, {}, &Role::offset);
    if (role == roles_.end() || role->offset != description.offset || !world_.alive(entity)) return nullptr;
    world_.add(entity, component_);
    const Cells cells(world_, entity, component_);
    cells[kRole] = role - roles_.begin();
    cells[kSpawnTick] = spawnTick;
    return &*role;
}

const Role& Casting::roleOf(Entity entity) const {
    const Cells cells(world_, entity, component_);
    return cells ? roles_[cells[kRole]] : extra_;
}

std::uint64_t Casting::age(Entity entity, std::uint64_t tick) const {
    const Cells cells(world_, entity, component_);
    return cells ? tick - std::min(tick, cells[kSpawnTick]) : 0;
}

} // namespace rondo::behaviors
