#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/difference.hpp>
#include <rondo/sim/divergence.hpp>

#include <algorithm>
#include <set>

namespace rondo::sim {
namespace {

/// A state's description, cut into pieces that each belong to one entity, wherever the description keeps them.
class Pieces {
public:
    using Key = std::pair<std::string, std::string>; ///< Entity and field.

    explicit Pieces(const Simulation& simulation) : state_(describeState(simulation)) {
        // What rules keep comes first, since it is more often the cause than the effect.
        for (const Json& roster : child(state_, "scripts").items) addScripts(roster);
        for (const JsonMember& instance : child(state_, "scriptState").members) addBehavior(instance);
        for (const JsonMember& entity : child(state_, "entityProperties").members)
            addMembers(entity.key, "properties.", entity.value);
        for (const Json& entity : child(state_, "entities").items) addEntity(entity);

        // The last three name a version of the game, and are no part of its state.
        constexpr std::string_view kLeftOut[] = {"scripts",       "scriptState",  "entityProperties", "entities",
                                                 "contentDigest", "gameRevision", "engineVersion"};
        for (const JsonMember& member : state_.members)
            if (!std::ranges::contains(kLeftOut, member.key)) add({}, member.key, member.value);
    }

    [[nodiscard]] const std::vector<const Key*>& keys() const { return order_; }
    [[nodiscard]] const Json* find(const Key& key) const {
        const auto found = values_.find(key);
        return found == values_.end() ? nullptr : found->second;
    }
    [[nodiscard]] bool hasEntity(const std::string& id) const { return entities_.contains(id); }

private:
    void add(const std::string& entity, std::string field, const Json& value) {
        const auto [entry, isNew] = values_.try_emplace({entity, std::move(field)}, &value);
        if (isNew) order_.push_back(&entry->first);
    }

    void addMembers(const std::string& entity, const std::string& prefix, const Json& object) {
        for (const JsonMember& member : object.members) add(entity, prefix + member.key, member.value);
    }

    void addScripts(const Json& roster) {
        const std::string& entity = child(roster, "entity").text;
        add(entity, "scripts.enabled", child(roster, "enabled"));
        for (const Json& instance : child(roster, "instances").items) {
            const std::string prefix = format("scripts.{}.", child(instance, "name").text);
            addMembers(entity, prefix, child(instance, "fields"));
            for (const JsonMember& flag : instance.members)
                if (flag.value.kind == Json::Kind::Boolean) add(entity, prefix + flag.key, flag.value);
        }
    }

    /// Its key is `[scene, entity, index]`.
    void addBehavior(const JsonMember& instance) {
        const Json key = parseJson(instance.key).value_or(Json{});
        if (key.items.size() != 3) return add({}, "scriptState." + instance.key, instance.value);
        const std::string &entity = key.items[1].text, prefix = format("behaviors[{}].", key.items[2].text);
        // A script with hooks has its timers beside its state; a plain function has only the state.
        if (instance.value.find("$lifecycle")) return addMembers(entity, prefix, instance.value);
        add(entity, prefix + "state", instance.value);
    }

    void addEntity(const Json& entity) {
        const std::string& id = child(entity, "id").text;
        entities_.insert(id);
        for (const JsonMember& member : entity.members) {
            if (member.key == "components" || member.key == "props")
                addMembers(id, member.key + ".", member.value);
            else
                add(id, member.key, member.value);
        }
    }

    Json state_;
    std::map<Key, const Json*> values_;
    std::vector<const Key*> order_;
    std::set<std::string> entities_;
};

/// Either value may be absent.
std::optional<Difference> compareField(const std::string& field, const Json* first, const Json* second) {
    const auto holding = [&](const Json* value) {
        Json object{.kind = Json::Kind::Object};
        if (value) object.members.push_back({.key = field, .value = *value});
        return object;
    };
    return firstDifference(holding(first), holding(second));
}

Divergence compareStates(const Simulation& first, const Simulation& second) {
    const Pieces ours(first), theirs(second);
    Divergence found{.tick = first.tick()};
    const auto list = [&](FieldDifference difference) {
        if (found.fields.size() < Divergence::kMostListed)
            found.fields.push_back(std::move(difference));
        else
            found.unlisted++;
    };
    const auto compare = [&](const Pieces::Key& key) {
        const auto& [entity, field] = key;
        if (const bool isOurs = ours.hasEntity(entity); isOurs != theirs.hasEntity(entity)) {
            if (field == "id") list({entity, "exists", isOurs ? "true" : "false", isOurs ? "false" : "true"});
        } else if (const auto difference = compareField(field, ours.find(key), theirs.find(key))) {
            list({entity, difference->path, difference->first, difference->second});
        }
    };
    for (const Pieces::Key* key : ours.keys()) compare(*key);
    for (const Pieces::Key* key : theirs.keys())
        if (!ours.find(*key)) compare(*key);
    if (found.fields.empty())
        list({{}, "fingerprint", format("{:016x}", first.fingerprint()), format("{:016x}", second.fingerprint())});
    return found;
}

void addValues(const std::string& entity, const std::string& field, const Json& value,
               std::vector<NamedValue>& values) {
    if (value.items.empty() && value.members.empty()) values.push_back({entity, field, showValue(&value)});
    for (const JsonMember& member : value.members) addValues(entity, field + "." + member.key, member.value, values);
    for (std::size_t i = 0; i < value.items.size(); i++)
        addValues(entity, field + stepTo(value.items[i], i), value.items[i], values);
}

} // namespace

std::vector<NamedValue> nameValues(const Simulation& simulation) {
    const Pieces pieces(simulation);
    std::vector<NamedValue> values;
    for (const Pieces::Key* key : pieces.keys()) addValues(key->first, key->second, *pieces.find(*key), values);
    return values;
}

std::optional<Divergence> findDivergence(const ReplayPlayer& first, const ReplayPlayer& second) {
    const std::optional<Error>&ours = first.failure(), &theirs = second.failure();
    if (!ours && !theirs) {
        if (first.simulation().fingerprint() == second.simulation().fingerprint()) return std::nullopt;
        return compareStates(first.simulation(), second.simulation());
    }
    if (ours && theirs && isSameFailure(*ours, *theirs)) return std::nullopt;
    const auto show = [](const std::optional<Error>& error) { return error ? quote(error->message) : "absent"; };
    return Divergence{.tick = (ours ? first : second).simulation().tick(),
                      .fields = {{(ours ? ours : theirs)->entity, "error", show(ours), show(theirs)}}};
}

} // namespace rondo::sim
