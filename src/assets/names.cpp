// Finding the parts of a model by what a game calls them.
#include <rondo/assets/shelf.hpp>

#include <algorithm>
#include <charconv>

namespace rondo::assets {
namespace {

/// The number after `prefix`, if it is below `count`.
std::uint32_t indexAfter(std::string_view prefix, std::string_view name, std::size_t count) {
    if (!name.starts_with(prefix)) return kNone;
    name.remove_prefix(prefix.size());
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(name.begin(), name.end(), index);
    return error == std::errc{} && end == name.end() && index < count ? index : kNone;
}

} // namespace

std::uint32_t clipNamed(const Outline& outline, std::string_view name) {
    const std::uint32_t found = outline.findClip(name);
    return found != kNone ? found : indexAfter("clip:", name, outline.clips.size());
}

std::uint32_t nodeNamed(const Outline& outline, std::string_view name) {
    const std::uint32_t found = outline.findNode(name);
    return found != kNone ? found : indexAfter("node:", name, outline.nodes.size());
}

std::uint32_t targetNamed(const Mesh& mesh, std::string_view name) {
    const auto found = std::ranges::find(mesh.targets, name);
    return found != mesh.targets.end() ? static_cast<std::uint32_t>(found - mesh.targets.begin())
                                       : indexAfter({}, name, mesh.targets.size());
}

} // namespace rondo::assets
