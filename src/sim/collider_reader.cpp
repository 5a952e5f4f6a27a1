#include "collider_reader.hpp"

#include "appearance_reader.hpp"
#include "asset_references.hpp"
#include "json_access.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::sim {
namespace {

using Kind = Json::Kind;

/// A plane becomes a slab this thick, whose top is the plane.
constexpr double kPlaneThickness = 0.2;
/// And a flat model, such as a card, becomes a solid this thick.
constexpr double kLeastThickness = 0.01;

bool usesKey(std::string_view kind, std::string_view key) {
    const bool upright = kind == "capsule" || kind == "cylinder" || kind == "cone";
    if (key == "halfExtents") return kind == "box";
    if (key == "radius") return upright || kind == "sphere";
    if (key == "halfHeight") return upright;
    if (key == "parts") return kind == "compound";
    if (key == "assetId" || key == "vertices" || key == "indices")
        return kind == "convexHull" || kind == "triangleMesh";
    return true;
}

bool isNumber(const Json& json) {
    return json.kind == Kind::Number;
}

/// No schema has checked an asset, so this checks everything.
Result<physics::TriangleMesh> readMesh(const Json& json, const SourceFile& file) {
    const auto refuse = [&](const Json& value, const char* message) {
        return fail("game.bad-value", message, file.locate(value.offset, value.size));
    };
    const Json* vertices = json.find("vertices");
    if (!vertices) return refuse(json, "vertices must be given, in the collider or in the file that 'assetId' names");

    physics::TriangleMesh mesh;
    const bool isFlat = std::ranges::all_of(vertices->items, isNumber);
    constexpr const char* kWanted = "vertices must be a list of [x, y, z], or of three numbers for each vertex";
    if (vertices->kind != Kind::Array || (isFlat && vertices->items.size() % 3 != 0)) return refuse(*vertices, kWanted);
    for (std::size_t i = 0; i < vertices->items.size(); i += isFlat ? 3 : 1) {
        const auto parts = isFlat ? std::span(vertices->items).subspan(i, 3) : std::span(vertices->items[i].items);
        if (parts.size() != 3 || !std::ranges::all_of(parts, isNumber)) return refuse(vertices->items[i], kWanted);
        mesh.vertices.push_back({parts[0].number, parts[1].number, parts[2].number});
    }
    for (const Json& index : child(json, "indices").items) {
        if (!isNumber(index) || index.number != std::trunc(index.number) || index.number < 0 ||
            index.number >= static_cast<double>(mesh.vertices.size()))
            return refuse(index, "indices must each be the number of a vertex, counted from 0");
        mesh.indices.push_back(static_cast<std::uint32_t>(index.number));
    }
    return mesh;
}

Result<physics::TriangleMesh> readMeshAsset(Game& game, const Json& name) {
    const Json& assets = child(game.document(), "assets");
    const Json* asset = assets.find(name.text);
    if (!asset) {
        return fail("game.unknown-asset", format("assetId must be a name under 'assets', not {}", quote(name.text)),
                    game.locate(name), suggestWord(name.text, keysOf(assets)));
    }
    // NodeTool keeps an asset under its id.
    const auto file = game.files().read(
        asset->kind == Kind::String ? asset->text : format("assets/{}.json", child(*asset, "assetId").text));
    Result<Json> json = file ? parseJson(**file) : std::unexpected(file.error());
    if (json) return readMesh(*json, **file);
    json.error().message.insert(0, "assetId is of no use: ");
    if (json.error().where.line == 0) json.error().where = game.locate(name);
    return std::unexpected(std::move(json.error()));
}

/// A model, where the entity's own `model` would be drawn.
struct PlacedModel {
    const assets::Outline* outline;
    Affine place;

    [[nodiscard]] std::vector<Vec3> placed(std::span<const assets::Point> points) const {
        std::vector<Vec3> all;
        all.reserve(points.size());
        for (const auto& [x, y, z] : points) all.push_back(place.point({x, y, z}));
        return all;
    }
};

Result<PlacedModel> placeModel(const Game& game, assets::Shelf& shelf, const Json& reference, const Json* shown) {
    const Result<const assets::Outline*> outline = takeOutline(game, shelf, reference);
    RONDO_TRY(outline);
    const ModelComponent model = shown ? readModel(*shown) : ModelComponent{};
    Transform place;
    if (shown && (model.footprint > 0 || model.height > 0)) {
        // A simpler model that stands in for the one shown must move with that one.
        const Result<const assets::Outline*> fitted = takeOutline(game, shelf, child(*shown, "assetId"));
        RONDO_TRY(fitted);
        place = assets::fit((*fitted)->bounds, {model.footprint, model.height});
    }
    const double scale = model.scale;
    return PlacedModel{*outline, Transform{place.position * scale, {}, place.scale * scale}.matrix()};
}

Result<PlacedModel> placeOwnModel(const Game& game, assets::Shelf& shelf, const Json& model) {
    if (!model.find("nodeId")) return placeModel(game, shelf, child(model, "assetId"), &model);
    return fail("game.bad-value", "kind and size cannot be taken from one node of a model", {},
                "give the collider a 'kind' and a size");
}

physics::ConvexHull hullOf(const PlacedModel& model) {
    std::vector<Vec3> points = model.placed(model.outline->hull);
    // If the points lie in one plane, it is that of the widest triangle at the first of them.
    Vec3 normal;
    for (const Vec3& second : points)
        for (const Vec3& third : points)
            if (const Vec3 area = cross(second - points[0], third - points[0]); dot(area, area) > dot(normal, normal))
                normal = area;
    normal = normalized(normal);
    const auto isInPlane = [&](const Vec3& point) {
        return std::abs(dot(point - points[0], normal)) < kLeastThickness / 10;
    };
    if (std::ranges::all_of(points, isInPlane)) {
        for (std::size_t i = 0, count = points.size(); i < count; i++) {
            points.push_back(points[i] + normal * (kLeastThickness / 2));
            points[i] = points[i] - normal * (kLeastThickness / 2);
        }
    }
    return {std::move(points)};
}

Result<physics::Geometry> geometryOf(const PlacedModel& model, std::string_view kind) {
    const assets::Outline& outline = *model.outline;
    if (kind == "convexHull" ? outline.hull.empty() : outline.surface.indices.empty())
        return fail("game.bad-value", "kind needs a model with triangles", {}, "give the collider another 'kind'");
    if (kind == "convexHull") return hullOf(model);
    return physics::TriangleMesh{model.placed(outline.surface.points), outline.surface.indices};
}

/// A declared asset may be a mesh in JSON, as NodeTool's always is.
bool namesModel(const Game& game, const Json& name) {
    const Json* declared = child(game.document(), "assets").find(name.text);
    const std::string& path = declared ? declared->text : name.text;
    return path.contains('.') && !path.ends_with(".json");
}

Result<physics::Geometry> readGeometry(Game& game, assets::Shelf& shelf, const ColliderOwner& owner, const Json& json,
                                       std::string_view kind, Vec3 half) {
    if (kind == "box") return physics::Box{readVector(child(json, "halfExtents"), half)};
    const double radius = numberAt<double>(json, "radius").value_or(std::max(half.x, half.z));
    const std::optional<double> halfHeight = numberAt<double>(json, "halfHeight");
    if (kind == "sphere") return physics::Sphere{json.find("radius") ? radius : std::max(radius, half.y)};
    if (kind == "capsule") return physics::Capsule{radius, halfHeight.value_or(std::max(half.y - radius, 0.0))};
    if (kind == "cylinder") return physics::Cylinder{radius, halfHeight.value_or(half.y)};
    if (kind == "cone") return physics::Cone{radius, halfHeight.value_or(half.y)};
    if (kind == "compound") {
        physics::Compound compound;
        for (const Json& description : child(json, "parts").items) {
            Result<physics::Shape> part = readShape(game, shelf, description, {});
            if (!part) part.error().message.insert(0, format("parts[{}].", compound.parts.size()));
            RONDO_TRY(part);
            compound.parts.push_back(std::move(*part));
        }
        return compound;
    }
    const Json* asset = json.find("assetId");
    if (asset && (json.find("vertices") || json.find("indices")))
        return fail("game.bad-value", "assetId cannot be given with 'vertices' or 'indices'", game.locate(*asset));
    if (asset ? namesModel(game, *asset) : owner.model && !json.find("vertices")) {
        const Result<PlacedModel> model =
            asset ? placeModel(game, shelf, *asset, owner.model) : placeOwnModel(game, shelf, *owner.model);
        RONDO_TRY(model);
        return geometryOf(*model, kind);
    }
    Result<physics::TriangleMesh> mesh = asset ? readMeshAsset(game, *asset) : readMesh(json, game.entry());
    RONDO_TRY(mesh);
    if (kind == "convexHull") return physics::ConvexHull{std::move(mesh->vertices)};
    return std::move(*mesh);
}

std::string_view plainKind(const Json& json, const ColliderOwner& owner) {
    const bool hasSize = json.find("halfExtents") || json.find("radius") || json.find("halfHeight");
    const bool isModelled = json.find("assetId") || (owner.model && !owner.hasPrimitive);
    if (isModelled && !owner.walks && !hasSize) return owner.isStatic ? "triangleMesh" : "convexHull";
    const Shape shape = owner.primitive.shape;
    return kShapeNames[shape == Shape::Plane ? 0 : std::to_underlying(shape)];
}

/// Whether a box or a round shape has no size but that of its entity's model.
bool wrapsModel(const Json& json, std::string_view kind, const ColliderOwner& owner) {
    return owner.model && !owner.hasPrimitive && std::ranges::contains(kShapeNames, kind) &&
           !json.find("halfExtents") && !json.find("radius") && !json.find("halfHeight");
}

} // namespace

Result<physics::Shape> readShape(Game& game, assets::Shelf& shelf, const Json& json, const ColliderOwner& owner) {
    const Primitive& primitive = owner.primitive;
    const bool isPlane = primitive.shape == Shape::Plane;
    const Json* given = json.find("kind");
    const std::string_view kind = given ? given->text : plainKind(json, owner);
    for (const JsonMember& member : json.members) {
        if (!usesKey(kind, member.key)) {
            return fail("game.bad-value", format("{} is not a key of a {}", member.key, kind), game.locateKey(member),
                        given ? "" : "say which shape is meant with 'kind'");
        }
    }
    Vec3 size{primitive.width, isPlane ? kPlaneThickness : primitive.height, primitive.depth};
    Vec3 middle{0, isPlane && kind == "box" && !json.find("halfExtents") ? -size.y / 2 : 0, 0};
    if (wrapsModel(json, kind, owner)) {
        const Result<PlacedModel> model = placeOwnModel(game, shelf, *owner.model);
        RONDO_TRY(model);
        const Vec3 low = model->place.point(model->outline->bounds.low);
        size = model->place.point(model->outline->bounds.high) - low;
        middle = low + size / 2;
        for (double* side : {&size.x, &size.y, &size.z}) *side = std::max(*side, kLeastThickness);
        // A figure at rest holds its arms out.
        if (owner.walks) size.x = size.z = std::min({size.x, size.y, size.z});
    }
    Result<physics::Geometry> geometry = readGeometry(game, shelf, owner, json, kind, size / 2);
    RONDO_TRY(geometry);
    return physics::Shape(std::move(*geometry), readVector(child(json, "offset"), middle),
                          readQuaternion(child(json, "rotation")));
}

} // namespace rondo::sim
