#include "bodies2d.hpp"
#include "bridge.hpp"
#include "director.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cstring>

namespace rondo::scripts {
namespace {

using Phase = Director::Phase;

/// A timer is due at a fraction of a tick, and rounding must not make it late.
constexpr double kTimerSlack = 1e-6;

/// Gives the number of the attachment's C++ class, or 0 if it failed. `value` gets an object with its attributes.
std::uint32_t makeNative(Director& director, const Attachment& attachment, std::vector<std::byte>& value) {
    NativeStore& natives = director.natives();
    const std::uint32_t type = natives.findByName(attachment.name);
    if (type == 0) {
        director.fail({.code = "scripts.unknown-class",
                       .message = format("there is no C++ script class {}", quote(attachment.name)),
                       .where = attachment.nameWhere,
                       .hint = natives.names().empty() ? "for a class in JavaScript, give its \"file\""
                                                       : suggestWord(attachment.name, natives.names())});
        return 0;
    }
    value = natives[type].initial;
    if (!attachment.attributes) return type;
    Status assigned = assignFields(
        natives[type], value.data(), *attachment.attributes, [&](std::string_view id) { return director.findById(id); },
        attachment.gameFile);
    if (!assigned) director.fail(std::move(assigned.error()));
    return assigned ? type : 0;
}

bool attachNative(Director& director, const Attachment& attachment) {
    std::vector<std::byte> value;
    const std::uint32_t type = makeNative(director, attachment, value);
    if (type == 0) return false;
    const InstanceId script = director.addNative(attachment.entity, type, value.data(), attachment.enabled);
    if (script != InstanceId::None) return !director.bridge() || director.bridge()->publish(script);
    return director.fail({.code = "scripts.duplicate",
                          .message = format("the entity already has a script {}", quote(attachment.name)),
                          .where = attachment.nameWhere});
}

bool changeNative(Director& director, const Attachment& now, const Json* before) {
    std::vector<std::byte> value;
    const std::uint32_t type = makeNative(director, now, value);
    if (type == 0) return false;
    const RosterId roster = director.lifecycle().rosterOf(now.entity);
    if (roster == RosterId::None) return true;
    const InstanceId script = director.lifecycle().find(roster, director.world().texts().find(now.name));
    if (script == InstanceId::None || director.lifecycle()[script].nativeClass != type) return true;

    const auto given = [](const Json* attributes, std::string_view name) {
        const Json* found = attributes ? attributes->find(name) : nullptr;
        return found ? found->dump() : std::string();
    };
    for (const NativeField& field : director.natives()[type].fields)
        if (given(now.attributes, field.name) != given(before, field.name))
            std::memcpy(director.nativeObject(script) + field.offset, value.data() + field.offset,
                        field.count * sizeOf(field.type));
    return true;
}

/// Runs `body`, and names the attachment in its error.
Status workOn(const Attachment& attachment, Phase phase, Director& director, const auto& body) {
    if (!attachment.file.empty()) RONDO_TRY(director.startJavaScript());
    Status status = director.enter(phase, body);
    if (!status && status.error().entity.empty()) {
        if (!attachment.name.empty()) status.error().rule = format("script {}", quote(attachment.name));
        if (attachment.entity) status.error().entity = director.world().label(attachment.entity);
    }
    return status;
}

Status attachIn(Phase phase, Director& director, const Attachment& attachment) {
    return workOn(attachment, phase, director, [&] {
        return attachment.file.empty() ? attachNative(director, attachment) : director.bridge()->attach(attachment);
    });
}

bool fireOnApp(Director& director, std::string_view event, JSValueConst argument = JS_UNDEFINED) {
    Bridge* bridge = director.bridge();
    return !bridge || bridge->fire((*bridge)[Entry::App], event, argument);
}

bool runPass(Director& director, Method method) {
    std::optional<js::Runtime::Scope> scope;
    if (Bridge* bridge = director.bridge()) scope.emplace(bridge->runtime());
    return director.lifecycle().runPass(method);
}

bool isIdle(Director& director) {
    return !director.bridge() && director.lifecycle().idle();
}

} // namespace

Scripts::Scripts(std::unique_ptr<Director> director) : director_(std::move(director)) {}

Scripts::~Scripts() = default;

Result<std::unique_ptr<Scripts>> Scripts::create(TickContext& context, SourceFiles& files, Options options) {
    const auto classes = options.native.all();
    for (const NativeClass& type : classes)
        if (std::ranges::count(classes, type.name, &NativeClass::name) > 1)
            return fail("scripts.duplicate", format("two C++ script classes are called {}", quote(type.name)));
    return std::unique_ptr<Scripts>(new Scripts(std::make_unique<Director>(context, files, std::move(options))));
}

Status Scripts::attach(const Attachment& attachment) {
    RONDO_CHECK(director_->world().alive(attachment.entity));
    director_->lifecycle().startLater();
    return attachIn(Phase::Loading, *director_, attachment);
}

Status Scripts::beginScene(std::span<const Attachment> attachments) {
    Director& director = *director_;
    const World& world = director.world();
    RONDO_TRY(director.enter(Phase::Playing, [&] {
        Bridge* bridge = director.bridge();
        return !bridge || (bridge->relistChildren(World::root()) && bridge->invoke(Entry::SceneBuilt, {}));
    }));
    director.lifecycle().startLater();
    // A constructor may destroy an entity that has yet to have its turn.
    for (const Attachment& attachment : attachments)
        if (world.alive(attachment.entity)) RONDO_TRY(attachIn(Phase::Playing, director, attachment));
    return director.enter(Phase::Playing, [&] {
        return runPass(director, Method::Initialize) && runPass(director, Method::PostInitialize) &&
               (!director.bridge() || director.bridge()->invoke(Entry::SceneStarted, {}));
    });
}

Status Scripts::attachToNewcomer(const Attachment& attachment, const EntityFinder& find) {
    if (!director_->world().alive(attachment.entity)) return {};
    const Scoped<const EntityFinder*> finding(director_->finder(), &find);
    return attachIn(Phase::Playing, *director_, attachment);
}

Status Scripts::insert(Entity entity) {
    return director_->enter(Phase::Playing, [&] { return director_->lifecycle().addChild(World::root(), entity); });
}

Status Scripts::retire(Entity entity) {
    return director_->enter(Phase::Playing, [&] { return director_->lifecycle().retire(entity); });
}

Status Scripts::attachLoneModule(std::string_view path) {
    RONDO_TRY(director_->startJavaScript());
    return director_->enter(Phase::Loading, [&] { return director_->bridge()->attachLoneModule(path); });
}

Status Scripts::start() {
    Director& director = *director_;
    return director.enter(Phase::Loading, [&] {
        return runPass(director, Method::Initialize) && fireOnApp(director, "initialize") &&
               runPass(director, Method::PostInitialize) && fireOnApp(director, "postinitialize") &&
               (!director.bridge() || director.bridge()->startMain());
    });
}

Status Scripts::update() {
    Director& director = *director_;
    if (isIdle(director)) return {};
    return director.enter(Phase::Playing, [&] {
        if (!director.lifecycle().finishInterrupted()) return false;
        Bridge* bridge = director.bridge();
        const double now = static_cast<double>(director.now()) + kTimerSlack;
        const bool paused = director.world().paused();
        if (bridge && paused && !bridge->holdTimers()) return false;
        return (!bridge || (bridge->deliverEvents() && bridge->runWaits(now))) && runPass(director, Method::Update) &&
               (!bridge || paused || bridge->contacts().beforeStep());
    });
}

Status Scripts::deliverContacts() {
    Bridge* bridge = director_->bridge();
    const bool flat = director_->options().collision2d != nullptr;
    if (!bridge || (!flat && !bridge->contacts().wanted())) return {};
    return director_->enter(Phase::Playing, [&] {
        return (!flat || deliverContacts2d(*bridge)) && (!bridge->contacts().wanted() || bridge->contacts().deliver());
    });
}

Status Scripts::postUpdate() {
    Director& director = *director_;
    if (isIdle(director)) return {};
    return director.enter(Phase::Playing, [&] {
        const World& world = director.world();
        return runPass(director, Method::PostUpdate) &&
               (world.pause() == Pause::On ||
                fireOnApp(director, "update", JS_NewFloat64(nullptr, world.paused() ? 0 : world.dt())));
    });
}

Status Scripts::destroy(Entity entity) {
    return director_->enter(Phase::Playing, [&] { return director_->lifecycle().destroy(entity); });
}

Status Scripts::setEnabled(Entity entity, bool enabled) {
    return director_->enter(Phase::Playing, [&] { return director_->lifecycle().setEnabled(entity, enabled); });
}

Status Scripts::reload(SourceFiles& files, bool componentsChanged) {
    useFiles(files);
    Bridge* bridge = director_->bridge();
    return bridge ? director_->enter(Phase::Loading, [&] { return bridge->reload(componentsChanged); }) : Status();
}

void Scripts::useFiles(SourceFiles& files) {
    director_->useFiles(files);
}

Status Scripts::changeAttributes(const Attachment& now, const Json* before, const EntityFinder& find) {
    Director& director = *director_;
    if (!director.world().alive(now.entity)) return {};
    const Scoped<const EntityFinder*> finding(director.finder(), &find);
    return workOn(now, Phase::Loading, director, [&] {
        return now.file.empty() ? changeNative(director, now, before)
                                : director.bridge()->changeAttributes(now, before);
    });
}

Status Scripts::check(const Attachment& attachment) {
    Director& director = *director_;
    const EntityFinder anyEntity = [](std::string_view) { return World::root(); };
    const Scoped<const EntityFinder*> finding(director.finder(), &anyEntity);
    return workOn(attachment, Phase::Playing, director, [&] {
        std::vector<std::byte> value;
        return attachment.file.empty() ? makeNative(director, attachment, value) != 0
                                       : director.bridge()->check(attachment);
    });
}

void Scripts::save(SnapshotWriter& out) const {
    director_->save(out);
}

void Scripts::restore(SnapshotReader& in) {
    director_->restore(in);
}

void Scripts::hash(Hasher& hasher) const {
    HashingVisitor visitor(hasher);
    describe(visitor);
}

void Scripts::describe(Visitor& visitor) const {
    director_->describe(visitor);
}

} // namespace rondo::scripts
