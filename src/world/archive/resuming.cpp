// From a saved game, and the scene as it is written today, to a world.
#include "caches.hpp"
#include "components.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <set>

namespace rondo {

class WorldArchive::Resumption {
public:
    Resumption(SaveReader& in, const ComponentSet& more)
        : in_(in), world_(in.world), scene_(in.authored.world()),
          kept_(archive::keptComponents(world_, in.authored, more)) {}

    void run() {
        const auto tick = in_.get<std::uint64_t>("tick");
        in_.require(tick < kMostTicks, "its tick is out of range");
        clear(world_, tick % kMostTicks, Random(in_.get<std::uint32_t>("random")));
        readPause();
        archive::checkLayouts(in_);
        in_.each("authored", [this] { authoredThen_.insert(in_.get<std::string>({})); });
        createSaved();
        if (!in_.ok()) return;
        createNewcomers();
        for (const Arrival& arrival : arrivals_) in_.enter(*arrival.saved, [&] { fill(arrival); });
        for (const Arrival& arrival : arrivals_) in_.enter(*arrival.saved, [&] { linkChildren(arrival.entity); });
        for (const Arrival& arrival : arrivals_) in_.enter(*arrival.saved, [&] { followScene(arrival); });
        for (const Entity gone : gone_) dissolve(gone);
        world_.setEnabled(World::root(), world_.enabled(World::root())); // works out who is active
        readEvents("arrived", world_.arrived_);
        readEvents("emitted", world_.emitted_);
    }

private:
    static constexpr std::uint64_t kMostTicks = 1ULL << 48, kMostSerials = 1ULL << 39;

    void readPause() {
        if (!in_.find("pause")) return;
        World::Counters& counters = world_.counters_;
        counters.pausedTicks = std::min(in_.get<std::uint64_t>("pausedTicks"), counters.tick);
        in_.choice("pause", counters.nextPause, kPauseNames);
        counters.pause = counters.nextPause;
    }

    struct Arrival {
        Entity entity, original;
        const Json* saved;
    };

    /// Lines the handles up as free ones, the living first, so that creating entities gives them out again.
    void queueHandles(std::span<const Entity> handles) {
        std::vector<World::Slot> slots(handles.size() + 1);
        slots[0] = world_.slots_[0];
        for (std::size_t i = 0; i < handles.size(); i++) {
            const auto [slot, generation] = handles[i];
            if (!in_.require(generation != 0 && slot < slots.size() && slots[slot].generation == 0,
                             "its entities' handles do not add up"))
                return;
            slots[slot] = {generation, i + 1 < handles.size() ? handles[i + 1].slot : 0, 0, World::kNoTable};
        }
        world_.slots_ = std::move(slots);
        world_.counters_.oldestFree = handles.empty() ? 0 : handles.front().slot;
        world_.counters_.newestFree = handles.empty() ? 0 : handles.back().slot;
    }

    void createSaved() {
        std::vector<Entity> handles;
        in_.each("entities", [&] {
            arrivals_.push_back({in_.get<Entity>("entity"), {}, &in_.current()});
            handles.push_back(arrivals_.back().entity);
        });
        if (!in_.require(!handles.empty() && handles[0] == World::root(), "it has no root entity")) return;
        handles.append_range(in_.get<std::vector<Entity>>("nextHandles"));
        queueHandles(std::span(handles).subspan(1));

        arrivals_[0].original = World::root();
        for (Arrival& arrival : std::span(arrivals_).subspan(1)) in_.enter(*arrival.saved, [&] { create(arrival); });
        skipToSerial(in_.get<std::uint64_t>("nextSerial"));
        in_.firstNewSerial_ = nextSerial(world_);
    }

    void skipToSerial(std::uint64_t serial) {
        if (in_.require(serial >= nextSerial(world_) && serial < kMostSerials, "its entities are out of order"))
            world_.counters_.nextSerial = serial;
    }

    void create(Arrival& arrival) {
        skipToSerial(in_.get<std::uint64_t>("serial"));
        if (!in_.require(world_.create().transform([](Entity) {}))) return;
        const auto id = in_.get<std::string>("id");
        world_.setId(arrival.entity, id);
        const bool wasAuthored = authoredThen_.contains(id);
        if (!id.empty()) in_.require(byId_.emplace(id, arrival.entity).second, "two of its entities have one id");
        if (wasAuthored) arrival.original = in_.authored.find(id);
        if (wasAuthored && !arrival.original) gone_.push_back(arrival.entity);
    }

    void createNewcomers() {
        static const Json kNothingSaved{.kind = Json::Kind::Object};
        std::vector<Entity> originals;
        scene_.collect({.all = {ComponentId::Id}, .none = {}}, originals);
        for (const Entity original : originals) {
            const std::string id(scene_.id(original));
            if (authoredThen_.contains(id) || byId_.contains(id)) continue;
            const Result<Entity> entity = world_.create({ComponentId::Node});
            if (!in_.require(entity.transform([](Entity) {}))) return;
            world_.setId(*entity, id);
            byId_.emplace(id, *entity);
            arrivals_.push_back({*entity, original, &kNothingSaved});
        }
    }

    /// The entity that was made from one of the authored scene, if it lives.
    [[nodiscard]] Entity madeFrom(Entity original) const {
        if (original == World::root()) return original;
        const auto found = byId_.find(scene_.id(original));
        return found == byId_.end() ? Entity{} : found->second;
    }

    void fill(const Arrival& arrival) {
        const auto [entity, original, saved] = arrival;
        world_.setName(entity, in_.get("name", std::string(scene_.name(original))));
        const auto props = in_.get("props", std::string(scene_.props(original)));
        if (in_.require(props.empty() || parseJson(props).value_or(Json{}).kind == Json::Kind::Object,
                        "an entity's props are not an object"))
            world_.setProps(entity, props);
        const std::vector<std::string_view> tags = scene_.tags(original);
        for (const std::string& tag : in_.get("tags", std::vector<std::string>(tags.begin(), tags.end())))
            world_.addTag(entity, tag);
        world_.setEnabledFlag(entity, in_.get("enabled", !original || scene_.enabled(original)));
        world_.setActive(entity, in_.get("active", true));
        if (in_.find("children")) world_.add(entity, ComponentId::Node);

        const Json &games = child(*saved, "components"), &engines = child(*saved, "engine");
        for (const archive::Kept& kept : kept_) {
            const Json* fields = (kept.isGames ? games : engines).find(world_.definition(kept.id).name);
            if (fields && fields->kind == Json::Kind::Null) continue;
            if (kept.authored && scene_.has(original, *kept.authored)) copyAuthored(arrival, kept.id, *kept.authored);
            if (fields) in_.enter(*fields, [&] { resumeFields(in_, entity, kept.id); });
        }
    }

    void copyAuthored(const Arrival& arrival, ComponentId component, ComponentId source) {
        world_.add(arrival.entity, component);
        const std::vector<FieldDef>& fields = world_.definition(component).fields;
        for (std::size_t field = 0; field < fields.size(); field++) {
            FieldValue value = scene_.get(arrival.original, source, field);
            if (fields[field].type == FieldType::Entity) value = FieldValue(madeFrom(value.as<Entity>()));
            if (fields[field].type == FieldType::Text)
                value = FieldValue(world_.texts().intern(scene_.texts()[value.as<TextId>()]));
            world_.set(arrival.entity, component, field, value);
        }
    }

    void linkChildren(Entity parent) {
        for (const Entity child : in_.get<std::vector<Entity>>("children"))
            in_.require(!world_.parent(child) && world_.link(child, parent), "its hierarchy is not a tree");
    }

    /// An entity that no rule has given another parent has the one that the scene gives it today.
    void followScene(const Arrival& arrival) {
        if (!arrival.original || arrival.entity == World::root() || in_.get<bool>("reparented")) return;
        const Entity authoredParent = madeFrom(scene_.parent(arrival.original));
        const Entity parent = authoredParent ? authoredParent : World::root();
        if (world_.parent(arrival.entity) != parent) world_.link(arrival.entity, parent);
    }

    /// Removes an entity that the scene no longer has, and leaves its children to its parent.
    void dissolve(Entity entity) {
        while (const Entity child = world_.firstChild(entity)) world_.link(child, world_.parent(entity), entity);
        world_.destroy(entity);
    }

    void readEvents(std::string_view name, std::vector<Event>& events) {
        in_.list(name, events, [this](Event& event) {
            event.name = world_.texts().intern(in_.get<std::string>("name"));
            event.payload = world_.texts().intern(in_.get<std::string>("payload"));
            in_.field("sender", event.sender);
            in_.choice("from", event.from, kRuleKindNames);
        });
    }

    SaveReader& in_;
    World& world_;
    const World& scene_;
    std::vector<archive::Kept> kept_;
    std::set<std::string, std::less<>> authoredThen_; ///< The ids that the scene had when it was saved.
    std::map<std::string, Entity, std::less<>> byId_;
    std::vector<Arrival> arrivals_;
    std::vector<Entity> gone_;
};

void WorldArchive::resume(SaveReader& in, const ComponentSet& more) {
    Resumption(in, more).run();
}

void WorldArchive::clear(World& world, std::uint64_t tick, Random random) {
    world.counters_ = {.tick = tick};
    world.random_ = random;
    world.slots_.clear();
    world.tables_.clear();
    world.caches_->tableIndex.clear();
    world.emitted_.clear();
    world.arrived_.clear();
    world.transformsChanged();
    RONDO_CHECK(world.create({ComponentId::Node, ComponentId::Scene}) == World::root());
}

} // namespace rondo
