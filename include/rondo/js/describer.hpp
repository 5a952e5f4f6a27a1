// Describes JavaScript values to a `Visitor`, for fingerprints and the inspector.
//
//     js::Describer describer(runtime, visitor);
//     for (const Instance& instance : instances) describer.describe(instance.name, instance.object);
//
// It runs no script, and when it is destroyed the runtime's heap is byte for byte as it was. That costs one copy of
// the heap, so describe many values with one describer.
//
//     null, boolean, number, string   themselves
//     undefined                       null
//     array, typed array              a list; an array with holes or named properties is an object
//     object                          its own data properties in order, `#private` fields among them
//     Map, Set                        {"$map": [[key, value], ...]}, {"$set": [...]}
//     Date, BigInt, ArrayBuffer       {"$date": milliseconds}, {"$bigint": "digits"}, {"$bytes": [...]}
//     RegExp                          {"$regexp": "/a+/g"}
//     function, symbol, proxy         "[function name]", "Symbol(name)", "[proxy]"
//     an object met before            {"$ref": n}, for the nth object entered, from 0
//     past `kMaxDepth`                "[too deep]"
#pragma once

#include <rondo/js/runtime.hpp>

namespace rondo {
class FieldPicker;
}

namespace rondo::js {

/// Lets the host stand in for objects of its own, such as entities.
class HostObjects {
public:
    /// Describes `object` to `visitor` as exactly one value and returns true, or returns false to have it entered.
    /// It may read the object through QuickJS, but must run no script.
    virtual bool describe(Visitor& visitor, std::string_view name, JSValueConst object) = 0;
    /// Whether to leave a property out, as the engine's own bookkeeping.
    virtual bool hides(JSValueConst /*object*/, JSAtom /*key*/) { return false; }

protected:
    ~HostObjects() = default;
};

class Describer {
public:
    static constexpr int kMaxDepth = 100;

    /// No script may be running. Whatever is done to the runtime's heap while the describer lives is undone.
    Describer(const Runtime& runtime, Visitor& visitor, HostObjects* hostObjects = nullptr);
    struct MidScript {};
    /// For tracing, while a script runs: it copies no heap, and visits only what `picker` wants. Scripts can tell no
    /// difference, but the heap's bytes change.
    Describer(const Runtime& runtime, FieldPicker& picker, MidScript, HostObjects* hostObjects = nullptr);
    Describer(const Describer&) = delete;
    Describer& operator=(const Describer&) = delete;
    ~Describer();

    void describe(std::string_view name, JSValueConst value);
    /// Describes an object's properties as members of an object that the caller has begun. `HostObjects` is not asked
    /// about `object` itself: this is how to get at the fields of a script instance or an entity.
    void describeMembers(JSValueConst object);

private:
    class Walk;
    std::unique_ptr<Walk> walk_;
};

} // namespace rondo::js
