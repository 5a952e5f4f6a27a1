#include "document.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace rondo::importers::gltf {
namespace {

constexpr std::array kKnownExtensions{"KHR_texture_transform",   "KHR_mesh_quantization",   "EXT_meshopt_compression",
                                      "KHR_meshopt_compression", "EXT_mesh_gpu_instancing", "EXT_texture_webp",
                                      "KHR_texture_basisu",      "KHR_lights_punctual"};

bool isFloat(const Json& value) {
    return value.kind == Json::Kind::Number && std::abs(value.number) <= FLT_MAX;
}

bool isBelow(const Json& value, double limit) {
    return isFloat(value) && value.number >= 0 && value.number < limit && value.number == std::floor(value.number);
}

} // namespace

Status Document::open(std::string_view bytes) {
    const bool isBinary = bytes.starts_with("glTF");
    Result<std::string_view> json = isBinary ? splitGlb(bytes) : bytes;
    RONDO_TRY(json);
    Result<SourceFile> file = SourceFile::decode(import_.source().path, *json);
    Result<Json> root = file.and_then([](const SourceFile& text) { return parseJson(text); });
    if (!root && isBinary) return malformed("its JSON is damaged: " + root.error().message);
    if (!root && import_.source().extension() == ".glb") return malformed("it does not start as a GLB file does");
    RONDO_TRY(root);
    root_ = *std::move(root);
    if (!isBinary) text_ = *std::move(file);

    const std::string_view version = text(child(root_, "asset"), "version");
    if (version.empty()) return malformed("this is not glTF: it has no asset.version");
    if (!version.starts_with('2'))
        return fail("import.unsupported", format("this is glTF {}, and only glTF 2 is read", quote(version)));
    for (const Json& name : list(root_, "extensionsRequired")) {
        if (name.text.starts_with("KHR_materials_") || std::ranges::contains(kKnownExtensions, name.text)) continue;
        fault(name, format("{} is not supported", quote(name.text)), "import.unsupported",
              name.text.contains("draco") ? "export it without Draco compression" : "export it without that extension");
    }
    return status_;
}

void Document::fault(const Json& place, std::string_view message, std::string code, std::string hint) {
    if (!status_) return;
    const auto holds = [&](const Json& value) { return place.offset - value.offset < value.size; };
    std::string holder;
    for (const JsonMember& member : root_.members) {
        if (!holds(member.value)) continue;
        const std::vector<Json>& items = member.value.items;
        const auto item = std::ranges::find_if(items, holds);
        holder = item == items.end() ? member.key + ": " : format("{}[{}]: ", member.key, item - items.begin());
    }
    status_ = fail(std::move(code), holder + std::string(message),
                   text_ && present(place) ? text_->locate(place.offset) : SourceLocation{}, std::move(hint));
}

const Json* Document::typed(const Json& object, std::string_view key, Json::Kind kind) {
    const Json& value = child(object, key);
    if (value.kind == kind) return &value;
    if (present(value))
        fault(value, format("{} must be {}, not {}", quote(key), Json{.kind = kind}.kindName(), value.kindName()));
    return nullptr;
}

std::span<const Json> Document::list(const Json& object, std::string_view key) {
    const Json* value = typed(object, key, Json::Kind::Array);
    return value ? value->items : std::span<const Json>();
}

std::string_view Document::text(const Json& object, std::string_view key) {
    const Json* value = typed(object, key, Json::Kind::String);
    return value ? value->text : std::string_view();
}

float Document::number(const Json& object, std::string_view key, float fallback) {
    const Json* value = typed(object, key, Json::Kind::Number);
    if (value && !isFloat(*value)) fault(*value, format("{} is too large", quote(key)));
    return value && isFloat(*value) ? static_cast<float>(value->number) : fallback;
}

std::uint32_t Document::whole(const Json& object, std::string_view key, std::optional<std::uint32_t> fallback) {
    const Json& value = child(object, key);
    if (isBelow(value, kNone)) return static_cast<std::uint32_t>(value.number);
    if (present(value)) fault(value, format("{} must be a whole number below {}", quote(key), kNone));
    if (!fallback) fault(object, format("{} is missing", quote(key)));
    return fallback.value_or(0);
}

std::span<const Json> Document::numberList(const Json& object, std::string_view key, std::size_t count) {
    const std::span<const Json> items = list(object, key);
    if (items.empty() || (items.size() == count && std::ranges::all_of(items, isFloat))) return items;
    fault(child(object, key), format("{} must be {} numbers", quote(key), count));
    return {};
}

std::uint32_t Document::indexIn(std::string_view listName, const Json& reference) {
    const std::size_t count = list(root_, listName).size();
    if (isBelow(reference, static_cast<double>(count))) return static_cast<std::uint32_t>(reference.number);
    if (present(reference))
        fault(reference, format("{} is not the index of one of the {} {}", quote(reference.dump()), count, listName));
    return kNone;
}

const Json& Document::itemOf(std::string_view listName, const Json& reference) {
    const std::uint32_t index = indexIn(listName, reference);
    if (index == kNone) return child({}, {});
    const Json& item = list(root_, listName)[index];
    if (item.kind != Json::Kind::Object) fault(item, format("this must be an object, not {}", item.kindName()));
    return item;
}

} // namespace rondo::importers::gltf
