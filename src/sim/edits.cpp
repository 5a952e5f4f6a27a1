#include "edits.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

/// What a value is in a game file. A list has the part of its items.
enum class Part : std::uint8_t {
    Game,
    Prefabs,
    Owner,
    Entity,
    Drawn,
    Components,
    Camera2d,
    Animator,
    Clips,
    Tunable,
    Particles,
    Emitter,
    Script,
    Behavior,
    Live,
    Fixed
};

Part partOf(Part outer, const Json& object, std::string_view key) {
    switch (outer) {
    case Part::Game:
        if (key == "scenes") return Part::Owner;
        if (key == "prefabs") return Part::Prefabs;
        if (key == "materials" || key == "audio" || key == "effects" || key == "ui") return Part::Live;
        // The others are labels, and notes of an editor's.
        return std::ranges::contains(std::array{"systems", "$schema", "name", "revision", "authoring"}, key)
                   ? Part::Live
                   : Part::Fixed;
    case Part::Prefabs: return Part::Owner;
    case Part::Owner:
        if (std::ranges::contains(std::array{"environment", "backgrounds", "lighting", "music", "ui"}, key))
            return Part::Live;
        return key == "entities" ? Part::Entity : Part::Fixed;
    case Part::Entity:
        if (key == "components") return Part::Components;
        if (key == "scripts") return Part::Script;
        if (key == "light3d" || key == "sound" || key == "audiolistener") return Part::Live;
        if (key == "sprite" || key == "light2d") return Part::Tunable;
        if (key == "camera2d") return Part::Camera2d;
        if (key == "animator") return Part::Animator;
        if (key == "particles") return Part::Particles;
        if (key == "primitive" || key == "model") return Part::Drawn;
        return key == "behaviors" ? Part::Behavior : Part::Fixed;
    // Colliders may have taken their shapes from these.
    case Part::Drawn:
        return std::ranges::contains(std::array{"kind", "dimensions", "assetId", "nodeId", "fit", "scale"}, key)
                   ? Part::Fixed
                   : Part::Live;
    case Part::Tunable: return Part::Live;
    case Part::Camera2d:
        return key == "targetId" || (key == "bounds" && child(object, key).kind == Kind::String) ? Part::Fixed
                                                                                                 : Part::Live;
    // Commands are checked against the names of clips and emitters, which are read once.
    case Part::Animator: return key == "clips" ? Part::Clips : Part::Live;
    case Part::Clips: return Part::Tunable;
    case Part::Particles: return Part::Emitter;
    case Part::Emitter: return key == "id" ? Part::Fixed : Part::Live;
    case Part::Components: return key == "Transform" ? Part::Fixed : Part::Live;
    case Part::Script: return key == "attributes" ? Part::Live : Part::Fixed;
    // A lifetime also drives a fade, which is set up once.
    case Part::Behavior: return key == "kind" || child(object, "kind").text == "lifetime" ? Part::Fixed : Part::Live;
    default: return outer;
    }
}

struct Edit {
    std::string_view verb;
    std::string path;
    const Json* place; ///< In the later version.
};

std::optional<Edit> compare(Part part, const Json& before, const Json& now);

std::optional<Edit> compareItems(Part part, const Json& before, const Json& now) {
    const auto labelOf = [](const Json& item, std::size_t index) {
        const std::string& id = child(item, "id").text;
        return id.empty() ? format("[{}]", index) : format("[{}]", id);
    };
    for (std::size_t i = 0; i < std::max(before.items.size(), now.items.size()); i++) {
        const bool isOther = i >= before.items.size() || i >= now.items.size() ||
                             child(before.items[i], "id").text != child(now.items[i], "id").text;
        if (isOther && now.items.size() > before.items.size())
            return Edit{"add", labelOf(now.items[i], i), &now.items[i]};
        if (isOther && now.items.size() < before.items.size()) return Edit{"remove", labelOf(before.items[i], i), &now};
        if (std::optional<Edit> edit = compare(part, before.items[i], now.items[i])) {
            edit->path.insert(0, labelOf(before.items[i], i));
            return edit;
        }
    }
    return std::nullopt;
}

std::optional<Edit> compareMembers(Part outer, const Json& before, const Json& now) {
    static const Json kEmpty{.kind = Kind::Object};
    const auto compareKey = [&](const std::string& key, const Json* was, const Json* is) {
        const Part part = partOf(outer, now, key);
        std::optional<Edit> edit;
        if (part == Part::Live) return edit;
        if ((was && is) || part == Part::Components)
            edit = compare(part, was ? *was : kEmpty, is ? *is : kEmpty);
        else
            edit = is ? Edit{"add", {}, is} : Edit{"remove", {}, &now};
        if (edit && edit->place == &kEmpty) edit->place = &now;
        if (edit) edit->path.insert(0, "." + key);
        return edit;
    };
    for (std::size_t i = 0; i < now.members.size(); i++) {
        const JsonMember& member = now.members[i];
        const bool isInPlace = i < before.members.size() && before.members[i].key == member.key;
        if (!isInPlace && outer == Part::Prefabs && before.members.size() == now.members.size())
            return Edit{"move or rename", "." + member.key, &member.value};
        const Json* was = isInPlace ? &before.members[i].value : before.find(member.key);
        if (auto edit = compareKey(member.key, was, &member.value)) return edit;
    }
    for (std::size_t i = 0; i < before.members.size(); i++) {
        const JsonMember& member = before.members[i];
        if ((i < now.members.size() && now.members[i].key == member.key) || now.find(member.key)) continue;
        if (auto edit = compareKey(member.key, &member.value, nullptr)) return edit;
    }
    return std::nullopt;
}

std::optional<Edit> compare(Part part, const Json& before, const Json& now) {
    // Past 2^53, only the digits tell two whole numbers apart.
    const bool isSameNumber =
        before.kind == Kind::Number && before.number == now.number && std::abs(now.number) < 0x1p53;
    if (before.kind != now.kind || before.boolean != now.boolean || (before.text != now.text && !isSameNumber))
        return Edit{"change", {}, &now};
    return now.kind == Kind::Array ? compareItems(part, before, now) : compareMembers(part, before, now);
}

} // namespace

std::vector<std::string> changedFiles(const SourceFiles& before, SourceFiles& now) {
    std::vector<std::string> changed;
    if (&before == &now) return changed;
    for (const SourceFile* old : before.held()) {
        const Result<const SourceFile*> file = now.read(old->path());
        if (!file || (*file)->text() != old->text()) changed.push_back(old->path());
    }
    // A replay holds the same files in another order.
    std::ranges::sort(changed);
    return changed;
}

bool isSameValue(const Json* first, const Json* second) {
    return first && second ? !compare(Part::Fixed, *first, *second) : first == second;
}

std::optional<Error> findFixedEdit(const Game& before, const Game& now) {
    if (&before.document() == &now.document()) return std::nullopt;
    const std::optional<Edit> edit = compare(Part::Game, before.document(), now.document());
    if (!edit) return std::nullopt;
    return Error{"reload.needs-restart", format("a reload cannot {} {}", edit->verb, quote(edit->path.substr(1))),
                 now.locate(*edit->place),
                 "restart the game, or undo this edit; what changes live is 'systems', 'ui', materials, lights, sound "
                 "and a scene's "
                 "'environment', and an entity's 'components', "
                 "its scripts' 'attributes' and its behaviors' parameters"};
}

} // namespace rondo::sim
