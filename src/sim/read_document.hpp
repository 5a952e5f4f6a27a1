#pragma once

#include "schema.hpp"

namespace rondo::sim {

/// The JSON in `file`, if it fits `schemaName`.
inline std::optional<Json> readDocument(const SourceFile& file, std::string_view schemaName, Diagnostics& diagnostics) {
    Result<Json> document = parseJson(file);
    if (!document) diagnostics.add(document.error());
    if (!document || !validate(*document, schemaName, "the file", file, diagnostics)) return std::nullopt;
    return std::move(*document);
}

} // namespace rondo::sim
