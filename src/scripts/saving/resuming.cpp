// From a saved game to script classes. Closures cannot be saved, so scripts are started as usual, which gives them
// their listeners back, and then given their saved fields.
#include "steps.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/archive.hpp>

#include <algorithm>
#include <set>

namespace rondo::scripts {
namespace {

using Phase = Director::Phase;

class ScriptReader {
public:
    ScriptReader(Director& director, SaveReader& in)
        : director_(director), lifecycle_(director.lifecycle()), world_(director.world()), in_(in) {}

    void revive() {
        if (const Json* values = in_.find("values"); values && in_.require(director_.startJavaScript()))
            step("open", [&](Bridge& bridge) { return std::tuple(bridge.string(values->dump())); });
        dropUnsaved();
        in_.each("attached", [&] { attached_.emplace(in_.get<Entity>("entity").number(), &in_.current()); });
        in_.each("components", [&] { reviveRoster(); });
        // So that an `initialize` sees the properties that its script was created with.
        assignFields(false);
        for (const Method method : {Method::Initialize, Method::PostInitialize}) {
            forEachScript([&](InstanceId script) {
                if (in_.get<bool>(method == Method::Initialize ? "initialized" : "postInitialized"))
                    tryHooks([&] { return lifecycle_.catchUp(script, method); });
            });
        }
        finishLoads();
        // Those hooks may have switched scripts on or off.
        in_.each("components", [&] { switchRoster(); });
    }

    /// The callbacks of loads that had ended run again, like `initialize`. One may start further loads.
    void finishLoads() {
        constexpr int kMostRounds = 100;
        const Json* values = in_.find("values");
        if (!values || !director_.bridge() || child(*values, "assets").members.empty()) return;
        const std::string assets = child(*values, "assets").dump();
        for (int round = 0; round < kMostRounds && in_.ok(); round++) {
            const Result<std::string> any =
                takeSavingStep(director_, "catchUp", [&](Bridge& bridge) { return std::tuple(bridge.string(assets)); });
            if (any == "false") return;
            if (!any) excuse(any.error());
        }
    }

    void finish() {
        assignFields(true);
        if (!director_.bridge()) return;
        const Json losses = parseJson(step("finish", [](Bridge&) { return std::tuple(); })).value_or(Json{});
        for (const Json& loss : child(losses, "fields").items) {
            in_.warn({"save.lost-field",
                      format("{}, so the saved game does not have it", loss.text),
                      {},
                      "give the field its value in 'initialize', or when app.saves fires 'resume'"});
        }
        for (const Json& script : child(losses, "timers").items) {
            in_.warn({"save.lost-timer",
                      format("{} had a timer or an await under way, which the saved game does not have",
                             script.text.empty() ? "a module" : "the script " + quote(script.text)),
                      {},
                      "only those that 'initialize' starts go on; keep the time in a field instead"});
        }
    }

private:
    std::string step(std::string_view name, auto arguments) {
        if (!in_.ok()) return {};
        Result<std::string> result = takeSavingStep(director_, name, arguments);
        in_.require(result.transform([](const std::string&) {}));
        return std::move(result).value_or("");
    }

    /// A hook that throws, now that it runs in another world than it first did, costs only what it had left to do.
    void tryHooks(auto body) {
        if (!in_.ok()) return;
        if (const Status status = director_.enter(Phase::Loading, body); !status) excuse(status.error());
    }

    void excuse(Error error) {
        if (error.severity == Severity::Limit) return void(in_.require(std::unexpected(std::move(error))));
        error.message = "as the saved game was resumed: " + error.message;
        in_.warn(std::move(error));
    }

    [[nodiscard]] RosterId savedRoster() { return lifecycle_.rosterOf(in_.get<Entity>("entity")); }
    [[nodiscard]] InstanceId savedScript(RosterId roster) {
        const TextId name = world_.texts().find(in_.get<std::string>("name"));
        return lifecycle_[roster].removed ? InstanceId::None : lifecycle_.find(roster, name);
    }

    /// Calls `visit` for each saved script that exists, while its object is the reader's current one.
    void forEachScript(auto&& visit) {
        in_.each("components", [&] {
            const auto entity = in_.get<Entity>("entity");
            in_.each("scripts", [&] {
                const RosterId roster = lifecycle_.rosterOf(entity);
                if (roster == RosterId::None) return;
                if (const InstanceId script = savedScript(roster); script != InstanceId::None) visit(script);
            });
        });
    }

    void dropUnsaved() {
        std::set<RosterId> rosters;
        std::set<InstanceId> scripts;
        in_.each("components", [&] { rosters.insert(savedRoster()); });
        forEachScript([&](InstanceId script) { scripts.insert(script); });
        std::vector<Entity> entities;
        for (const RosterId roster : lifecycle_.rosters()) entities.push_back(lifecycle_[roster].entity);
        for (const Entity entity : entities) {
            tryHooks([&] {
                const RosterId roster = lifecycle_.rosterOf(entity);
                if (roster == RosterId::None) return true;
                if (!rosters.contains(roster)) return lifecycle_.remove(roster);
                for (InstanceId script = lifecycle_[roster].first; script != InstanceId::None;
                     script = lifecycle_[script].next)
                    if (!scripts.contains(script) && !lifecycle_.destroy(script)) return false;
                return true;
            });
        }
    }

    void reviveRoster() {
        const auto entity = in_.get<Entity>("entity");
        if (!world_.alive(entity)) return;
        const RosterId roster = director_.ensureRoster(entity);
        lifecycle_.moveLast(roster);
        lifecycle_.setFlag(roster, in_.get("enabled", true));
        in_.each("scripts", [&] {
            if (lifecycle_.rosterOf(entity) == roster && savedScript(roster) == InstanceId::None) {
                if (wasAttached(entity)) return; // and the scene no longer attaches it
                construct(entity);
            }
            if (lifecycle_.rosterOf(entity) != roster) return; // a constructor has removed it
            const InstanceId script = savedScript(roster);
            if (script == InstanceId::None) {
                return in_.warn({"save.class-gone",
                                 format("the saved game has the script {}, whose class cannot be found",
                                        quote(in_.get<std::string>("name"))),
                                 {},
                                 "declare the class at the top level of a file, under the name that it had"});
            }
            lifecycle_.moveLast(script);
            lifecycle_.setFlag(script, in_.get("enabled", true));
        });
    }

    /// Whether the game file gave the entity the current script.
    [[nodiscard]] bool wasAttached(Entity entity) const {
        const Json &script = in_.current(), &type = child(script, "class");
        const auto [first, last] = attached_.equal_range(entity.number());
        return std::any_of(first, last, [&](const auto& entry) {
            const std::string& name = child(*entry.second, "name").text;
            return child(*entry.second, "file").text == child(type, "file").text &&
                   (name.empty() || name == child(script, "name").text || name == child(type, "type").text);
        });
    }

    void construct(Entity entity) {
        const auto name = in_.get<std::string>("name");
        if (const Json* type = in_.find("class"); type && director_.bridge()) {
            step("construct", [&](Bridge& bridge) {
                return std::tuple(bridge.own(bridge.wrap(entity)), bridge.string(name), bridge.string(type->dump()));
            });
        } else if (const std::uint32_t native = director_.natives().findByName(name)) {
            const InstanceId script = director_.addNative(entity, native, nullptr, true);
            tryHooks([&] { return !director_.bridge() || director_.bridge()->publish(script); });
        }
    }

    void switchRoster() {
        const RosterId roster = savedRoster();
        if (roster == RosterId::None) return;
        lifecycle_.setFlag(roster, in_.get("enabled", true));
        in_.each("scripts", [&] {
            if (const InstanceId script = savedScript(roster); script != InstanceId::None)
                lifecycle_.setFlag(script, in_.get("enabled", true));
        });
        tryHooks([&] { return lifecycle_.catchUp(roster); });
    }

    void assignRecord(std::string_view key, auto holder) {
        if (!in_.find(key)) return;
        const auto place = in_.get<std::uint32_t>(key);
        step("assign", [&](Bridge& bridge) {
            return std::tuple(bridge.own(holder(bridge)), bridge.own(JS_NewUint32(bridge.context(), place)));
        });
    }

    void assignFields(bool last) {
        const auto none = [](Bridge&) { return std::tuple(); };
        const bool hasValues = in_.find("values") != nullptr;
        if (hasValues)
            step("startReading", [&](Bridge& bridge) { return std::tuple(bridge.own(last ? JS_TRUE : JS_FALSE)); });
        forEachScript([&](InstanceId script) {
            if (lifecycle_[script].nativeClass != 0)
                in_.each("fields", [&] { assignNativeField(script); });
            else if (hasValues)
                assignRecord("record", [&](Bridge& bridge) { return bridge.wrap(script); });
        });
        if (!hasValues) return;
        in_.each("entities", [&] {
            if (const auto entity = in_.get<Entity>("entity"); world_.alive(entity))
                assignRecord("record", [&](Bridge& bridge) { return bridge.wrap(entity); });
        });
        assignRecord("app", [](Bridge& bridge) { return JS_DupValue(bridge.context(), bridge[Entry::App]); });
        while (step("fillSome", none) == "true") {
        }
    }

    void assignNativeField(InstanceId script) {
        const NativeClass& type = director_.natives()[lifecycle_[script].nativeClass];
        const auto field = std::ranges::find(type.fields, in_.get<std::string>("name"), &NativeField::name);
        if (field == type.fields.end()) return;
        if (in_.get<std::string>("type") != nameOf(field->type) ||
            child(in_.current(), "values").items.size() != field->count) {
            return in_.refuse({"save.type-changed",
                               format("{}.{} had another type when the game was saved", type.name, field->name),
                               {},
                               "give the field another name, so that it starts at its default"});
        }
        std::size_t index = 0;
        in_.each("values", [&] {
            writeField(director_.nativeObject(script), *field, index++,
                       in_.read({}, field->type).value_or(FieldValue()));
        });
    }

    Director& director_;
    Lifecycle& lifecycle_;
    World& world_;
    SaveReader& in_;
    std::multimap<std::uint64_t, const Json*> attached_; ///< By entity.
};

} // namespace

Status Scripts::beginResuming() {
    Director& director = *director_;
    const Scripts fresh(std::make_unique<Director>(director.context(), director.files(), director.options()));
    Snapshot(fresh).restoreInto(*this);
    if (director.bridge()) RONDO_TRY(takeSavingStep(director, "begin"));
    return {};
}

Status Scripts::discard(Entity entity) {
    return director_->enter(Phase::Loading, [&] {
        Bridge* bridge = director_->bridge();
        const js::Value object =
            bridge ? bridge->own(JS_DupValue(bridge->context(), bridge->find(entity))) : js::Value();
        if (!director_->lifecycle().destroy(entity)) return false;
        // Its handle may be another entity's in the saved game.
        if (EntityData* data = entityData(object.get())) data->entity = {};
        return true;
    });
}

void Scripts::renumber(const Renumbering& renumbered) {
    director_->lifecycle().renumber(renumbered);
    if (Bridge* bridge = director_->bridge()) bridge->renumber(renumbered);
}

void Scripts::finishSavedLoads(SaveReader& in) {
    ScriptReader(*director_, in).finishLoads();
}

void Scripts::revive(SaveReader& in) {
    ScriptReader(*director_, in).revive();
}

void Scripts::resume(SaveReader& in) {
    ScriptReader(*director_, in).finish();
}

Status Scripts::finishResuming() {
    if (director_->bridge()) RONDO_TRY(takeSavingStep(*director_, "announce"));
    return {};
}

} // namespace rondo::scripts
