#include "builtins.hpp"

#include <rondo/world/appearance.hpp>

namespace rondo {
namespace {

using Role = ComponentDef::Role;

/// Lists the members of a struct as fields, with the struct's defaults.
template <class Struct>
class Members {
public:
    explicit Members(std::string name) : definition_{std::move(name), {}, Role::Engine} {}

    template <class T>
    Members& add(const char* name, T Struct::* member, std::span<const std::string_view> choices = {}) {
        addValue(name, defaults_.*member);
        definition_.fields.back().choices.assign(choices.begin(), choices.end());
        return *this;
    }

    ComponentDef done() { return std::move(definition_); }

private:
    void addValue(const std::string& name, const Color& color) {
        addValue(name + "R", color.r);
        addValue(name + "G", color.g);
        addValue(name + "B", color.b);
        addValue(name + "A", color.a);
    }

    template <class T>
    void addValue(const std::string& name, const T& value) {
        const FieldType type = std::is_same_v<T, float>    ? FieldType::F32
                               : std::is_same_v<T, bool>   ? FieldType::Bool
                               : std::is_same_v<T, Entity> ? FieldType::Entity
                               : std::is_same_v<T, TextId> ? FieldType::Text
                                                           : FieldType::U8;
        const auto offset = reinterpret_cast<const char*>(&value) - reinterpret_cast<const char*>(&defaults_);
        definition_.fields.push_back({name, type, FieldValue(value), {}, static_cast<std::uint32_t>(offset)});
    }

    Struct defaults_;
    ComponentDef definition_;
};

ComponentDef transform() {
    ComponentDef definition{"Transform", {}, Role::Hidden};
    for (const char* name : {"x", "y", "z"}) definition.fields.push_back({name, FieldType::F64});
    for (const char* name : {"qx", "qy", "qz"}) definition.fields.push_back({name, FieldType::F32});
    for (const char* name : {"qw", "sx", "sy", "sz"})
        definition.fields.push_back({name, FieldType::F32, FieldValue(1.0F)});
    return definition;
}

ComponentDef node() {
    ComponentDef definition{"node", {}, Role::Hidden};
    for (const char* name : {"parent", "firstChild", "lastChild", "next", "previous"})
        definition.fields.push_back({name, FieldType::Entity});
    return definition;
}

ComponentDef oneText(const char* name) {
    return {name, {{"text", FieldType::Text}}, Role::Hidden};
}

} // namespace

std::vector<ComponentDef> builtInComponents() {
    return {
        transform(),
        node(),
        {"inactive", {}, Role::Hidden},
        oneText("id"),
        oneText("name"),
        oneText("tags"),
        oneText("props"),
        Members<Primitive>("primitive")
            .add("kind", &Primitive::shape, kShapeNames)
            .add("visible", &Primitive::visible)
            .add("width", &Primitive::width)
            .add("height", &Primitive::height)
            .add("depth", &Primitive::depth)
            .add("color", &Primitive::color)
            .add("emissive", &Primitive::emissive)
            .add("metalness", &Primitive::metalness)
            .add("roughness", &Primitive::roughness)
            .done(),
        Members<DrawnAs>("drawnAs").add("source", &DrawnAs::source).done(),
        Members<CameraComponent>("camera")
            .add("projection", &CameraComponent::projection, kProjectionNames)
            .add("enabled", &CameraComponent::enabled)
            .add("fov", &CameraComponent::fov)
            .add("size", &CameraComponent::size)
            .add("near", &CameraComponent::nearClip)
            .add("far", &CameraComponent::farClip)
            .add("clearColor", &CameraComponent::clearColor)
            .add("priority", &CameraComponent::priority)
            .done(),
        Members<LightComponent>("light")
            .add("kind", &LightComponent::kind, kLightKindNames)
            .add("enabled", &LightComponent::enabled)
            .add("shinesDown", &LightComponent::shinesDown)
            .add("color", &LightComponent::color)
            .add("intensity", &LightComponent::intensity)
            .add("range", &LightComponent::range)
            .add("innerAngle", &LightComponent::innerAngle)
            .add("outerAngle", &LightComponent::outerAngle)
            .done(),
        Members<SceneSettings>("scene")
            .add("id", &SceneSettings::id)
            .add("camera", &SceneSettings::camera)
            .add("background", &SceneSettings::background)
            .add("ambient", &SceneSettings::ambient)
            .add("ambientIntensity", &SceneSettings::ambientIntensity)
            .done(),
    };
}

} // namespace rondo
