// Bodies in a saved game. The solver's own memory is not: they come back awake, with their velocities and contacts.
#include "3d/checks.hpp"
#include "named_makeup.hpp"
#include "parts.hpp"

#include <algorithm>

namespace rondo::physics {
namespace {

void transferWalker(auto& archive, auto& state) {
    archive.field("velocity", state.velocity);
    archive.field("coyote", state.coyote);
    archive.field("jumpBuffer", state.jumpBuffer);
    archive.field("grounded", state.grounded);
}

void transferLink(auto& archive, auto& link) {
    archive.field("a", link.a);
    archive.field("b", link.b);
    transferNamed(archive, link.local);
    for (const std::size_t side : {0, 1}) {
        archive.object(side == 0 ? "restA" : "restB", [&] {
            archive.field("position", link.rest[side].position);
            archive.field("rotation", link.rest[side].rotation);
        });
    }
}

/// The bodies, colliders or characters of a save. Each is written once, and entities refer to it by its place.
template <class Part>
class PartList {
public:
    PartList(std::string_view name, std::string_view listName, Field field)
        : name_(name), listName_(listName), field_(field) {}

    /// Says nothing of a part that is as it was authored.
    void refer(SaveWriter& out, std::string_view bytes, std::string_view authored) {
        if (bytes == authored) return;
        if (bytes.empty()) return out.json.null(name_);
        const auto [entry, isNew] = places_.try_emplace(bytes, parts_.size());
        if (isNew) parts_.push_back(*decode<Part>(bytes));
        out.field(name_, entry->second);
    }
    void transfer(auto& archive) {
        archive.list(listName_, parts_, [&](auto& part) { transferNamed(archive, part); });
    }
    void lookUp(SaveReader& in, std::optional<Part>& part) const {
        const Json* place = in.find(name_);
        if (place && place->kind == Json::Kind::Null) return part.reset();
        if (const auto index = in.get<std::size_t>(name_);
            place && in.require(index < parts_.size(), "a part is missing"))
            part = parts_[index];
    }

    [[nodiscard]] Field field() const { return field_; }
    [[nodiscard]] std::span<const Part> all() const { return parts_; }

private:
    std::string_view name_, listName_;
    Field field_;
    std::vector<Part> parts_;
    std::map<std::string_view, std::size_t> places_;
};

} // namespace

class Bodies::Archive {
public:
    Archive(Parts& parts, const Parts& authored) : parts_(parts), authored_(authored), world_(parts.world) {}

    void store(SaveWriter& out) {
        if (parts_.physics.gravity() != authored_.physics.gravity()) out.field("gravity", parts_.physics.gravity());
        std::vector<Entity> entities;
        world_.collect({.all = {parts_.component}, .none = {}}, entities);
        out.list("entities", entities, [&](Entity entity) { storeEntity(out, entity); });
        eachList([&](auto& list) { list.transfer(out); });
        out.field("lastJoint", parts_.counters.joints);
        out.list("joints", parts_.links, [&](const Link& link) {
            out.field("id", std::to_underlying(link.id));
            transferLink(out, link);
        });
        out.list("touching", touching(), [&](const EntityContact& contact) {
            out.field("entity", contact.entity);
            out.field("other", contact.other);
            out.field("sensor", contact.sensor);
        });
    }

    void resume(SaveReader& in) {
        eachList([&](auto& list) { list.transfer(in); });
        for (const Shape& shape : colliders_.all()) in.require(validate(shape));
        std::vector<Entity> named;
        world_.collect({.all = {ComponentId::Id}, .none = {}}, named);
        for (const Entity entity : named) copyAuthored(in, entity);
        in.each("entities", [&] { resumeEntity(in); });
        if (!in.ok() || !in.require(parts_.sync())) return;
        // So that these bodies count as having been here, and glide when they are moved.
        parts_.counters.resumedAt = ++parts_.counters.steps;

        in.each("entities", [&] { resumeWalker(in); });
        resumeLinks(in);
        in.each("touching", [&] { resumeTouch(in); });
    }

private:
    void eachList(auto&& visit) {
        visit(bodies_);
        visit(colliders_);
        visit(characters_);
    }

    void storeEntity(SaveWriter& out, Entity entity) {
        const Entity original = out.authored.originalOf(world_, entity);
        out.field("entity", entity);
        eachList([&](auto& list) {
            list.refer(out, parts_.bytesOf(entity, list.field()), authored_.bytesOf(original, list.field()));
        });
        // The velocity of a glide ends with it.
        const bool fleeting = world_.get(entity, parts_.component, kFleeting).as<bool>();
        for (const Field field : {kVelocity, kAngularVelocity}) {
            const Vec3 value = fleeting ? Vec3{} : vectorField(world_, entity, parts_.component, field);
            if (value != vectorField(authored_.world, original, authored_.component, field))
                out.field(field == kVelocity ? "velocity" : "angularVelocity", value);
        }
        if (const Walker* walker = parts_.walkerOf(entity))
            out.object("walking", [&] { transferWalker(out, walker->state); });
    }

    /// The pairs that have entered and not exited.
    [[nodiscard]] std::vector<EntityContact> touching() const {
        std::vector<EntityContact> pairs;
        pairs.reserve(parts_.touches.size());
        for (const Meeting& touch : parts_.touches) pairs.push_back(touch.contact);
        const auto isHere = [this](Body body) { return parts_.records[body.slot].body == body; };
        for (const auto list : {parts_.physics.contacts(), parts_.physics.sleepingContacts()}) {
            for (const Contact& contact : list)
                if ((contact.userA | contact.userB) != Parts::kWalks && isHere(contact.a) && isHere(contact.b))
                    pairs.push_back(parts_.meetingOf(contact).contact);
        }
        std::erase_if(pairs, [](const EntityContact& pair) { return pair.phase == ContactPhase::Exit; });
        return pairs;
    }

    void give(Entity entity, const Makeup& makeup, Vec3 velocity, Vec3 angularVelocity) {
        world_.add(entity, parts_.component);
        parts_.adopt(entity);
        const auto put = [&](Field field, const auto& part) {
            world_.set(entity, parts_.component, field, FieldValue(world_.texts().intern(encode(part))));
        };
        put(kBody, makeup.body);
        put(kCollider, makeup.collider);
        put(kCharacter, makeup.character);
        const bool moves = makeup.settings().type != BodyType::Static;
        parts_.storeVelocity(entity, moves ? velocity : Vec3{}, moves ? angularVelocity : Vec3{});
    }

    void copyAuthored(SaveReader& in, Entity entity) {
        const Entity original = in.authored.originalOf(world_, entity);
        if (!authored_.world.has(original, authored_.component)) return;
        const auto motion = [&](Field field) {
            return vectorField(authored_.world, original, authored_.component, field);
        };
        give(entity, authored_.makeupOf(original), motion(kVelocity), motion(kAngularVelocity));
    }

    void resumeEntity(SaveReader& in) {
        const auto entity = in.get<Entity>("entity");
        if (!world_.alive(entity) || entity == World::root()) return;
        Makeup makeup = world_.has(entity, parts_.component) ? parts_.makeupOf(entity) : Makeup{};
        bodies_.lookUp(in, makeup.body);
        colliders_.lookUp(in, makeup.collider);
        characters_.lookUp(in, makeup.character);
        if (!in.require(parts_.blame(entity, validate(makeup)))) return;
        give(entity, makeup, in.get("velocity", vectorField(world_, entity, parts_.component, kVelocity)),
             in.get("angularVelocity", vectorField(world_, entity, parts_.component, kAngularVelocity)));
    }

    void resumeWalker(SaveReader& in) {
        const auto entity = in.get<Entity>("entity");
        Walker* walker = parts_.walkerOf(entity);
        if (!walker) return;
        in.object("walking", [&] { transferWalker(in, walker->state); });
        in.require(rigid::checkVector("velocity", walker->state.velocity, rigid::kMaxMagnitude));
        world_.set(entity, parts_.component, kGrounded, FieldValue(walker->state.grounded));
    }

    void resumeLinks(SaveReader& in) {
        std::uint32_t& last = parts_.counters.joints = 0;
        in.each("joints", [&] {
            const auto id = in.get<std::uint32_t>("id");
            Link link{.id = JointId{id}};
            transferLink(in, link);
            if (in.require(std::exchange(last, id) < id, "its joints are out of order")) restoreLink(in, link);
        });
        last = std::max(last, in.get<std::uint32_t>("lastJoint"));

        // An entity that the scene has gained brings its joints.
        const auto madeFrom = [&](Entity original) {
            return original ? world_.findById(authored_.world.id(original)) : original;
        };
        const auto isNew = [&](Entity entity) { return entity && in.isNewcomer(entity); };
        for (const Link& original : authored_.links) {
            const Entity a = madeFrom(original.a), b = madeFrom(original.b);
            if ((isNew(a) || isNew(b)) && (b || !original.b))
                restoreLink(in,
                            {.id = JointId{++last}, .a = a, .b = b, .local = original.local, .rest = original.rest});
        }
    }

    /// A joint's limits count from where its bodies stood when it was made, so they go back there for a moment.
    void restoreLink(SaveReader& in, Link link) {
        if (!world_.alive(link.a) || (link.b && !world_.alive(link.b))) return;
        PhysicsWorld& physics = parts_.physics;
        std::vector<BodyState> displaced;
        for (const std::size_t side : {0, 1}) {
            const Record* record = parts_.recordOf(side == 0 ? link.a : link.b);
            if (!record) continue;
            displaced.push_back(physics.state(record->body));
            const Pose& rest = link.rest[side];
            in.require(physics.teleport(record->body, rest.position, record->walks ? Quat{} : rest.rotation));
        }
        if (in.ok() && in.require(parts_.attach(link, link.rest))) parts_.links.push_back(link);
        for (const BodyState& state : displaced)
            in.require(physics.teleport(state.body, state.position, state.rotation));
    }

    /// The next step then takes the pair for one that stays or exits, and not for one that enters.
    void resumeTouch(SaveReader& in) {
        const Record *first = parts_.recordOf(in.get<Entity>("entity")),
                     *second = parts_.recordOf(in.get<Entity>("other"));
        if (!first || !second) return;
        parts_.touches.push_back({first->party,
                                  second->party,
                                  {.entity = first->party.entity,
                                   .other = second->party.entity,
                                   .phase = ContactPhase::Stay,
                                   .sensor = in.get<bool>("sensor")}});
    }

    Parts& parts_;
    const Parts& authored_;
    World& world_;
    PartList<BodySettings> bodies_{"body", "bodies", kBody};
    PartList<Shape> colliders_{"collider", "colliders", kCollider};
    PartList<Character> characters_{"character", "characters", kCharacter};
};

void Bodies::store(SaveWriter& out, const Bodies& authored) const {
    if (parts_->counters.used) Archive(*parts_, *authored.parts_).store(out);
}

void Bodies::resume(SaveReader& in, const Bodies& authored) {
    if (!in.require(beginScene(in.get("gravity", authored.gravity()), authored.parts_->physics.origin()))) return;
    if (in.find("gravity")) expectBodies();
    Archive(*parts_, *authored.parts_).resume(in);
}

} // namespace rondo::physics
