// Turns what a script threw, or a promise was rejected with, into an `Error`.
#pragma once

#include <rondo/js/runtime.hpp>

namespace rondo::js {

class Failures {
public:
    Failures(Runtime& runtime, JSContext* context);

    /// Throws an ordinary JavaScript error, from which `takeError` will give back `error`.
    JSValue throwError(const Error& error);
    /// Throws the reason of the oldest rejection that nothing has handled. False if there is none.
    [[nodiscard]] bool throwUnhandledRejection();
    /// Counts as handled every rejection with this reason.
    void forgetRejections(JSValueConst reason);
    [[nodiscard]] Error takeError();

    void save(SnapshotWriter& out) const { out.list(rejections_); }
    void restore(SnapshotReader& in) {
        in.list(rejections_);
        rejected_ = false;
    }

private:
    /// Each member holds a reference.
    struct Rejection {
        JSValue promise, reason, stack;
    };

    void track(JSValueConst promise, JSValueConst reason, bool handled);
    void markHandled(JSValueConst promise, JSValueConst reason);
    void release(const Rejection& rejection);
    void noteThrow(JSValueConst thrown, Value stack);
    [[nodiscard]] Value stackOf(JSValueConst thrown) const;
    [[nodiscard]] Error describe(JSValueConst thrown) const;
    [[nodiscard]] std::optional<Error> unpack(JSValueConst thrown) const;

    Runtime& runtime_;
    JSContext* context_;
    JSValue lastThrow_; ///< The `value` and `stack` of the last throw that may not have been of an error object.
    std::vector<Rejection> rejections_;
    bool rejected_ = false; ///< The pending exception came from a rejection.
};

} // namespace rondo::js
