#include <rondo/core/field_picker.hpp>
#include <rondo/core/text.hpp>

#include <cmath>

namespace rondo {
namespace {

std::string_view nameOfOddNumber(double value) {
    if (std::isnan(value)) return "NaN";
    return value > 0 ? "Infinity" : "-Infinity";
}

} // namespace

std::optional<std::string_view> pathAfter(std::string_view path, std::string_view step) {
    if (!path.starts_with(step)) return std::nullopt;
    path.remove_prefix(step.size());
    if (path.empty() || path.front() == '[') return path;
    return path.front() == '.' && path.size() > 1 ? std::optional(path.substr(1)) : std::nullopt;
}

std::optional<std::string_view> FieldPicker::follow(std::string_view name) const {
    if (skipped_ > 0 || place_ == Place::End) return std::nullopt;
    if (place_ == Place::Start) return rest_;
    return place_ == Place::List ? pathAfter(rest_, format("[{}]", index_)) : pathAfter(rest_, name);
}

bool FieldPicker::wants(std::string_view name) const {
    return copied_ > 0 || follow(name);
}

FieldText FieldPicker::picked() const {
    return writer_.json().empty() ? FieldText() : writer_.json();
}

bool FieldPicker::keeps(std::string_view name) {
    if (copied_ > 0) return true;
    const bool found = follow(name) == "";
    if (skipped_ == 0) index_++;
    if (found) place_ = Place::End;
    return found;
}

void FieldPicker::begin(std::string_view name, Place container) {
    const std::optional<std::string_view> rest = follow(name);
    if (keeps(name)) {
        copied_++;
        container == Place::List ? writer_.beginList(name) : writer_.beginObject(name);
    } else if (rest) {
        rest_ = *rest;
        place_ = container;
        index_ = 0;
    } else {
        skipped_++;
    }
}

void FieldPicker::end() {
    if (copied_ > 0) {
        copied_--;
        writer_.end();
    } else if (skipped_ > 0) {
        skipped_--;
    } else {
        place_ = Place::End;
    }
}

void FieldPicker::null(std::string_view name) {
    if (keeps(name)) writer_.null(name);
}

void FieldPicker::boolean(std::string_view name, bool value) {
    if (keeps(name)) writer_.boolean(name, value);
}

void FieldPicker::integer(std::string_view name, std::int64_t value) {
    if (keeps(name)) writer_.integer(name, value);
}

void FieldPicker::unsignedInteger(std::string_view name, std::uint64_t value) {
    if (keeps(name)) writer_.unsignedInteger(name, value);
}

void FieldPicker::number(std::string_view name, double value) {
    if (!std::isfinite(value)) return text(name, nameOfOddNumber(value));
    if (keeps(name)) writer_.number(name, value);
}

void FieldPicker::single(std::string_view name, float value) {
    if (!std::isfinite(value)) return number(name, value);
    if (keeps(name)) writer_.single(name, value);
}

void FieldPicker::text(std::string_view name, std::string_view value) {
    if (keeps(name)) writer_.text(name, value);
}

} // namespace rondo
