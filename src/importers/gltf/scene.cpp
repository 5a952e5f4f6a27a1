// A glTF document's nodes, skins and animations. Only what its default scene uses is read.
#include "accessors.hpp"
#include "meshes.hpp"
#include "readers.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace rondo::importers {
namespace gltf {
namespace {

Vec3 vectorAt(const auto* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

Quat rotationAt(const auto* numbers) {
    return normalized(Quat{numbers[0], numbers[1], numbers[2], numbers[3]});
}

Affine matrixAt(const auto* columns) {
    return {vectorAt(columns), vectorAt(columns + 4), vectorAt(columns + 8), vectorAt(columns + 12)};
}

class SceneReader {
public:
    explicit SceneReader(Document& document)
        : document_(document), draft_(document.import().draft), materials_(document),
          descriptions_(document.list(document.root(), "nodes")), placed_(descriptions_.size(), kNone) {}

    Status read() {
        placeNodes();
        for (std::size_t index = 0; index < descriptions_.size() && document_.status(); index++) {
            document_.import().supervisor().report("reading", 0.45 * index / descriptions_.size());
            if (placed_[index] != kNone) dress(descriptions_[index], placed_[index]);
        }
        for (const Json& animation : document_.list(document_.root(), "animations")) readClip(animation);
        return document_.status() ? materials_.status() : document_.status();
    }

private:
    std::vector<std::uint32_t> nodesIn(const Json& object, std::string_view key) {
        std::vector<std::uint32_t> nodes;
        for (const Json& reference : document_.list(object, key))
            if (const std::uint32_t node = document_.indexIn("nodes", reference); node != kNone) nodes.push_back(node);
        return nodes;
    }

    std::vector<std::uint32_t> roots() {
        const std::span<const Json> scenes = document_.list(document_.root(), "scenes");
        if (!scenes.empty()) {
            const std::uint32_t chosen = document_.indexIn("scenes", child(document_.root(), "scene"));
            return nodesIn(scenes[chosen == kNone ? 0 : chosen], "nodes");
        }
        std::vector<bool> isChild(descriptions_.size());
        for (const Json& description : descriptions_)
            for (const std::uint32_t node : nodesIn(description, "children")) isChild[node] = true;
        std::vector<std::uint32_t> orphans;
        for (std::uint32_t node = 0; node < isChild.size(); node++)
            if (!isChild[node]) orphans.push_back(node);
        return orphans;
    }

    void placeNodes() {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> waiting; // with their parents
        const auto await = [&](const std::vector<std::uint32_t>& nodes, std::uint32_t parent) {
            for (const std::uint32_t node : std::views::reverse(nodes)) waiting.emplace_back(node, parent);
        };
        for (await(roots(), kNone); !waiting.empty();) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const Json& description = descriptions_[index];
            if (placed_[index] != kNone)
                return document_.fault(description, "it has two parents, or is its own ancestor");
            placed_[index] = draft_.outline.nodes.size();
            draft_.outline.nodes.push_back(
                {std::string(document_.text(description, "name")), parent, restOf(description)});
            await(nodesIn(description, "children"), placed_[index]);
        }
    }

    Transform restOf(const Json& node) {
        if (!document_.list(node, "matrix").empty())
            return decompose(matrixAt(document_.numbers(node, "matrix", std::array<double, 16>{}).data()));
        return {vectorAt(document_.numbers(node, "translation", std::array{0., 0., 0.}).data()),
                rotationAt(document_.numbers(node, "rotation", std::array{0., 0., 0., 1.}).data()),
                vectorAt(document_.numbers(node, "scale", std::array{1., 1., 1.}).data())};
    }

    void dress(const Json& description, std::uint32_t index) {
        const Json& mesh = document_.itemOf("meshes", child(description, "mesh"));
        if (!present(mesh)) return;
        if (!meshes_.contains(&mesh)) meshes_[&mesh] = readMesh(document_, materials_, mesh);
        Node& node = draft_.outline.nodes[index];
        node.mesh = meshes_[&mesh];
        node.weights.resize(draft_.contents.meshes[node.mesh].targets.size());
        for (const Json* holder : {&mesh, &description}) {
            const std::span<const Json> weights = document_.list(*holder, "weights");
            for (std::size_t i = 0; i < std::min(weights.size(), node.weights.size()); i++)
                node.weights[i] = static_cast<float>(std::clamp(weights[i].number, -1e6, 1e6));
        }
        if (const Json& skin = document_.itemOf("skins", child(description, "skin")); present(skin)) {
            if (!skins_.contains(&skin)) skins_[&skin] = readSkin(skin);
            node.skin = skins_[&skin];
            checkJoints(description, node);
        }
        addCopies(child(extension(description, "EXT_mesh_gpu_instancing"), "attributes"), index);
    }

    /// Moves a node's mesh to a child for each copy.
    void addCopies(const Json& attributes, std::uint32_t parent) {
        const std::vector<float> positions = readFloats(document_, child(attributes, "TRANSLATION"), {.width = 3});
        const std::vector<float> rotations = readFloats(document_, child(attributes, "ROTATION"), {.width = 4});
        const std::vector<float> scales = readFloats(document_, child(attributes, "SCALE"), {.width = 3});
        const std::size_t count = std::max({positions.size() / 3, rotations.size() / 4, scales.size() / 3});
        if (count == 0) return;
        Node& original = draft_.outline.nodes[parent];
        const Node copy{.parent = parent,
                        .mesh = std::exchange(original.mesh, kNone),
                        .weights = std::exchange(original.weights, {})};
        for (std::size_t i = 0; i < count; i++) {
            Transform& rest = draft_.outline.nodes.emplace_back(copy).rest;
            if (3 * i < positions.size()) rest.position = vectorAt(&positions[3 * i]);
            if (4 * i < rotations.size()) rest.rotation = rotationAt(&rotations[4 * i]);
            if (3 * i < scales.size()) rest.scale = vectorAt(&scales[3 * i]);
        }
    }

    std::uint32_t readSkin(const Json& description) {
        Skin& skin = draft_.contents.skins.emplace_back();
        for (const std::uint32_t node : nodesIn(description, "joints")) skin.joints.push_back(placed_[node]);
        if (skin.joints.empty() || std::ranges::contains(skin.joints, kNone))
            document_.fault(description, "its joints are not all in the scene");
        const std::vector<float> matrices =
            readFloats(document_, child(description, "inverseBindMatrices"), {.width = 16});
        if (!matrices.empty() && matrices.size() < 16 * skin.joints.size())
            document_.fault(description, "it has fewer inverse bind matrices than joints");
        for (std::size_t joint = 0; joint < skin.joints.size(); joint++)
            skin.inverseBinds.push_back(16 * joint < matrices.size() ? matrixAt(&matrices[16 * joint]) : Affine{});
        return draft_.contents.skins.size() - 1;
    }

    void checkJoints(const Json& description, const Node& node) {
        const Mesh& mesh = draft_.contents.meshes[node.mesh];
        const std::size_t count = draft_.contents.skins[node.skin].joints.size();
        for (const Part& part : std::span(draft_.parts).subspan(mesh.firstPart, mesh.partCount))
            for (const Influences& influences : part.influences)
                if (std::ranges::max(influences.joints) >= count)
                    return document_.fault(description, format("its mesh needs more than its skin's {} joints", count));
    }

    void readClip(const Json& animation) {
        Clip clip;
        for (const Json& channel : document_.list(animation, "channels"))
            if (std::optional<Track> track = readTrack(animation, channel)) clip.tracks.push_back(*std::move(track));
        document_.import().addClip(document_.text(animation, "name"), std::move(clip));
    }

    std::optional<Track> readTrack(const Json& animation, const Json& channel) {
        constexpr std::array<std::string_view, 4> kPaths{"translation", "rotation", "scale", "weights"};
        const Json& target = child(channel, "target");
        const std::uint32_t node = document_.indexIn("nodes", child(target, "node"));
        const auto path = std::ranges::find(kPaths, document_.text(target, "path"));
        if (node == kNone || placed_[node] == kNone || path == kPaths.end()) return std::nullopt;
        Track track{.node = placed_[node], .property = static_cast<Property>(path - kPaths.begin())};

        const std::span<const Json> samplers = document_.list(animation, "samplers");
        const std::uint32_t index = document_.whole(channel, "sampler", {});
        if (index >= samplers.size()) document_.fault(channel, "a channel names a sampler that is not there");
        if (!document_.status()) return std::nullopt;
        const Json& sampler = samplers[index];
        const std::string_view interpolation = document_.text(sampler, "interpolation");
        if (interpolation == "STEP") track.interpolation = Interpolation::Step;
        if (interpolation == "CUBICSPLINE") track.interpolation = Interpolation::Cubic;

        track.times = readFloats(document_, child(sampler, "input"), {});
        const std::size_t values = track.times.size() * (track.interpolation == Interpolation::Cubic ? 3 : 1);
        Expected expected{track.property == Property::Rotation ? 4U : 3U, values};
        if (track.property == Property::Weights)
            expected = {1, values * draft_.outline.nodes[track.node].weights.size()};
        if (expected.count == 0) return std::nullopt;
        track.values = readFloats(document_, child(sampler, "output"), expected);
        const auto finite = [](float number) { return std::isfinite(number); };
        if (!std::ranges::all_of(track.times, finite) || !std::ranges::all_of(track.values, finite) ||
            !std::ranges::is_sorted(track.times) || track.values.empty())
            document_.fault(sampler, "a sampler's keys are missing, out of order, or not finite");
        return track;
    }

    Document& document_;
    Draft& draft_;
    Materials materials_;
    std::span<const Json> descriptions_;
    std::vector<std::uint32_t> placed_; ///< For each description, its node in the draft, if it is in the scene.
    std::map<const Json*, std::uint32_t> meshes_, skins_;
};

} // namespace
} // namespace gltf

Status readGltf(Import& import, std::string_view bytes) {
    gltf::Document document(import);
    RONDO_TRY(document.open(bytes));
    return gltf::SceneReader(document).read();
}

} // namespace rondo::importers
