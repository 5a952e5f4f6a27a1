#include "places.hpp"

#include "appearance_reader.hpp"
#include "inspecting.hpp"
#include "why/fields.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/json_making.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::sim {
namespace {

using Steps = std::vector<std::string>;

/// The fields of the engine's components that the game file keeps under other names. The root's are the scene's.
constexpr std::pair<std::string_view, std::string_view> kKeys[] = {
    {"primitive.color", "primitive.material.color"},
    {"primitive.emissive", "primitive.material.emissive"},
    {"primitive.metalness", "primitive.material.metalness"},
    {"primitive.roughness", "primitive.material.roughness"},
    {"model.castsShadows", "model.castShadow"},
    {"model.receivesShadows", "model.receiveShadow"},
    {"light.kind", "light3d.kind"},
    {"light.color", "light3d.color"},
    {"light.intensity", "light3d.intensity"},
    {"light.range", "light3d.range"},
    {"light.castsShadows", "light3d.castShadow"},
    {"camera.projection", "camera3d.projection.kind"},
    {"camera.fov", "camera3d.projection.fov"},
    {"camera.size", "camera3d.projection.size"},
    {"camera.near", "camera3d.projection.near"},
    {"camera.far", "camera3d.projection.far"},
    {"body3d.friction", "collider3d.friction"},
    {"body3d.restitution", "collider3d.restitution"},
    {"scene.background", "environment.background"},
    {"scene.ambient", "environment.ambient.color"},
    {"scene.ambientIntensity", "environment.ambient.intensity"},
    {"sky.zenith", "environment.sky.zenithColor"},
    {"sky.horizon", "environment.sky.horizonColor"},
    {"sky.ground", "environment.sky.groundColor"},
    {"sky.intensity", "environment.sky.intensity"},
    {"fog.color", "environment.fog.color"},
    {"fog.start", "environment.fog.near"},
    {"fog.end", "environment.fog.far"},
    {"fog.density", "environment.fog.density"},
    {"imaging.exposure", "environment.postProcessing.exposure"},
    {"imaging.toneMapping", "environment.postProcessing.toneMapping"},
};

std::unexpected<Error> noPlace(std::string why) {
    return fail("edit.no-place", std::move(why));
}

const Json& valueAt(const Json& from, Path path) {
    const Json* value = &from;
    for (const auto& step : path) {
        const std::optional<std::size_t> index = indexIn(step, value->items.size());
        value = index ? &value->items[*index] : &child(*value, step);
    }
    return *value;
}

std::optional<std::string> indexOfId(const Json& list, std::string_view id) {
    for (std::size_t i = 0; i < list.items.size(); i++)
        if (child(list.items[i], "id").text == id) return std::to_string(i);
    return std::nullopt;
}

/// A colour becomes "#rrggbb" where that can say it, and a vector keeps the form that the file has.
Json inFormOf(const Json& old, const Json& value) {
    const bool isColor = value.members.size() == 4 && value.find("r") && value.find("a");
    const bool isVector = value.find("x") && value.find("y") && old.kind == Json::Kind::Array;
    if (!isColor && !isVector) return value;
    Json list{.kind = Json::Kind::Array};
    for (const JsonMember& part : value.members) list.items.push_back(part.value);
    const auto isBright = [](const Json& channel) { return channel.number > 1; };
    if (!isColor || old.kind == Json::Kind::Array || std::ranges::any_of(list.items, isBright)) return list;
    if (old.kind == Json::Kind::Object) return value;
    std::string hex = "#";
    for (const Json& channel : list.items) hex += format("{:02x}", std::lround(std::max(channel.number, 0.0) * 255));
    return jsonText(hex.ends_with("ff") ? hex.substr(0, 7) : hex);
}

/// Places the edits of one entity, or of a scene.
class Placer {
public:
    Placer(const Simulation& simulation, const Json& document, const Edit& edit)
        : simulation_(simulation), document_(document), edit_(edit),
          entity_(findByLabel(simulation.world(), edit.entity)) {}

    Result<std::vector<Placed>> place() {
        RONDO_TRY(findDescription());
        const std::string& section = edit_.path.front();
        const Path rest = Path(edit_.path).subspan(1);
        if (isSpawned_ && (section == "enabled" || section == "transform"))
            return noPlace("a spawned entity has that from whatever spawned it");
        RONDO_TRY(section == "transform"   ? placeTransform(rest)
                  : section == "scripts"   ? placeAttribute(rest)
                  : section == "behaviors" ? placeParam(rest)
                                           : placeField());
        return std::move(placed_);
    }

private:
    [[nodiscard]] const Json& described(const Steps& path = {}) const {
        return valueAt(valueAt(document_, top_), path);
    }

    Status put(const Steps& path, const Json& value) {
        Placed& placed = placed_.emplace_back(top_, inFormOf(described(path), value));
        placed.path.append_range(path);
        return {};
    }

    Status findDescription() {
        const std::optional<std::string> scene = indexOfId(child(document_, "scenes"), simulation_.sceneId());
        if (!scene || simulation_.game().isLoneModule()) return noPlace("the game file does not have this scene");
        top_ = {"scenes", *scene};
        if (entity_ == World::root()) return {};

        // A spawned entity's id is "coin#7" for the root of a template, and otherwise "coin#7/member".
        std::string_view id = edit_.entity;
        if (const std::size_t mark = id.find('#'); mark != id.npos && !indexOfId(described({"entities"}), id)) {
            isSpawned_ = true;
            const std::string source(id.substr(0, mark));
            const std::size_t slash = id.find('/', mark);
            id = slash == id.npos ? id.substr(0, mark) : id.substr(slash + 1);
            if (slash != id.npos && child(document_, "prefabs").find(source)) top_ = {"prefabs", source};
        }
        const std::optional<std::string> index = indexOfId(described({"entities"}), id);
        if (!index) return noPlace("the game file does not have this entity");
        top_.append_range(Steps{"entities", *index});
        return {};
    }

    Status placeTransform(Path path) {
        const Vec3 vector = readVector(edit_.value);
        const std::string& part = path.empty() ? std::string() : path.front();
        if (simulation_.game().is2d()) return placeTransform2d(part, vector);
        const Json& old = described({"transform3d"});
        const Quat turn = Quat::fromEulerDegrees(vector);
        const auto putSingles = [&](const std::string& key, auto... parts) {
            return put({"transform3d", key}, jsonNumbers({static_cast<float>(parts)...}));
        };
        if (part == "eulerAngles" && old.find("rotation"))
            return putSingles("rotation", turn.x, turn.y, turn.z, turn.w);
        if (part == "eulerAngles" && old.find("lookAt")) {
            const Vec3 target = simulation_.world().localPosition(entity_) + turn * kForward;
            return putSingles("lookAt", target.x, target.y, target.z);
        }
        return put({"transform3d", part}, edit_.value);
    }

    Status placeTransform2d(const std::string& part, Vec3 vector) {
        if (described().find("parentId")) return noPlace("in 2D, the game file places a child relative to its parent");
        if (part == "eulerAngles") return put({"transform2d", "rotation"}, jsonNumber(radians(vector.z)));
        RONDO_TRY(put({"transform2d", part == "scale" ? "scaleX" : "x"}, jsonNumber(vector.x)));
        return put({"transform2d", part == "scale" ? "scaleY" : "y"}, jsonNumber(vector.y));
    }

    /// An entry may name its class in another way than the script goes by, or not at all.
    [[nodiscard]] std::optional<std::size_t> findScript(std::string_view name) const {
        const std::vector<Json>& entries = described({"scripts"}).items;
        const auto lower = [](char c) { return c | 0x20; };
        for (std::size_t i = 0; i < entries.size(); i++)
            if (std::ranges::equal(child(entries[i], "name").text, name, {}, lower, lower)) return i;
        const std::vector<JsonMember> live = describeScripts(simulation_, entity_);
        const auto index = static_cast<std::size_t>(std::ranges::find(live, name, &JsonMember::key) - live.begin());
        return index < std::min(live.size(), entries.size()) && live.size() >= entries.size() ? std::optional(index)
                                                                                              : std::nullopt;
    }

    Status placeAttribute(Path path) {
        const std::optional<std::size_t> script = path.size() < 2 ? std::nullopt : findScript(path[0]);
        if (!script) return noPlace("the game file does not attach this script");
        Steps steps{"scripts", std::to_string(*script)};
        if (path[1] != "enabled") steps.emplace_back("attributes");
        for (const std::string& step : path.subspan(1)) {
            if (step.starts_with('#')) return noPlace("a private field cannot be an attribute");
            if (indexIn(step, SIZE_MAX) && !indexIn(step, described(steps).items.size()))
                return noPlace("the game file does not have this list");
            steps.push_back(step);
        }
        return put(steps, edit_.value);
    }

    Status placeParam(Path path) {
        const Json& kind = path.size() == 2 ? described({"behaviors", path[0], "kind"}) : described({""});
        if (kind.text.empty()) return noPlace("the game file does not have this behavior");
        if (kind.text == "script") return put({"behaviors", path[0], "values", path[1]}, edit_.value);
        return put(edit_.path, edit_.value);
    }

    Status placeField() {
        const std::string& section = edit_.path.front();
        if (section == "enabled" || section == "props" || section == "components") return put(edit_.path, edit_.value);
        const std::string field = edit_.pathText();
        const auto* renamed = std::ranges::find(kKeys, field, &std::pair<std::string_view, std::string_view>::first);
        const Steps key =
            renamed == std::end(kKeys) ? edit_.path : std::ranges::to<Steps>(std::views::split(renamed->second, '.'));
        const bool isListed = renamed != std::end(kKeys);
        if ((!described().find(key.front()) && key.front() != "environment") ||
            (section == "primitive" && !isListed && field != "primitive.kind"))
            return placeDimension();
        if (key.size() == 3 && key[1] == "material" && described({key[0]}).find("materialId"))
            return noPlace("its material is one of the game's 'materials', which other entities may share");
        return put(key, edit_.value);
    }

    Status placeDimension() {
        constexpr std::array kSides{"primitive.width", "primitive.height", "primitive.depth"};
        const auto side = std::ranges::find(kSides, edit_.pathText());
        if (side == kSides.end() || !described().find("primitive")) return noPlace("the game file has no key for it");
        // The other sides may be edited too, so this one is written by itself.
        const Json& old = described({"primitive", "dimensions"});
        const auto axis = static_cast<std::size_t>(side - kSides.begin());
        const std::string step = old.kind == Json::Kind::Array ? std::to_string(axis) : std::string(1, "xyz"[axis]);
        return put({"primitive", "dimensions", step}, edit_.value);
    }

    const Simulation& simulation_;
    const Json& document_;
    const Edit& edit_;
    Entity entity_;
    Steps top_; ///< The way to the entity's description.
    bool isSpawned_ = false;
    std::vector<Placed> placed_;
};

} // namespace

Result<std::vector<Placed>> placeEdit(const Simulation& simulation, const Json& document, const Edit& edit) {
    if (edit.path.empty()) return noPlace("the edit has no path");
    return Placer(simulation, document, edit).place();
}

} // namespace rondo::sim
