#include "import.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::importers {

Result<std::string_view> Import::read(std::string_view name) {
    auto found = files_.find(name);
    if (found == files_.end()) {
        found = files_.emplace(name, source_.read(name)).first;
        const Result<std::string>& bytes = found->second;
        if (bytes) supervisor_.allowFor(bytes->size());
        if (name != source_.fileName())
            draft.provenance.inputs.push_back({std::string(name), bytes ? hashText(*bytes) : 0});
    }
    return found->second.transform([](const std::string& bytes) { return std::string_view(bytes); });
}

Result<std::string_view> Import::readNearby(std::string_view name) {
    Result<std::string_view> bytes = read(name);
    const std::string_view last = name.substr(name.find_last_of("/\\") + 1);
    for (const char* folder : {"", "textures/"}) {
        if (bytes) break;
        if (Result<std::string_view> nearby = read(folder + std::string(last))) bytes = *nearby;
    }
    return bytes;
}

void Import::warn(std::string code, std::string message, std::string hint) {
    constexpr std::size_t kMostWarnings = 50;
    std::vector<Error>& warnings = draft.provenance.warnings;
    if (warnings.size() < kMostWarnings && !std::ranges::contains(warnings, message, &Error::message))
        warnings.push_back({.code = std::move(code), .message = std::move(message), .hint = std::move(hint)});
}

std::uint32_t Import::closeMesh(std::vector<std::string> targets) {
    std::vector<Mesh>& meshes = draft.contents.meshes;
    const std::uint32_t first = meshes.empty() ? 0 : meshes.back().firstPart + meshes.back().partCount;
    for (std::size_t target = 0; target < targets.size(); target++)
        if (targets[target].empty()) targets[target] = format("target{}", target);
    meshes.push_back({first, static_cast<std::uint32_t>(draft.parts.size() - first), std::move(targets)});
    return meshes.size() - 1;
}

void Import::addClip(std::string_view name, Clip clip) {
    const std::string stem = name.empty() ? format("clip{}", draft.clips.size()) : toUtf8(name);
    std::string unique = stem;
    for (std::size_t number = draft.clips.size(); draft.outline.findClip(unique) != kNone; number++)
        unique = format("{}.{}", stem, number);

    float start = 0, end = 0;
    for (const Track& track : clip.tracks) start = std::min(start, track.times.front());
    for (Track& track : clip.tracks) {
        for (float& time : track.times) time -= start;
        end = std::max(end, track.times.back());
    }
    draft.outline.clips.push_back({std::move(unique), end});
    draft.clips.push_back(std::move(clip));
}

std::unexpected<Error> malformed(std::string message, SourceLocation where) {
    return fail("import.malformed", std::move(message), std::move(where));
}

std::unexpected<Error> noTriangles() {
    return fail("import.empty", "there are no triangles in this file");
}

std::string toUtf8(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const std::size_t length = utf8SequenceLength(text);
        if (length == 0) appendUtf8(result, static_cast<unsigned char>(text.front()));
        result += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

Transform decompose(const Affine& matrix) {
    const double handedness = dot(cross(matrix.x, matrix.y), matrix.z) < 0 ? -1 : 1;
    Transform transform{.position = matrix.origin,
                        .scale = {length(matrix.x) * handedness, length(matrix.y), length(matrix.z)}};
    Vec3 x = normalized(matrix.x) * handedness, y = normalized(matrix.y), z = normalized(matrix.z);
    // An axis that is squashed flat still has a direction, if the other two have.
    if (x == Vec3{}) x = cross(y, z);
    if (y == Vec3{}) y = cross(z, x);
    if (z == Vec3{}) z = cross(x, y);
    if (x != Vec3{} && y != Vec3{}) transform.rotation = normalized(Quat::fromAxes(x, y, z));
    return transform;
}

} // namespace rondo::importers
