// What is in a model's chunks. One list of each record's fields drives both the writer and the reader.
#pragma once

#include "container.hpp"

#include <rondo/assets/model.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

namespace rondo::assets {

inline constexpr Tag kOutlineTag{'O', 'U', 'T', 'L'}, kContentsTag{'C', 'O', 'N', 'T'},
    kProvenanceTag{'P', 'R', 'O', 'V'}, kPartTag{'P', 'A', 'R', 'T'}, kBandTag{'B', 'A', 'N', 'D'},
    kClipTag{'C', 'L', 'I', 'P'}, kSplatTag{'S', 'P', 'L', 'T'};

/// Appends the bands of one texture, in the order of their chunks.
void cutIntoBands(const TextureInfo& info, std::uint32_t texture, std::vector<Band>& bands);

[[nodiscard]] inline std::size_t splatsIn(const CloudInfo& cloud, std::size_t run) {
    return std::min<std::size_t>(CloudInfo::kRunLength, cloud.count - run * CloudInfo::kRunLength);
}

// clang-format off
inline auto fields(Vec3& r) { return std::tie(r.x, r.y, r.z); }
inline auto fields(Quat& r) { return std::tie(r.x, r.y, r.z, r.w); }
inline auto fields(Transform& r) { return std::tie(r.position, r.rotation, r.scale); }
inline auto fields(Affine& r) { return std::tie(r.x, r.y, r.z, r.origin); }

inline auto fields(Node& r) { return std::tie(r.name, r.parent, r.rest, r.mesh, r.skin, r.weights); }
inline auto fields(ClipInfo& r) { return std::tie(r.name, r.seconds); }
inline auto fields(Outline& r) {
    return std::tie(r.nodes, r.bounds.low, r.bounds.high, r.clips, r.hull, r.surface.points, r.surface.indices);
}

inline auto fields(Mesh& r) { return std::tie(r.firstPart, r.partCount, r.targets); }
inline auto fields(PartInfo& r) {
    return std::tie(r.material, r.vertexCount, r.indexCount, r.detailCount, r.triangleCount, r.jointCount,
                    r.targetCount, r.centre, r.radius, r.morphReach);
}
inline auto fields(Material& r) {
    return std::tie(r.name, r.color, r.metalness, r.roughness, r.emissive, r.emissiveStrength, r.alphaMode,
                    r.alphaCutoff, r.doubleSided, r.unlit, r.normalScale, r.occlusionStrength, r.occlusionUsesSecondUv,
                    r.uvScale, r.uvOffset, r.albedoMap, r.normalMap, r.ormMap, r.emissiveMap);
}
inline auto fields(TextureInfo& r) {
    return std::tie(r.size.width, r.size.height, r.format, r.wrapU, r.wrapV, r.pixelated);
}
inline auto fields(Skin& r) { return std::tie(r.joints, r.inverseBinds); }
inline auto fields(CloudInfo& r) { return std::tie(r.count, r.degree, r.harmonicScale, r.centre, r.radius); }
inline auto fields(Contents& r) { return std::tie(r.meshes, r.parts, r.materials, r.textures, r.skins, r.cloud); }

inline auto fields(Track& r) { return std::tie(r.node, r.property, r.interpolation, r.times, r.values); }
inline auto fields(Clip& r) { return std::tie(r.tracks); }

inline auto fields(Provenance::Input& r) { return std::tie(r.path, r.digest); }
inline auto fields(Error& r) { return std::tie(r.code, r.message, r.hint); }
inline auto fields(Provenance& r) { return std::tie(r.inputs, r.warnings); }
// clang-format on

template <class T>
concept List = requires(T list) { list.emplace_back(); } || std::same_as<T, std::string>;

template <class T>
void writeRecord(T& value, std::string& to) {
    if constexpr (std::is_scalar_v<T>) {
        to.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::range<T>) {
        auto count = static_cast<std::uint32_t>(value.size());
        if constexpr (List<T>) writeRecord(count, to);
        for (auto& item : value) writeRecord(item, to);
    } else {
        std::apply([&](auto&... field) { (writeRecord(field, to), ...); }, fields(value));
    }
}

/// False if the bytes run out, or hold a number that is not finite.
template <class T>
[[nodiscard]] bool readRecord(T& value, std::span<const std::byte>& from) {
    if constexpr (std::is_scalar_v<T>) {
        if (from.size() < sizeof value || (std::same_as<T, bool> && from[0] > std::byte{1})) return false;
        std::memcpy(&value, from.data(), sizeof value);
        from = from.subspan(sizeof value);
        if constexpr (std::floating_point<T>) return std::isfinite(value);
        return true;
    } else if constexpr (List<T>) {
        std::uint32_t count = 0;
        bool good = readRecord(count, from);
        // It grows with what is really there, whatever the count claims.
        for (; good && count > 0; count--) {
            value.push_back({});
            good = readRecord(value.back(), from);
        }
        return good;
    } else if constexpr (std::ranges::range<T>) {
        return std::ranges::all_of(value, [&](auto& item) { return readRecord(item, from); });
    } else {
        return std::apply([&](auto&... field) { return (readRecord(field, from) && ...); }, fields(value));
    }
}

} // namespace rondo::assets
