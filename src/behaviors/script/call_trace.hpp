// In a traced tick, finds the lines behind what a call returns: each command, and each step of its state.
//
// A script may change the state that it was lent, or build another and return that, and which it is comes out only at
// the end. So every object that the call makes is followed as if it were the state, and the one that was wins.
#pragma once

#include <rondo/js/tracing.hpp>

#include <unordered_map>

namespace rondo::behaviors::script {

class CallTrace {
public:
    /// `path` is that of the watched value, if it is in this call's state.
    CallTrace(js::Runtime& runtime, std::optional<std::string_view> path) : runtime_(runtime), path_(path) {}

    /// The script has been given this as `input.state`.
    void lend(JSValueConst state);
    /// The script has assigned, called or made something, with this value.
    void mark(JSValueConst value);
    /// A function or a hook has returned this, and `commands` of the call's commands came before.
    void takeResult(JSValueConst result, std::size_t commands);
    /// The call has ended with this state.
    void takeState(JSValueConst state);

    /// After a call that went well: tells the tracer how the state came about, and gives the causes of `commands`
    /// commands. `script` is the cause of what has no line of its own, and gives the rest their rule and entity.
    [[nodiscard]] std::vector<Cause> finish(const Cause& script, std::size_t commands);

private:
    /// More objects than this are not followed at once: the oldest of the later half makes room.
    static constexpr std::size_t kMostDrafts = 64;

    struct Change {
        FieldText value;
        Cause cause;
    };
    /// An object that may turn out to be the state.
    struct Draft {
        JSValue object; ///< Its reference goes with the heap.
        FieldText value;
        std::vector<Change> changes;
    };

    [[nodiscard]] FieldText valueIn(JSValueConst state) const;
    [[nodiscard]] Draft* findDraft(JSValueConst object);
    [[nodiscard]] Cause originOf(JSValueConst object) const;
    void follow(JSValueConst object);
    void adopt(Draft& draft);

    js::Runtime& runtime_;
    std::optional<std::string_view> path_;
    JSValue lent_ = JS_UNDEFINED;
    std::vector<Draft> drafts_;
    std::unordered_map<const void*, Cause> origins_; ///< Of the objects that look like a command or a result.
    std::vector<Change> changes_;
    std::vector<Cause> commands_;
};

} // namespace rondo::behaviors::script
