// From a game's files to a world that is ready to start.
#include "asset_references.hpp"
#include "flat_painting.hpp"
#include "json_access.hpp"
#include "scenes.hpp"
#include "screen_reader.hpp"
#include "sound/game_sounds.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/behaviors/behaviors.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/sim/simulation.hpp>
#include <rondo/world/sprite.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

const Json& limitsOf(const Game& game) {
    return child(game.document(), "limits");
}

WorldOptions worldOptions(const Game& game, std::uint64_t seed) {
    WorldOptions options{.seed = seed};
    if (!game.valid()) return options;
    readNumber(game.document(), "tickRate", options.ticksPerSecond);
    readNumber(limitsOf(game), "entities", options.maxEntities);
    return options;
}

physics::WorldOptions physicsOptions(const Game& game, std::uint32_t threads) {
    physics::WorldOptions options{.threads = std::clamp(threads, 1U, 32U)};
    if (!game.valid()) return options;
    readNumber(limitsOf(game), "bodies", options.maxBodies);
    readNumber(limitsOf(game), "contacts", options.maxContacts);
    return options;
}

std::unique_ptr<assets::Shelf> shelfFor(const Game& game, const AssetOptions& given) {
    assets::Library::Options options{.root = given.folder, .importer = given.importer};
    if (given.folder.empty() && game.files().hasFolder()) options.root = game.files().displayPath(".");
    if (given.cache) options.cache = *given.cache;
    return std::make_unique<assets::Shelf>(std::move(options), given.onWait);
}

/// Leaves `bytes` at its default if the key is absent. `shift` is 10 for a key in KiB, and 20 for one in MiB.
template <class Size>
void readSize(const Json& limits, std::string_view key, int shift, Size& bytes) {
    constexpr Size kMost = SIZE_MAX / 8; // which matters only with 32 bits
    if (const auto size = numberAt<Size>(limits, key)) bytes = std::min(*size, kMost >> shift) << shift;
}

behaviors::Limits behaviorLimits(const Json& json) {
    behaviors::Limits limits;
    readNumber(json, "events", limits.events);
    readNumber(json, "behaviorScripts", limits.scripts);
    readSize(json, "behaviorSourceKiB", 10, limits.sourceBytes);
    readSize(json, "behaviorInputKiB", 10, limits.inputBytes);
    readSize(json, "behaviorOutputKiB", 10, limits.outputBytes);
    readSize(json, "behaviorHeapMiB", 20, limits.js.heapBytes);
    readSize(json, "scriptStackKiB", 10, limits.js.stackBytes);
    readNumber(json, "scriptWork", limits.js.work);
    return limits;
}

drift::Services servicesFor(const Game& game, physics::Bodies& bodies) {
    drift::Services services{.bodies = game.is2d() ? nullptr : &bodies,
                             .mostBodies = physicsOptions(game, 1).maxBodies,
                             .actions = game.inputActions()};
    for (const JsonMember& asset : child(game.document(), "assets").members)
        if (isSoundAsset(asset.value)) services.sounds.push_back(asset.key);
    const Json& wind = child(game.document(), "wind");
    readNumber(wind, "x", services.wind.x);
    readNumber(wind, "z", services.wind.z);
    readNumber(wind, "gust", services.wind.gust);
    return services;
}

void findAudiences(const behaviors::EventList& events, std::vector<drift::Audience>& audiences) {
    using behaviors::GameEvent;
    for (const GameEvent& event : events.all()) {
        if (event.kind != GameEvent::Kind::Trigger || event.from != RuleKind::Behavior) continue;
        drift::Audience& audience = audiences.emplace_back();
        if (event.reach == GameEvent::Reach::Entity) audience.entityId = events[event.target];
        if (event.reach == GameEvent::Reach::Tag) audience.tag = events[event.target];
    }
}

bool hasClasses(const Game& game) {
    const auto anyIn = [](const Json& owner) {
        return std::ranges::any_of(child(owner, "entities").items,
                                   [](const Json& entity) { return !child(entity, "scripts").items.empty(); });
    };
    return game.isLoneModule() || std::ranges::any_of(game.scenes(), anyIn) ||
           std::ranges::any_of(child(game.document(), "prefabs").members, anyIn, &JsonMember::value);
}

} // namespace

Simulation::Simulation(Game& game, SimulationOptions options)
    : game_(&game), options_(std::move(options)), shelf_(shelfFor(game, options_.assets)),
      world_(worldOptions(game, options_.seed)), sounds_(std::make_shared<GameSounds>(game_, *shelf_)),
      bodies_(std::make_unique<physics::Bodies>(world_, physicsOptions(game, options_.threads))),
      history_(options_.history) {
    context_.sounds = sounds_.get();
    states_.push_back(bodies_.get());
}

Simulation::~Simulation() = default;

bool Simulation::load(Diagnostics& diagnostics) {
    RONDO_CHECK(!systems_);
    // Each stage stops the next, whose errors would only be echoes.
    if (!game_->valid() || !compileSystems(diagnostics)) return false;
    screen_ = std::make_unique<Screen>(world_, readScreenDesign(*game_));
    context_.screen = screen_.get();
    states_.push_back(screen_.get());

    const std::size_t errorsBefore = diagnostics.errorCount();
    const auto passed = [&](const Status& status = {}) {
        if (!status) diagnostics.add(status.error());
        return diagnostics.errorCount() == errorsBefore;
    };
    checkAssetReferences(*game_, *shelf_, diagnostics);
    if (!passed()) return false;
    if (game_->is2d() && !passed(createCollision2d())) return false;
    auto scenes = Scenes::create({.game = game_,
                                  .shelf = *shelf_,
                                  .context = context_,
                                  .bodies = *bodies_,
                                  .collision2d = collision2d_.get(),
                                  .systems = *systems_,
                                  .settle = [this](Status status) { return settle(std::move(status)); }});
    if (!scenes) return passed(std::unexpected(scenes.error()));
    scenes_ = std::move(*scenes);
    states_.push_back(scenes_.get());
    if (hasClasses(*game_) && !passed(createScripts())) return false;

    scenes_->prepare(options_.scene.value_or(game_->entryScene()), *this, diagnostics);
    if (!passed()) return false;
    if (game_->isFromNodeTool() || behaviors::Behaviors::areUsedBy(game_->document())) {
        if (!passed(createBehaviors())) return false;
        behaviors_->prepare(diagnostics);
    }
    if (!passed() || !passed(scenes_->attachRules())) return false;
    if (game_->isLoneModule() && !passed(scripts_->attachLoneModule(game_->entry().path()))) return false;
    checkSoundsInScripts(*game_, *shelf_, diagnostics);
    return true;
}

std::optional<std::vector<const SourceFile*>> Simulation::readSystemFiles(Diagnostics& diagnostics) {
    std::vector<const SourceFile*> files;
    bool complete = true;
    for (const Json& path : child(game_->document(), "systems").items) {
        Result<const SourceFile*> file = game_->files().read(path.text);
        if (!file) {
            if (file.error().where.file.empty()) file.error().where = game_->locate(path);
            diagnostics.add(file.error());
            complete = false;
        } else if (std::ranges::contains(files, *file)) {
            diagnostics.warning("game.duplicate-file", "this file is listed already", game_->locate(path));
        } else {
            files.push_back(*file);
        }
    }
    return complete ? std::optional(std::move(files)) : std::nullopt;
}

drift::Options Simulation::systemOptions() const {
    drift::Options options{.backend = options_.backend,
                           .threads = std::clamp(options_.threads, 1U, 32U),
                           .imports = &game_->files(),
                           .nativeSystems = options_.nativeSystems,
                           .services = servicesFor(*game_, *bodies_)};
    readNumber(limitsOf(*game_), "systemWork", options.limits.work);
    readSize(limitsOf(*game_), "systemHeapMiB", 20, options.limits.heap);
    readNumber(limitsOf(*game_), "systemTasks", options.limits.tasks);
    return options;
}

bool Simulation::compileSystems(Diagnostics& diagnostics) {
    const auto files = readSystemFiles(diagnostics);
    bool complete = true;
    for (const ComponentDef& component : options_.components) {
        const Result<ComponentId> defined = world_.define(component);
        if (!defined) diagnostics.add(defined.error());
        complete &= defined.has_value();
    }
    if (hasSprites(*game_) && !world_.findComponent(SpriteLook::kName))
        complete &= world_.define(SpriteLook::definition()).has_value();
    if (files && complete) systems_ = drift::Systems::compile(*files, world_, systemOptions(), diagnostics);
    if (systems_) states_.push_back(systems_.get());
    return systems_ != nullptr;
}

Status Simulation::createCollision2d() {
    physics::Collision2dOptions options;
    readNumber(limitsOf(*game_), "contacts", options.maxContacts);
    auto created = physics::Collision2d::create(world_, options);
    RONDO_TRY(created);
    collision2d_ = std::move(*created);
    states_.push_back(collision2d_.get());
    return {};
}

Status Simulation::createScripts() {
    const Json& limits = limitsOf(*game_);
    scripts::Options options{
        .work = numberAt<std::uint64_t>(limits, "scriptWork"),
        .heapBytes = numberAt<std::size_t>(limits, "scriptHeapMiB").transform([](auto size) { return size << 20; }),
        .stackBytes = numberAt<std::size_t>(limits, "scriptStackKiB").transform([](auto size) { return size << 10; }),
        .instantiate = [this](std::string_view prefab) { return systems_->instantiate(prefab); },
        .spawn = [this](std::string_view prefab) { return scenes_->instantiate(prefab); },
        .changeScene = [this](std::size_t scene) { scenes_->request(scene); },
        .beforeDestroy =
            [this](Entity top) {
                if (behaviors_) behaviors_->beforeDestroy(top);
            },
        .native = options_.nativeClasses,
        .players = game_->players(),
        .bodies = bodies_.get(),
        .collision2d = collision2d_.get(),
        .shelf = shelf_.get()};
    for (const JsonMember& asset : child(game_->document(), "assets").members)
        options.assets.emplace(asset.key, asset.value.text);
    for (const Json& scene : game_->scenes())
        options.scenes.push_back({child(scene, "id").text, child(scene, "name").text});

    auto created = scripts::Scripts::create(context_, game_->files(), std::move(options));
    RONDO_TRY(created);
    scripts_ = std::move(*created);
    context_.destroyer = scripts_.get();
    states_.push_back(scripts_.get());
    scenes_->connect(*scripts_);
    return {};
}

behaviors::Options Simulation::behaviorOptions() const {
    return {.document = &game_->document(),
            .gameFile = &game_->entry(),
            .files = &game_->files(),
            .collision2d = collision2d_.get(),
            .bodies = bodies_.get(),
            .limits = behaviorLimits(limitsOf(*game_))};
}

Status Simulation::createBehaviors() {
    auto created = behaviors::Behaviors::create(context_, *scenes_, behaviorOptions());
    RONDO_TRY(created);
    behaviors_ = std::move(*created);
    states_.push_back(behaviors_.get());
    std::erase(states_, screen_.get()); // It is part of their state from now on.
    scenes_->connect(*behaviors_);
    systems_->setAudienceFinder(
        [this](std::vector<drift::Audience>& all) { findAudiences(behaviors_->events(), all); });
    return {};
}

} // namespace rondo::sim
