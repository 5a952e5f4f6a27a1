#pragma once

#include <rondo/core/color.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/sheet.hpp>

namespace rondo {

/// Lists the members of a struct as fields, with the struct's defaults.
template <class Struct>
class Members {
public:
    explicit Members(std::string name) : definition_{std::move(name), {}, ComponentDef::Role::Engine} {}

    template <class T>
    Members& add(const char* name, T Struct::* member, std::span<const std::string_view> choices = {}) {
        addValue(name, defaults_.*member);
        definition_.fields.back().choices.assign(choices.begin(), choices.end());
        return *this;
    }

    ComponentDef done() { return std::move(definition_); }
    /// For a component whose fields are not what a reader would want to see.
    ComponentDef describedBy(decltype(ComponentDef::describe) describe) {
        definition_.role = ComponentDef::Role::Hidden;
        definition_.describe = describe;
        return done();
    }

private:
    void addValue(const std::string& name, const Playback& playback) {
        addValue(name + "Clip", playback.clip);
        addValue(name + "Loop", playback.loop);
        addValue(name + "StartTick", playback.startTick);
        addValue(name + "StartSeconds", playback.startSeconds);
        addValue(name + "Rate", playback.rate);
    }

    void addValue(const std::string& name, const Sheet& sheet) {
        addValue(name + "Left", sheet.left);
        addValue(name + "Top", sheet.top);
        addValue(name + "Width", sheet.areaWidth);
        addValue(name + "Height", sheet.areaHeight);
        addValue(name + "CellWidth", sheet.cellWidth);
        addValue(name + "CellHeight", sheet.cellHeight);
        addValue(name + "Spacing", sheet.spacing);
    }

    template <class T, std::size_t Count>
    void addValue(const std::string& name, const std::array<T, Count>& values) {
        for (std::size_t i = 0; i < Count; i++) addValue(format("{}{}", name, i), values[i]);
    }

    void addValue(const std::string& name, const Color& color) {
        addValue(name + "R", color.r);
        addValue(name + "G", color.g);
        addValue(name + "B", color.b);
        addValue(name + "A", color.a);
    }

    template <class T>
    void addValue(const std::string& name, const T& value) {
        const FieldType type = std::is_same_v<T, float>           ? FieldType::F32
                               : std::is_same_v<T, double>        ? FieldType::F64
                               : std::is_same_v<T, std::int32_t>  ? FieldType::I32
                               : std::is_same_v<T, std::uint32_t> ? FieldType::U32
                               : std::is_same_v<T, std::uint64_t> ? FieldType::U64
                               : std::is_same_v<T, bool>          ? FieldType::Bool
                               : std::is_same_v<T, Entity>        ? FieldType::Entity
                               : std::is_same_v<T, TextId>        ? FieldType::Text
                                                                  : FieldType::U8;
        const auto offset = reinterpret_cast<const char*>(&value) - reinterpret_cast<const char*>(&defaults_);
        definition_.fields.push_back({name, type, FieldValue(value), {}, static_cast<std::uint32_t>(offset)});
    }

    Struct defaults_;
    ComponentDef definition_;
};

} // namespace rondo
