// The one JavaScript runtime in which all behavior scripts run, each call from an untouched copy of its heap.
//
// A source is evaluated once, when it loads, and the heap is saved. Putting that back before a call is the same as
// evaluating it anew in a clean realm, since nothing that it can see ever differs, but for random numbers. So a source
// that draws one while it is evaluated is saved before that, and evaluated for each call.
#pragma once

#include "converter.hpp"
#include "image.hpp"
#include "program.hpp"
#include "shape.hpp"

#include <rondo/behaviors/limits.hpp>
#include <rondo/world/random.hpp>

#include <map>

namespace rondo::behaviors::script {

class Call;
class Records;

/// A source that has loaded.
struct Code {
    Origin origin; ///< Of the program that is using it, for the places of errors.
    Image image;
    JSValue value = JS_UNDEFINED; ///< In that image: the script, or if it `redraws`, the code that yields it.
    bool redraws = false;
    Shape shape;
    ScriptCost cost;
};

/// A function or a lifecycle object, in the heap as it now is.
struct Script {
    JSValue value = JS_UNDEFINED;
    Shape shape;
};

class Realm final : public js::Host {
public:
    Realm(const Context& game, Records& records);

    /// The call that a binding is part of.
    [[nodiscard]] static Call& callOf(JSContext* context) { return *js::Runtime::of(context).host<Realm>().call_; }

    /// Its errors are placed at `origin`. Evaluating it draws from a copy of `random`.
    [[nodiscard]] Result<Code*> load(std::string_view text, const Origin& origin, Random random);
    [[nodiscard]] std::vector<ScriptCost> costs() const;

    /// Clears away all that has run, and readies a program's script. No `js::Value` or scope may be alive.
    [[nodiscard]] Result<Script> enter(const Program& program, Call& call, Random& random, std::uint64_t work);

    [[nodiscard]] js::Runtime& runtime() { return runtime_; }
    [[nodiscard]] Converter& converter() { return converter_; }
    [[nodiscard]] JSAtom atom(Hook hook) const { return shapes_.atom(hook); }
    /// Each image has its own, which has not been read yet.
    [[nodiscard]] JSValueConst input() const { return input_; }
    /// Likewise, for `Converter::toJs` to make `input.entity` in.
    [[nodiscard]] JSValueConst blankRecord() const { return blankRecord_; }

    /// Rewords the runtime's limit of memory, whose key in the game file differs here.
    void explainHeapLimit(Error& error) const;

private:
    double random() override;
    double milliseconds() override { return 0; }
    void log(js::LogLevel /*level*/, std::string_view /*text*/) override {}
    void marked(JSValueConst value) override;

    [[nodiscard]] Status prepare(Code& code, std::string_view text);
    [[nodiscard]] Result<Script> evaluate(JSValue compiled);
    void takeImage(Code& code);

    const Limits& limits_;
    js::Runtime runtime_;
    Converter converter_;
    ShapeReader shapes_;
    JSValue input_, blankRecord_, world_, timers_;
    BaseImage base_;
    std::map<std::string, Code, std::less<>> codes_; ///< By text.

    Call* call_ = nullptr;
    Random* random_ = nullptr;
    bool drew_ = false;
};

} // namespace rondo::behaviors::script
