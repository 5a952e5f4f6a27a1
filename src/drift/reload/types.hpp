// Which types and fields of a new program stand for those of the one that it replaces.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

class TypeMatch {
public:
    TypeMatch(const Program& old, const Program& next);

    /// A declared type is known by its file and name, whatever its fields or variants have become.
    [[nodiscard]] bool same(FullType old, FullType next) const;
    /// Of a record or an event that the old program declares.
    [[nodiscard]] std::optional<std::uint32_t> successorOf(std::uint32_t record) const;
    /// By field of `next`: the field of `old` that was declared by the same record with the same identity.
    [[nodiscard]] std::vector<std::optional<std::uint32_t>> matchFields(std::uint32_t old, std::uint32_t next) const;

    /// Reports the records that have gone and the fields whose types have changed. True if there are none.
    [[nodiscard]] bool checkRecords(Diagnostics& diagnostics) const;
    /// The refusal of a change of type to `what`.
    [[nodiscard]] Error retyped(const char* code, std::string_view what, FullType old, FullType next,
                                SourceLocation where) const;

    [[nodiscard]] const Program& old() const { return old_; }
    [[nodiscard]] const Program& next() const { return next_; }

private:
    const Program &old_, &next_;
    std::multimap<std::string_view, std::uint32_t> records_; ///< The new ones, by name.
};

/// Empty for a shape that no file declares.
[[nodiscard]] SourceLocation locate(const Shape& shape);

} // namespace rondo::drift
