// The call of a lifecycle object: its hooks in order, and its timers.
#include "call.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::behaviors::script {
namespace {

constexpr std::size_t kMostTimers = 32, kLongestTimerName = 1024;
constexpr int kLongestDelay = 1'000'000;

std::optional<Hook> hookFor(const GameEvent& contact) {
    if (!contact.sensor) return Hook::Contact;
    if (contact.phase == GameEvent::Phase::Stay) return std::nullopt;
    return contact.phase == GameEvent::Phase::Enter ? Hook::TriggerEnter : Hook::TriggerExit;
}

} // namespace

void Call::planSteps() {
    std::vector<Step>& steps = stage_.steps;
    steps.clear();
    const auto plan = [&](Hook hook) {
        if (script_.shape.has(hook)) steps.push_back({hook});
    };
    if (!entity_) return plan(Hook::Destroy);

    if (!instance_.marks.called) plan(Hook::Start);
    if (stage_.tick.sceneEntered) plan(Hook::SceneEnter);
    planContacts();
    if (script_.shape.has(Hook::Event)) {
        for (const GameEvent* event : game_.inbox.triggersFor(entity_)) steps.push_back({Hook::Event, event});
    }
    if (standsStill()) return;
    planTimers();
    plan(Hook::Update);
    plan(Hook::FixedUpdate);
}

void Call::planContacts() {
    const Shape shape = script_.shape;
    if (!shape.has(Hook::Contact) && !shape.has(Hook::TriggerEnter) && !shape.has(Hook::TriggerExit)) return;
    for (const GameEvent* event : game_.inbox.contactsOf(entity_)) {
        const std::optional<Hook> hook = hookFor(*event);
        if (hook && shape.has(*hook)) stage_.steps.push_back({hook, event});
    }
}

/// Those that are due are spent or set again now, so that a hook that sets one afresh has the last word.
void Call::planTimers() {
    const std::uint64_t now = this->now();
    for (std::size_t index = 0; index < instance_.timers.size(); index++) {
        const Timer& timer = instance_.timers[index];
        if (timer.at > now) continue;
        stage_.steps.push_back({.timer = &timer});
        stage_.nextTimers[index].at = now + timer.every;
    }
    std::erase_if(stage_.nextTimers, [now](const Timer& timer) { return timer.at == now; });
}

Status Call::runSteps() {
    const js::Runtime::Scope scope(runtime_);
    for (const Step& step : stage_.steps) {
        RONDO_TRY(passStateOn());
        RONDO_TRY(runStep(step));
    }
    return JS_IsObject(lentState_) ? takeLentState() : Status();
}

/// A hook reads the state that was last returned, with any edits to its members. Assigning `input.state` counts for
/// nothing.
Status Call::passStateOn() {
    if (!stateMade_) return {};
    const JSValue state = JS_IsUndefined(lentState_) ? lendState() : JS_DupValue(context_, lentState_);
    const JSAtom key = realm_.converter().atom(Key::State);
    if (JS_IsException(state) || JS_DefinePropertyValue(context_, realm_.input(), key, state, JS_PROP_C_W_E) < 0)
        return thrown();
    return {};
}

Status Call::runStep(const Step& step) {
    const std::string_view name = step.hook ? kHookNames[std::to_underlying(*step.hook)] : step.timer->name;
    const js::Value method(context_, step.hook ? JS_GetProperty(context_, script_.value, realm_.atom(*step.hook))
                                               : JS_GetPropertyStr(context_, script_.value, step.timer->name.c_str()));
    if (method.isException()) return thrown();
    if (!JS_IsFunction(context_, method.get())) {
        return fail("behavior.bad-script",
                    format("{} is due, but is {} and not a method", quote(name), kindName(context_, method.get())), {},
                    "each call starts from the object as its source made it");
    }

    const js::Value argument(context_, makeArgument(step));
    if (argument.isException()) return thrown();
    const JSValue arguments[] = {realm_.input(), argument.get()};
    js::Value result;
    if (runtime_.call(method.get(), script_.value, {arguments, JS_IsUndefined(argument.get()) ? 1U : 2U}, &result) !=
        js::Outcome::Ok)
        return thrown();
    return JS_IsUndefined(result.get()) ? Status() : takeResult(result.get(), name);
}

JSValue Call::makeArgument(const Step& step) {
    if (!step.event) return JS_UNDEFINED;
    const Scratch scratch(stage_.scratch);
    if (step.hook == Hook::Event) {
        PackingVisitor visitor(scratch.buffer());
        visitor.beginObject({});
        game_.previous.describe(*step.event, visitor);
        visitor.end();
    } else {
        const GameEvent& contact = *step.event;
        Packer packer(scratch.buffer());
        packer.tag(Tag::Object).key(Key::OtherId);
        packer.text(game_.previous[contact.entity == entity_ ? contact.otherId : contact.entityId]);
        packer.key(Key::Phase).text(kPhaseNames[std::to_underlying(contact.phase)]);
        packer.key(Key::Sensor).boolean(contact.sensor).end();
    }
    return handOver(scratch.bytes());
}

JSValue Call::setTimer(JSValueConst ticks, JSValueConst name, bool repeats) {
    const char* self = repeats ? "every" : "after";
    double delay = 0;
    if (JS_IsNumber(ticks)) JS_ToFloat64(context_, &delay, ticks);
    if (!(delay >= 1 && delay <= kLongestDelay) || delay != std::floor(delay))
        return JS_ThrowRangeError(context_, "%s(ticks, name): ticks must be a whole number from 1 to %d", self,
                                  kLongestDelay);
    if (!JS_IsString(name))
        return JS_ThrowTypeError(context_, "%s(ticks, name): name must be a string that names a method", self);

    const js::Text text(context_, name);
    if (!text) return JS_EXCEPTION;
    const std::string_view wanted = text.view();
    const js::Value method(context_, JS_GetPropertyStr(context_, script_.value, wanted.data()));
    if (method.isException()) return JS_EXCEPTION;
    if (!JS_IsFunction(context_, method.get()) || std::ranges::contains(kHookNames, wanted) || wanted.contains('\0') ||
        wanted.size() > kLongestTimerName) {
        return JS_ThrowTypeError(context_,
                                 "%s(ticks, name): name must be a method of this script that is not a hook, but is %s",
                                 self, quote(wanted).c_str());
    }

    std::vector<Timer>& timers = stage_.nextTimers;
    auto timer = std::ranges::find(timers, wanted, &Timer::name);
    if (timer == timers.end()) {
        if (timers.size() == kMostTimers) {
            return runtime_.stop({.code = "behavior.timer-limit",
                                  .message = format("a script can have {} timers at once, and {} is one more",
                                                    kMostTimers, quote(wanted))});
        }
        timer = timers.insert(timer, {std::string(wanted)});
    }
    timer->at = now() + static_cast<std::uint64_t>(delay);
    timer->every = repeats ? static_cast<std::uint32_t>(delay) : 0;
    return JS_UNDEFINED;
}

JSValue Call::cancelTimer(JSValueConst name) {
    if (!JS_IsString(name)) return JS_ThrowTypeError(context_, "cancel(name): name must be a string");
    const js::Text text(context_, name);
    if (!text) return JS_EXCEPTION;
    std::erase_if(stage_.nextTimers, [&](const Timer& timer) { return timer.name == text.view(); });
    return JS_UNDEFINED;
}

} // namespace rondo::behaviors::script
