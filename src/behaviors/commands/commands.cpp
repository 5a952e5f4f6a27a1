// The kinds of command, and their way through a tick.
#include "command.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <algorithm>

namespace rondo::behaviors {
namespace {

using Reader = void (*)(Command&);

struct CommandKind {
    std::string_view name;
    Reader in2d, in3d; ///< Null in a dimension that lacks it.
    bool inOnDestroy = false;
};

/// The commonest come first, since the search is linear.
constexpr std::array kKinds = std::to_array<CommandKind>({
    {"setVelocity", read::setVelocity2d, read::setVelocity3d},
    {"setVisual", read::setVisual2d, read::setVisual3d},
    {"setPosition", read::setPosition, nullptr},
    {"setProp", read::setProp, read::setProp},
    {"emit", read::emit, read::emit, true},
    {"playAnimation", read::playAnimation, read::playAnimation},
    {"setKinematicPose", nullptr, read::setKinematicPose},
    {"characterIntent", nullptr, read::characterIntent},
    {"addForce", nullptr, read::addForce},
    {"addTorque", nullptr, read::addTorque},
    {"addForceAtPoint", nullptr, read::addForceAtPoint},
    {"impulse", nullptr, read::impulse},
    {"setAnimParam", nullptr, read::setAnimParam},
    {"teleport", nullptr, read::teleport},
    {"spawn", read::spawn2d, read::spawn3d, true},
    {"despawn", read::despawn, read::despawn, true},
    {"damage", read::damage, read::damage},
    {"heal", read::heal, read::heal},
    {"removeProp", read::removeProp, read::removeProp},
    {"emitParticles", read::emitParticles, read::emitParticles},
    {"burst", read::burst, read::burst, true},
    {"setSprite", read::setSprite, read::setSprite},
    {"setLight", read::setLight, nullptr},
    {"stopParticles", read::stopParticles, read::stopParticles},
    {"shakeCamera", read::shakeCamera, read::shakeCamera, true},
    {"setCamera", read::setCamera, nullptr},
    {"hud", read::hud, read::hud, true},
    {"ui", read::ui, read::ui, true},
    {"rayQuery", nullptr, read::rayQuery},
    {"shapeQuery", nullptr, read::shapeQuery},
    {"sceneTransition", read::sceneTransition, read::sceneTransition, true},
    {"drawLine", read::drawLine, read::drawLine},
    {"log", read::log, read::log, true},
    {"save", read::save, read::save, true},
    {"load", read::load, read::load, true},
    {"playSound", read::playSound, read::playSound, true},
    {"playMusic", read::playMusic, read::playMusic, true},
    {"stopMusic", read::stopMusic, read::stopMusic, true},
    {"soundSlot", read::soundSlot, read::soundSlot},
    {"setBusVolume", read::setBusVolume, read::setBusVolume, true},
    {"setPlayer", read::setPlayer, read::setPlayer},
    {"rumble", read::rumble, read::rumble},
    {"capturePointer", read::capturePointer, read::capturePointer},
    {"rebind", read::rebind, read::rebind},
    {"resetControls", read::resetControls, read::resetControls},
    {"labelControls", read::labelControls, read::labelControls},
    {"pause", read::pause, read::pause, true},
    {"restart", read::restart, read::restart, true},
    {"quit", read::quit, read::quit, true},
});
constexpr std::uint32_t kNoKind = kKinds.size();

constexpr std::string_view kNoAnswers = "[]";

std::uint32_t kindOf(const Json& command) {
    if (command.members.empty()) return kNoKind;
    const JsonMember& first = command.members.front();
    const Json* name = first.key == "kind" ? &first.value : command.find("kind");
    if (!name || name->kind != Json::Kind::String) return kNoKind;
    return std::ranges::find(kKinds, std::string_view(name->text), &CommandKind::name) - kKinds.begin();
}

/// Why a command has no reader.
[[gnu::cold]] Error unreadable(const Json& command, std::uint32_t kind, bool is2d) {
    constexpr const char* kCode = "behavior.bad-command";
    std::vector<std::string_view> names;
    for (const CommandKind& known : kKinds)
        if (is2d ? known.in2d : known.in3d) names.push_back(known.name);
    if (kind != kNoKind && !std::ranges::contains(names, kKinds[kind].name))
        return {kCode, format("this is a command of {} games", is2d ? "3D" : "2D")};
    if (kind != kNoKind) {
        std::string allowed;
        for (const CommandKind& known : kKinds)
            if (known.inOnDestroy) (allowed += allowed.empty() ? "it can give " : ", ") += known.name;
        return {kCode, "onDestroy cannot give this command", {}, allowed};
    }
    if (command.kind != Json::Kind::Object)
        return {kCode, format("a command must be an object, not {}", command.kindName())};
    const Json* name = command.find("kind");
    if (!name) return {kCode, "'kind' is missing: it must be the name of a command"};
    const bool isText = name->kind == Json::Kind::String;
    return {kCode,
            format("'kind' must be the name of a command, not {}",
                   isText ? quote(name->text) : std::string(name->kindName())),
            {},
            suggestWord(isText ? name->text : "", names)};
}

} // namespace

void Command::refuseMissing(std::string_view key, std::string_view what, std::string_view given,
                            std::span<const std::string_view> known) {
    refuse({.code = "behavior.missing-reference",
            .message = format("{} must be {}, not {}", quote(key), what, quote(given)),
            .hint = suggestWord(given, known)});
}

void Command::refuseEntity(std::string_view needs, std::string hint) {
    refuse({.code = "behavior.wrong-entity", .message = format("the entity must {}", needs), .hint = std::move(hint)});
}

void Command::refuseAsLimit(std::string message) {
    refuse({.code = "behavior.command-limit", .message = std::move(message), .severity = Severity::Limit});
}

void Command::checkPlace(std::string_view key, Vec3 point) {
    if (!fault()) passes(context.bodies->checkPlace(key, point));
}

Vec3 Command::place(std::string_view key) {
    const Vec3 point = vector(key);
    checkPlace(key, point);
    return point;
}

struct Commands::Parts : Stage {
    Parts(Context& shared, Presentation& shown) : Stage{shared, shown} { answers = kNoAnswers; }

    /// How much had been accepted when a call began.
    struct Mark {
        std::size_t steps = 0, queries = 0, storageUses = 0;
        Entity propsOwner;
    };

    Mark beginCall() {
        propsBeforeCall = propsCount;
        return {steps.size(), queries.size(), storageUses, propsOwner};
    }

    void undoCall(const Mark& mark) {
        steps.resize(mark.steps);
        if (causes.size() > mark.steps) causes.resize(mark.steps);
        queries.resize(mark.queries);
        queryIds.resize(mark.queries);
        storageUses = mark.storageUses;
        propsCount = propsBeforeCall;
        propsOwner = mark.propsOwner;
    }

    [[gnu::cold]] [[nodiscard]] std::unexpected<Error> blame(Error error, const Origin& origin) const {
        const std::string kind = origin.kind == kNoKind ? "" : format(" ({})", kKinds[origin.kind].name);
        error.message.insert(0, format("commands[{}]{}: ", origin.index, kind));
        if (origin.where) error.where = *origin.where;
        error.entity = context.world.alive(origin.entity) ? context.world.label(origin.entity) : std::string(origin.id);
        error.tick = context.world.tick();
        return std::unexpected(std::move(error));
    }

    Status run(const Step& step) {
        Status status = step.run(step.closure, *this, step.origin.entity);
        if (!status) [[unlikely]]
            return blame(std::move(status.error()), step.origin);
        return {};
    }

    bool applied = false;
    std::vector<Cause> causes; ///< Of the steps, in a traced tick.
};

Commands::Commands(Context& context, Presentation& presentation)
    : parts_(std::make_unique<Parts>(context, presentation)) {}
Commands::~Commands() = default;

void Commands::beginTick() {
    Parts& parts = *parts_;
    parts.presentation.beginTick();
    parts.scratch.clear();
    parts.logLines = parts.propsBeforeCall = 0;
    parts.undoCall({});
    parts.applied = false;
}

Status Commands::accept(const Caller& caller, std::span<const Json> commands) {
    Parts& parts = *parts_;
    const bool is2d = parts.context.is2d();
    Origin origin{caller.entity, caller.where, caller.destroying ? parts.scratch.keepText(caller.id) : ""};
    const Parts::Mark before = parts.beginCall();
    Fault fault;
    for (const Json& json : commands) {
        origin.kind = kindOf(json);
        const CommandKind* kind = origin.kind == kNoKind ? nullptr : &kKinds[origin.kind];
        const Reader reader = !kind ? nullptr : is2d ? kind->in2d : kind->in3d;
        if (reader && (kind->inOnDestroy || !caller.destroying)) {
            Command command(json, fault, parts, origin);
            reader(command);
        } else {
            fault = std::make_unique<Error>(unreadable(json, origin.kind, is2d));
        }
        if (fault) [[unlikely]] {
            parts.undoCall(before);
            keepLogs(commands.subspan(origin.index + 1));
            return parts.blame(std::move(*fault), origin);
        }
        if (!caller.causes.empty()) parts.causes.resize(parts.steps.size(), caller.causes[origin.index]);
        origin.index++;
    }
    return {};
}

void Commands::keepLogs(std::span<const Json> commands) {
    const Origin nobody;
    for (const Json& json : commands) {
        const std::uint32_t kind = kindOf(json);
        if (kind == kNoKind || kKinds[kind].in2d != read::log) continue;
        Fault ignored;
        Command command(json, ignored, *parts_, nobody);
        read::log(command);
    }
}

Status Commands::apply() {
    for (const Step& step : parts_->steps) {
        RONDO_TRY(parts_->run(step));
        parts_->context.trace([&] { return parts_->causes[&step - parts_->steps.data()]; });
    }
    parts_->steps.clear();
    parts_->applied = true;
    return {};
}

Status Commands::answerQueries() {
    Parts& parts = *parts_;
    // A tick that was cut short, in a game that keeps going, has asked nothing.
    if (!std::exchange(parts.applied, false)) parts.queries.clear();
    parts.answers = "[";
    for (const Step& query : parts.queries) {
        if (&query != parts.queries.data()) parts.answers += ',';
        if (Status answered = parts.run(query); !answered) {
            clearQueries();
            return answered;
        }
    }
    parts.answers += ']';
    return {};
}

std::string_view Commands::queryResults() const {
    return parts_->answers;
}

void Commands::setQueryResults(std::string json) {
    parts_->answers = std::move(json);
}

void Commands::clearQueries() {
    parts_->answers = kNoAnswers;
}

void Commands::save(SnapshotWriter& out) const {
    out.list(parts_->answers);
}

void Commands::restore(SnapshotReader& in) {
    in.list(parts_->answers);
    beginTick();
}

void Commands::hash(Hasher& hasher) const {
    hasher.text(parts_->answers);
}

void Commands::describe(Visitor& visitor) const {
    if (!parts_->context.is2d()) parseJson(parts_->answers).value().describe(visitor, "queryResults");
}

} // namespace rondo::behaviors
