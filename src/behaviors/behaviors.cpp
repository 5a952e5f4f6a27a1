// Setting up, scenes, and state. The phases of a tick are in rules/update.cpp and rules/finish.cpp.
#include "rules/motion.hpp"
#include "rules/parts.hpp"

#include <rondo/world/screen.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace rondo::behaviors {
namespace {

/// As in NodeTool's snapshots, `hud` is there even when it is empty.
void describeScreen(const Screen& screen, Visitor& visitor) {
    if (screen.labels().empty()) {
        visitor.beginList("hud");
        visitor.end();
    }
    screen.describe(visitor);
}

} // namespace

Behaviors::Parts::Parts(TickContext& tick, Host& host, const Options& options, Roster roster)
    : context(tick, host, options, std::move(roster)),
      presentation(context.world, context.document, context.gameFile, context.is2d(), presentationFindings),
      commands(context, presentation), scripts(context, presentation, commands) {
    context.world.watchDestroys(context.roster.ruled(), this);
}

Behaviors::Parts::~Parts() {
    context.world.watchDestroys({}, nullptr);
}

void Behaviors::Parts::enroll(Entity entity, PlanId id, Birth birth, std::uint64_t spawnTick) {
    const Plan& plan = plans[id];
    context.roster.enroll(entity, id, plan.id(), birth, spawnTick);
    if (!plan.rules.empty()) context.world.add(entity, context.roster.ruled());
    if (plan.sound || plan.has<rule::Win>()) context.world.add(entity, context.roster.announces());
    // Of two of a kind, the first has the last word.
    for (const Rule& each : std::views::reverse(plan.rules)) {
        if (const auto* health = std::get_if<rule::Health>(&each))
            context.roster.setHealth(entity, {health->maximum, health->maximum});
        if (const auto* patrol = std::get_if<rule::Patrol>(&each)) beginPatrol(context, entity, *patrol);
    }
    presentation.attach(entity, *plan.description, spawnTick);
}

void Behaviors::Parts::forgetTick() {
    context.events.clear();
    context.clearRequests();
    context.inbox.reset();
    context.roster.forgetLabels();
    announcer.forgetEntities();
    listedAt = 0;
    changingScene = false;
}

bool Behaviors::areUsedBy(const Json& document) {
    const auto asksFor = [](const Json& object, std::string_view key) {
        const Json& value = child(object, key);
        return !value.items.empty() || !value.members.empty();
    };
    constexpr std::array kEntityKeys{"behaviors",       "audioSource", "animator",
                                     "visualAnimation", "animator3d",  "particles"};
    bool used = asksFor(document, "effects");
    forEachOwner(document, [&](const Json& owner, bool /*isPrefab*/) {
        for (const Json& entity : child(owner, "entities").items)
            used = used || std::ranges::any_of(kEntityKeys, [&](const char* key) { return asksFor(entity, key); });
    });
    return used;
}

Result<std::unique_ptr<Behaviors>> Behaviors::create(TickContext& context, Host& host, Options options) {
    RONDO_CHECK(options.document && options.gameFile && options.files && (options.collision2d || options.bodies));
    RONDO_CHECK(context.screen);
    Result<Roster> roster = Roster::create(context.world);
    RONDO_TRY(roster);
    return std::unique_ptr<Behaviors>(
        new Behaviors(std::make_unique<Parts>(context, host, options, std::move(*roster))));
}

Behaviors::Behaviors(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Behaviors::~Behaviors() = default;

void Behaviors::prepare(Diagnostics& diagnostics) {
    for (const Error& finding : parts_->presentationFindings.all()) diagnostics.add(finding);
    const Context& context = parts_->context;
    parts_->plans.read(0, {context.document, context.gameFile, context.files}, context.is2d(), parts_->scripts,
                       diagnostics);
}

void Behaviors::beginScene(const Json& scene) {
    Context& context = parts_->context;
    const std::ptrdiff_t index = &scene - child(*parts_->plans.document(), "scenes").items.data();
    context.scene = child(context.document, "scenes").items.data() + index;
    context.sceneTick = context.world.tick() + (std::exchange(parts_->changingScene, false) ? 1 : 0);
}

Status Behaviors::attach(Entity entity, const Json& description, Birth birth) {
    const Context& context = parts_->context;
    const World& world = context.world;
    const bool runsAtOnce = birth == Birth::Authored && context.sceneTick == world.tick();
    const std::uint64_t spawnTick = runsAtOnce ? world.gameTick() : world.nextGameTick();
    parts_->enroll(entity, parts_->plans.find(description), birth, spawnTick);
    return {};
}

void Behaviors::leaveScene(std::string_view nextSceneId) {
    Parts& parts = *parts_;
    EventList& events = parts.context.events;
    events.add({.kind = GameEvent::Kind::SceneTransition, .name = events.store(nextSceneId)});
    parts.ledger.clear();
    parts.context.missed.clear();
    parts.commands.clearQueries();
    parts.changingScene = true;
}

void Behaviors::resetStanding() {
    parts_->context.standing = {};
}

void Behaviors::beforeDestroy(Entity top) {
    if (!parts_->plans.hasScripts()) return;
    const World& world = parts_->context.world;
    for (Entity entity = top; entity; entity = world.nextInSubtree(entity, top)) parts_->ledger.end(entity, true);
}

const EventList& Behaviors::events() const {
    return parts_->context.previous;
}

double Behaviors::score() const {
    return parts_->context.standing.score;
}

bool Behaviors::won() const {
    return parts_->context.standing.won;
}

std::optional<double> Behaviors::healthShare(Entity entity) const {
    return parts_->context.roster.health(entity).transform([](Health health) { return health.value / health.maximum; });
}

const Presentation& Behaviors::presentation() const {
    return parts_->presentation;
}

std::vector<ScriptCost> Behaviors::costs() const {
    return parts_->scripts.costs();
}

void Behaviors::save(SnapshotWriter& out) const {
    const Parts& parts = *parts_;
    const Context& context = parts.context;
    out.value(context.scene ? context.scene - context.document.find("scenes")->items.data() : -1);
    out.value(parts.plans.version());
    out.value(context.sceneTick);
    out.value(parts.context.standing.score);
    out.value(parts.context.standing.won);
    context.previous.save(out);
    context.missed.save(out);
    parts.ledger.save(out);
    parts.scripts.save(out);
    context.tick.screen->save(out);
    parts.commands.save(out);
}

void Behaviors::restore(SnapshotReader& in) {
    Parts& parts = *parts_;
    Context& context = parts.context;
    std::ptrdiff_t scene = 0;
    in.value(scene);
    context.scene = scene < 0 ? nullptr : context.document.find("scenes")->items.data() + scene;
    std::uint32_t version = 0;
    in.value(version);
    parts.use(version);
    in.value(context.sceneTick);
    in.value(parts.context.standing.score);
    in.value(parts.context.standing.won);
    context.previous.restore(in);
    context.missed.restore(in);
    parts.ledger.restore(in);
    parts.scripts.restore(in);
    context.tick.screen->restore(in);
    parts.presentation.beginTick();
    parts.commands.restore(in);
    parts.forgetTick();
}

void Behaviors::hash(Hasher& hasher) const {
    const Parts& parts = *parts_;
    hasher.integer(parts.context.sceneTick);
    hasher.number(parts.context.standing.score);
    hasher.integer(parts.context.standing.won ? 1 : 0);
    parts.context.previous.hash(hasher);
    if (parts.context.missed.size() > 0) parts.context.missed.hash(hasher);
    parts.ledger.hash(hasher);
    parts.scripts.hash(hasher);
    HashingVisitor visitor(hasher);
    describeScreen(*parts.context.tick.screen, visitor);
    parts.commands.hash(hasher);
}

void Behaviors::describe(Visitor& visitor) const {
    const Parts& parts = *parts_;
    visitor.number("score", parts.context.standing.score);
    visitor.boolean("won", parts.context.standing.won);
    visitor.beginList("pendingEvents");
    parts.context.previous.describeAll(visitor);
    visitor.end();
    if (parts.context.missed.size() > 0) {
        visitor.beginList("missedEvents");
        parts.context.missed.describeAll(visitor);
        visitor.end();
    }
    parts.ledger.describe(visitor);
    describeScreen(*parts.context.tick.screen, visitor);
    parts.commands.describe(visitor);
}

void Behaviors::describeEntity(Entity entity, Visitor& visitor) const {
    parts_->ledger.describeEntity(entity, visitor);
}

} // namespace rondo::behaviors
