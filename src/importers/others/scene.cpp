// Reads every format but glTF, by way of assimp.
#include "files.hpp"
#include "materials.hpp"
#include "readers.hpp"
#include "vertices.hpp"

#include <rondo/core/text.hpp>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <ranges>

namespace rondo::importers {
namespace {

std::string nameOf(const aiString& name) {
    return toUtf8(name.C_Str());
}

Point pointOf(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Affine affineOf(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

Vertex vertexOf(const aiMesh& mesh, std::size_t index) {
    Vertex vertex{pointOf(mesh.mVertices[index]), mesh.mNormals ? pointOf(mesh.mNormals[index]) : Point{}};
    if (const aiVector3D* uvs = mesh.mTextureCoords[0]) vertex.uv = {uvs[index].x, 1 - uvs[index].y};
    if (const aiColor4D* colors = mesh.mColors[0]) {
        const auto [red, green, blue, alpha] = colors[index];
        vertex.color = {toUnorm16(toLinear(red)), toUnorm16(toLinear(green)), toUnorm16(toLinear(blue)),
                        toUnorm16(alpha)};
    }
    return vertex;
}

std::vector<MorphDelta> morphsOf(const aiMesh& mesh, std::size_t targets) {
    std::vector<MorphDelta> deltas(mesh.mNumAnimMeshes > 0 ? targets * mesh.mNumVertices : 0);
    for (std::size_t target = 0; target < mesh.mNumAnimMeshes; target++) {
        const aiAnimMesh& shape = *mesh.mAnimMeshes[target];
        for (std::size_t i = 0; i < std::min(shape.mNumVertices, mesh.mNumVertices); i++) {
            MorphDelta& delta = deltas[target * mesh.mNumVertices + i];
            if (shape.mVertices)
                std::ranges::copy(pointOf(shape.mVertices[i] - mesh.mVertices[i]), delta.position.begin());
            if (shape.mNormals && mesh.mNormals)
                std::ranges::copy(pointOf(shape.mNormals[i] - mesh.mNormals[i]), delta.normal.begin());
        }
    }
    return deltas;
}

void writeValue(const aiVectorKey& key, std::span<float> to) {
    std::ranges::copy(pointOf(key.mValue), to.begin());
}

void writeValue(const aiQuatKey& key, std::span<float> to) {
    std::ranges::copy(std::array{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}, to.begin());
}

void writeValue(const aiMeshMorphKey& key, std::span<float> to) {
    for (std::size_t i = 0; i < key.mNumValuesAndWeights; i++)
        if (key.mValues[i] < to.size()) to[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
}

class SceneConverter {
public:
    SceneConverter(Import& import, const aiScene& scene)
        : import_(import), draft_(import.draft), scene_(scene), bank_(import) {}

    Status convert() {
        placeNodes();
        for (std::uint32_t node = 0; node < sources_.size(); node++) RONDO_TRY(dress(node));
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) addClip(*animation);
        return bank_.status();
    }

private:
    void placeNodes() {
        for (std::vector waiting{std::pair<const aiNode*, std::uint32_t>(scene_.mRootNode, kNone)}; !waiting.empty();) {
            const auto [node, parent] = waiting.back();
            waiting.pop_back();
            for (const aiNode* child : std::views::reverse(std::span(node->mChildren, node->mNumChildren)))
                waiting.emplace_back(child, sources_.size());
            named_.emplace(node->mName.C_Str(), sources_.size());
            sources_.push_back(node);
            // Assimp makes up names, such as "<STL_BINARY>", or the file's own.
            const bool madeUp = node->mName.data[0] == '<' || node->mName.C_Str() == import_.source().fileName();
            const std::string name = madeUp ? "" : nameOf(node->mName);
            draft_.outline.nodes.push_back({name, parent, decompose(affineOf(node->mTransformation))});
        }
    }

    [[nodiscard]] std::uint32_t nodeNamed(const std::string& name) const {
        const auto found = named_.find(name);
        return found == named_.end() ? kNone : found->second;
    }

    Status dress(std::uint32_t index) {
        const std::vector<unsigned> ids(sources_[index]->mMeshes,
                                        sources_[index]->mMeshes + sources_[index]->mNumMeshes);
        if (ids.empty()) return {};
        Node& node = draft_.outline.nodes[index];
        std::vector<std::string> targets;
        for (const unsigned id : ids) {
            const aiMesh& mesh = *scene_.mMeshes[id];
            for (std::size_t target = targets.size(); target < mesh.mNumAnimMeshes; target++)
                targets.push_back(nameOf(mesh.mAnimMeshes[target]->mName));
        }
        node.weights.resize(targets.size());
        if (const auto known = rigidMeshes_.find(ids); known != rigidMeshes_.end()) {
            node.mesh = known->second;
            return {};
        }

        Skin skin{{index}, {Affine{}}}; // a vertex that no bone moves follows the node
        for (const unsigned id : ids) RONDO_TRY(addMesh(*scene_.mMeshes[id], targets.size(), skin));
        node.mesh = import_.closeMesh(std::move(targets));
        if (skin.joints.size() == 1) {
            rigidMeshes_[ids] = node.mesh;
        } else {
            node.skin = draft_.contents.skins.size();
            draft_.contents.skins.push_back(std::move(skin));
        }
        return {};
    }

    Status addMesh(const aiMesh& mesh, std::size_t targets, Skin& skin) {
        Part part;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3)
                part.indices.append_range(std::span(face.mIndices, 3));
            else
                import_.warn("import.not-triangles", "its points and lines are left out");
        }
        if (part.indices.empty()) return {};
        const auto [material, isNew] = materials_.emplace(mesh.mMaterialIndex, materials_.size());
        if (isNew)
            draft_.contents.materials.push_back(convertMaterial(*scene_.mMaterials[material->first], scene_, bank_));
        part.material = material->second;

        part.vertices.reserve(mesh.mNumVertices);
        for (std::size_t index = 0; index < mesh.mNumVertices; index++) part.vertices.push_back(vertexOf(mesh, index));
        part.morphs = morphsOf(mesh, targets);
        std::vector<Pull> pulls(mesh.mNumBones > 0 ? mesh.mNumVertices : 0);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            Result<std::uint16_t> joint = jointFor(*bone, skin);
            RONDO_TRY(joint);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                if (weight.mVertexId < pulls.size()) pulls[weight.mVertexId].add(*joint, weight.mWeight);
        }
        for (const Pull& pull : pulls) part.influences.push_back(pull.influences(0));
        return addPart(import_, std::move(part), MissingNormals::Creased);
    }

    Result<std::uint16_t> jointFor(const aiBone& bone, Skin& skin) const {
        const std::uint32_t node = nodeNamed(bone.mName.C_Str());
        if (node == kNone) return malformed(format("there is no node for the bone {}", quote(bone.mName.C_Str())));
        const Affine inverseBind = affineOf(bone.mOffsetMatrix);
        for (std::size_t joint = 1; joint < skin.joints.size(); joint++)
            if (skin.joints[joint] == node && skin.inverseBinds[joint] == inverseBind) return joint;
        if (skin.joints.size() > UINT16_MAX) return fail("import.too-large", "a mesh has more than 65,535 bones");
        skin.joints.push_back(node);
        skin.inverseBinds.push_back(inverseBind);
        return skin.joints.size() - 1;
    }

    void addClip(const aiAnimation& animation) {
        constexpr double kUsualRate = 25;
        const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kUsualRate;
        Clip clip;
        const auto addTrack = [&](std::uint32_t node, Property property, std::size_t width, auto keys) {
            if (node == kNone || keys.empty() || width == 0) return;
            Track& track = clip.tracks.emplace_back(node, property);
            for (const auto& key : keys) {
                track.times.push_back(static_cast<float>(key.mTime / rate));
                track.values.resize(track.values.size() + width);
                writeValue(key, std::span(track.values).last(width));
            }
        };
        for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
            const std::uint32_t node = nodeNamed(channel->mNodeName.C_Str());
            addTrack(node, Property::Position, 3, std::span(channel->mPositionKeys, channel->mNumPositionKeys));
            addTrack(node, Property::Rotation, 4, std::span(channel->mRotationKeys, channel->mNumRotationKeys));
            addTrack(node, Property::Scale, 3, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
        }
        for (const aiMeshMorphAnim* channel :
             std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
            const std::string name = channel->mName.C_Str();
            const std::uint32_t node = nodeNamed(name.substr(0, name.rfind('*'))); // FBX adds "*0"
            if (node == kNone) continue;
            addTrack(node, Property::Weights, draft_.outline.nodes[node].weights.size(),
                     std::span(channel->mKeys, channel->mNumKeys));
        }
        import_.addClip(animation.mName.C_Str(), std::move(clip));
    }

    Import& import_;
    Draft& draft_;
    const aiScene& scene_;
    TextureBank bank_;
    std::vector<const aiNode*> sources_; ///< For each node.
    std::map<std::string, std::uint32_t> named_;
    std::map<std::vector<unsigned>, std::uint32_t> rigidMeshes_;
    std::map<unsigned, std::uint32_t> materials_;
};

} // namespace

Status readWithAssimp(Import& import, std::string_view bytes) {
    Assimp::Importer assimp;
    auto* files = new AssimpFiles(import);
    assimp.SetIOHandler(files); // which now owns it
    Result<std::string> name = files->prepare(bytes);
    RONDO_TRY(name);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    import.supervisor().report("reading", 0.05);
    const aiScene* scene =
        assimp.ReadFile(*name, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GlobalScale |
                                   aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
    if (scene && scene->mRootNode) {
        import.supervisor().report("reading", 0.2);
        return SceneConverter(import, *scene).convert();
    }

    const std::string problem = toUtf8(assimp.GetErrorString());
    if (problem.contains("bad_alloc")) return outOfMemory();
    if (!assimp.IsExtensionSupported(import.source().extension())) {
        return fail("import.unsupported", "this is not a kind of model or picture that can be imported", {},
                    "glTF, OBJ, STL, FBX, Collada and PLY can be, among others");
    }
    return malformed("the file is damaged, or of a kind that cannot be read: " + problem.substr(0, 300));
}

} // namespace rondo::importers
