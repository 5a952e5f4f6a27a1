// Takes one field out of a description, by a path such as "transform.rotation[3]".
//
//     FieldPicker picker("components.Ball.y");
//     world.describeEntity(ball, picker);
//     if (const FieldText height = picker.picked()) ...
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/core/tracing.hpp>

namespace rondo {

/// What is left of `path` after its first steps, if those are `step`.
[[nodiscard]] std::optional<std::string_view> pathAfter(std::string_view path, std::string_view step);

/// The path starts inside the first value that is visited. An empty one picks all of that.
class FieldPicker final : public Visitor {
public:
    /// `path` must outlive the picker.
    explicit FieldPicker(std::string_view path) : rest_(path) {}

    /// Whether a member with this name, visited next, would be of use. Asking spares describing the others.
    [[nodiscard]] bool wants(std::string_view name) const;
    [[nodiscard]] FieldText picked() const;

    void null(std::string_view name) override;
    void boolean(std::string_view name, bool value) override;
    void integer(std::string_view name, std::int64_t value) override;
    void unsignedInteger(std::string_view name, std::uint64_t value) override;
    void number(std::string_view name, double value) override;
    void single(std::string_view name, float value) override;
    void text(std::string_view name, std::string_view value) override;
    void beginObject(std::string_view name) override { begin(name, Place::Object); }
    void beginList(std::string_view name) override { begin(name, Place::List); }
    void end() override;

private:
    /// What the search is inside.
    enum class Place : std::uint8_t { Start, Object, List, End };

    /// What is left of the path after the next value, if that lies on it.
    [[nodiscard]] std::optional<std::string_view> follow(std::string_view name) const;
    /// Passes a value that has no parts. Returns whether to write it.
    [[nodiscard]] bool keeps(std::string_view name);
    void begin(std::string_view name, Place container);

    std::string_view rest_;
    Place place_ = Place::Start;
    std::size_t index_ = 0;                ///< Of the next item of the list.
    std::size_t skipped_ = 0, copied_ = 0; ///< How many containers are open off the path, and within the field.
    JsonWriter writer_;
};

} // namespace rondo
