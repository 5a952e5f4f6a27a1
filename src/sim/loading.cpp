// From a game's files to a world that is ready to start.
#include "collision2d_reader.hpp"
#include "json_access.hpp"
#include "physics_builder.hpp"
#include "scene_builder.hpp"

#include <rondo/drift/systems.hpp>
#include <rondo/sim/simulation.hpp>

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

} // namespace

Simulation::Simulation(Game& game, SimulationOptions options)
    : game_(game), options_(std::move(options)), world_(worldOptions(game, options_.seed)),
      bodies_(std::make_unique<physics::Bodies>(world_, physicsOptions(game, options_.threads))),
      history_(options_.history) {
    states_.push_back(bodies_.get());
}

Simulation::~Simulation() = default;

bool Simulation::load(Diagnostics& diagnostics) {
    RONDO_CHECK(!systems_);
    // Each stage stops the next, whose errors would only be echoes.
    if (!game_.valid() || !compileSystems(diagnostics)) return false;

    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::size_t scene = options_.scene.value_or(game_.entryScene());
    RONDO_CHECK(scene < game_.scenes().size());
    const auto attachments = buildScene(game_, game_.scenes()[scene], world_, diagnostics);
    if (diagnostics.errorCount() > errorsBefore) return false;
    buildPhysics(game_, game_.scenes()[scene], world_, *bodies_, diagnostics);
    collision2d_ = buildCollision2d(game_, game_.scenes()[scene], world_, diagnostics);
    if (collision2d_) states_.push_back(collision2d_.get());
    if (diagnostics.errorCount() > errorsBefore) return false;

    // A prefab may be meant for some scenes only, so a template is demanded of the entry scene alone.
    Diagnostics ignored;
    systems_->bindTemplates(scene == game_.entryScene() ? diagnostics : ignored);
    return diagnostics.errorCount() == errorsBefore && attachScripts(attachments, diagnostics);
}

bool Simulation::compileSystems(Diagnostics& diagnostics) {
    std::vector<const SourceFile*> files;
    bool complete = true;
    for (const Json& path : child(game_.document(), "systems").items) {
        Result<const SourceFile*> file = game_.files().read(path.text);
        if (!file) {
            if (file.error().where.file.empty()) file.error().where = game_.locate(path);
            diagnostics.add(file.error());
            complete = false;
        } else if (std::ranges::contains(files, *file)) {
            diagnostics.warning("game.duplicate-file", "this file is listed already", game_.locate(path));
        } else {
            files.push_back(*file);
        }
    }
    drift::Limits limits;
    readNumber(limitsOf(game_), "systemWork", limits.work);
    if (complete) systems_ = drift::Systems::compile(files, world_, limits, diagnostics);
    if (systems_) states_.push_back(systems_.get());
    return systems_ != nullptr;
}

Status Simulation::createScripts() {
    const Json& limits = limitsOf(game_);
    scripts::Options options{
        .work = numberAt<std::uint64_t>(limits, "scriptWork"),
        .heapBytes = numberAt<std::size_t>(limits, "scriptHeapMiB").transform([](auto size) { return size << 20; }),
        .stackBytes = numberAt<std::size_t>(limits, "scriptStackKiB").transform([](auto size) { return size << 10; }),
        .instantiate = [this](std::string_view prefab) { return systems_->instantiate(prefab); },
        .native = options_.nativeClasses,
        .bodies = bodies_.get()};
    for (const JsonMember& asset : child(game_.document(), "assets").members)
        options.assets.emplace(asset.key, asset.value.text);

    auto created = scripts::Scripts::create(context_, game_.files(), std::move(options));
    RONDO_TRY(created);
    scripts_ = std::move(*created);
    context_.destroyer = scripts_.get();
    states_.push_back(scripts_.get());
    return {};
}

bool Simulation::attachScripts(std::span<const scripts::Attachment> attachments, Diagnostics& diagnostics) {
    if (attachments.empty() && !game_.isLoneModule()) return true;
    Status status = createScripts();
    if (status && game_.isLoneModule()) status = scripts_->attachLoneModule(game_.entry().path());
    for (const scripts::Attachment& attachment : attachments)
        if (status) status = scripts_->attach(attachment);
    if (!status) diagnostics.add(status.error());
    return status.has_value();
}

} // namespace rondo::sim
