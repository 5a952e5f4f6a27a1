#include "reload/types.hpp"

#include <ranges>

namespace rondo::drift {
namespace {

std::string_view pathOf(const Shape& shape) {
    return shape.file ? std::string_view(shape.file->path()) : "";
}

bool isEvent(const Program& program, std::uint32_t shape) {
    return std::ranges::contains(program.tasks.events, shape, &EventType::shape);
}

/// The record, or the base of it, that declares the field.
std::uint32_t declarerOf(const Shapes& shapes, std::uint32_t record, std::size_t field) {
    for (auto base = shapes[record].base; base && field < shapes[*base].members.size(); base = shapes[record].base)
        record = *base;
    return record;
}

std::string_view spell(const Program& program, FullType type) {
    return type.type == Type::Row ? program.components[type.index].definition.name : program.shapes.spell(type);
}

} // namespace

SourceLocation locate(const Shape& shape) {
    return shape.file ? shape.file->locate(shape.span.offset, shape.span.size) : SourceLocation{};
}

TypeMatch::TypeMatch(const Program& old, const Program& next) : old_(old), next_(next) {
    for (std::uint32_t index = 0; index < next.shapes.size(); index++)
        if (next.shapes[index].creator) records_.emplace(next.shapes[index].name, index);
}

bool TypeMatch::same(FullType old, FullType next) const {
    if (old.type != next.type) return false;
    if (!hasShape(old.type)) return spell(old_, old) == spell(next_, next);
    const Shape &before = old_.shapes[old.index], &after = next_.shapes[next.index];
    if (old.type == Type::Record || old.type == Type::Enum || old.type == Type::Opaque)
        return before.name == after.name && pathOf(before) == pathOf(after);
    return std::ranges::equal(before.members, after.members,
                              [this](const auto& a, const auto& b) { return same(a.type, b.type); });
}

std::optional<std::uint32_t> TypeMatch::successorOf(std::uint32_t record) const {
    const auto [first, last] = records_.equal_range(old_.shapes[record].name);
    for (const std::uint32_t next : std::ranges::subrange(first, last) | std::views::values)
        if (same({Type::Record, record}, {Type::Record, next}) && isEvent(old_, record) == isEvent(next_, next))
            return next;
    return std::nullopt;
}

std::vector<std::optional<std::uint32_t>> TypeMatch::matchFields(std::uint32_t old, std::uint32_t next) const {
    const std::vector<Shape::Member>&before = old_.shapes[old].members, &after = next_.shapes[next].members;
    std::vector<std::optional<std::uint32_t>> sources(after.size());
    for (std::uint32_t field = 0; field < after.size(); field++) {
        for (std::uint32_t source = 0; source < before.size() && !sources[field]; source++) {
            if (before[source].identity == after[field].identity &&
                same({Type::Record, declarerOf(old_.shapes, old, source)},
                     {Type::Record, declarerOf(next_.shapes, next, field)}))
                sources[field] = source;
        }
    }
    return sources;
}

bool TypeMatch::checkRecords(Diagnostics& diagnostics) const {
    const std::size_t errors = diagnostics.errorCount();
    for (std::uint32_t record = 0; record < old_.shapes.size(); record++) {
        const Shape& before = old_.shapes[record];
        // An event lasts no longer than its delivery, unless a task keeps it; that is found when the task moves.
        if (!before.creator || isEvent(old_, record)) continue;
        const std::optional<std::uint32_t> next = successorOf(record);
        if (!next) {
            diagnostics.error("DS0931", format("the record {} has gone from this file", before.name),
                              {std::string(pathOf(before))},
                              format("keep 'data {} {{}}' there until the game starts again", before.name));
            continue;
        }
        const Shape& after = next_.shapes[*next];
        for (const auto [field, source] : std::views::zip(std::views::iota(0U), matchFields(record, *next))) {
            const Shape::Member& member = after.members[field];
            if (!source || declarerOf(next_.shapes, *next, field) != next) continue;
            if (const FullType was = before.members[*source].type; !same(was, member.type))
                diagnostics.add(retyped("DS0930", format("{}.{}", after.name, member.name), was, member.type,
                                        after.file->locate(member.span.offset, member.span.size)));
        }
    }
    return diagnostics.errorCount() == errors;
}

Error TypeMatch::retyped(const char* code, std::string_view what, FullType old, FullType next,
                         SourceLocation where) const {
    const std::string_view before = spell(old_, old), after = spell(next_, next);
    return {code,
            format("{} cannot change from {} to {}{} while the game runs", what, before,
                   before == after ? "another file's " : "", after),
            std::move(where), "give it another name, so that it starts afresh, or start the game again"};
}

} // namespace rondo::drift
