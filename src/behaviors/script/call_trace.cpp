#include "call_trace.hpp"

#include <rondo/core/field_picker.hpp>
#include <rondo/core/text.hpp>
#include <rondo/js/describer.hpp>

#include <algorithm>

namespace rondo::behaviors::script {

FieldText CallTrace::valueIn(JSValueConst state) const {
    FieldPicker picker(*path_);
    js::Describer(runtime_, picker, js::Describer::MidScript()).describe({}, state);
    return picker.picked();
}

CallTrace::Draft* CallTrace::findDraft(JSValueConst object) {
    if (!JS_IsObject(object)) return nullptr;
    const auto found = std::ranges::find(drafts_, JS_VALUE_GET_PTR(object),
                                         [](const Draft& draft) { return JS_VALUE_GET_PTR(draft.object); });
    return found == drafts_.end() ? nullptr : &*found;
}

Cause CallTrace::originOf(JSValueConst object) const {
    const auto found = JS_IsObject(object) ? origins_.find(JS_VALUE_GET_PTR(object)) : origins_.end();
    return found == origins_.end() ? Cause() : found->second;
}

void CallTrace::lend(JSValueConst state) {
    lent_ = state;
    if (path_ && JS_IsObject(state)) drafts_.push_back({JS_DupValue(runtime_.context(), state), valueIn(state)});
}

void CallTrace::mark(JSValueConst value) {
    for (Draft& draft : drafts_) {
        FieldText now = valueIn(draft.object);
        if (now != draft.value) draft.changes.push_back({draft.value = std::move(now), js::findRunningCode(runtime_)});
    }
    if (!JS_IsObject(value)) return;
    if (path_ && !findDraft(value)) follow(value);

    const auto has = [&](const char* key) { return !JS_IsUndefined(js::peekProperty(runtime_, value, key).get()); };
    const bool isResult = path_ && has("state");
    if (origins_.contains(JS_VALUE_GET_PTR(value)) || (!isResult && !has("kind"))) return;
    // The reference stops another object from taking the address.
    origins_[JS_VALUE_GET_PTR(JS_DupValue(runtime_.context(), value))] =
        js::findRunningCode(runtime_, isResult ? format("state.{}", *path_) : "");
}

void CallTrace::follow(JSValueConst object) {
    if (drafts_.size() >= kMostDrafts) {
        JS_FreeValue(runtime_.context(), drafts_[kMostDrafts / 2].object);
        drafts_.erase(drafts_.begin() + kMostDrafts / 2);
    }
    Draft& draft = drafts_.emplace_back(JS_DupValue(runtime_.context(), object), valueIn(object));
    if (draft.value) draft.changes.push_back({draft.value, js::findRunningCode(runtime_, *path_)});
}

void CallTrace::adopt(Draft& draft) {
    // What a new object held before it caught up with the old state was never the state's.
    const FieldText& before = changes_.empty() ? Tracer::active()->value() : changes_.back().value;
    const bool isLent = JS_IsObject(lent_) && JS_VALUE_GET_PTR(lent_) == JS_VALUE_GET_PTR(draft.object);
    auto first = isLent ? draft.changes.end() : std::ranges::find(draft.changes, before, &Change::value);
    if (first == draft.changes.end()) first = draft.changes.begin();
    changes_.insert(changes_.end(), first, draft.changes.end());
    draft.changes.clear();
}

void CallTrace::takeState(JSValueConst state) {
    for (const JSValueConst object : {lent_, state})
        if (Draft* draft = findDraft(object)) adopt(*draft);
}

void CallTrace::takeResult(JSValueConst result, std::size_t commands) {
    const js::Value list = js::peekProperty(runtime_, result, "commands");
    commands_.resize(commands);
    for (std::size_t index = 0;; index++) {
        const js::Value command = js::peekProperty(runtime_, list.get(), std::to_string(index));
        if (!JS_IsObject(command.get())) break;
        commands_.push_back(originOf(command.get()));
    }

    const js::Value state = js::peekProperty(runtime_, result, "state");
    if (!path_ || JS_IsUndefined(state.get())) return;
    takeState(state.get());
    changes_.push_back({valueIn(state.get()), originOf(result)});
}

std::vector<Cause> CallTrace::finish(const Cause& script, std::size_t commands) {
    const auto complete = [&](Cause& cause) {
        if (cause.where.file.empty()) cause = script;
        cause.file = script.file;
        cause.rule = script.rule;
        cause.entity = script.entity;
    };
    for (Change& change : changes_) {
        complete(change.cause);
        Tracer::active()->record(std::move(change.value), std::move(change.cause));
    }
    commands_.resize(commands);
    std::ranges::for_each(commands_, complete);
    return std::move(commands_);
}

} // namespace rondo::behaviors::script
