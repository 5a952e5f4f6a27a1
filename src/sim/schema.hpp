// Checks a document against the JSON Schema that editors use too, so that the two cannot disagree.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::sim {

/// Returns whether `document` fits `schemaName`, a file of schema/. `subject` is what messages call the document.
///
/// Understands `$ref` into `$defs`, `type`, `enum`, `minimum`, `exclusiveMinimum`, `maximum`, `minLength`,
/// `maxLength`, `items`, `minItems`, `maxItems`, `properties`, `required`, `additionalProperties`, the format
/// "color-hex", and:
///
/// - "x-expected": how a message describes a good value.
/// - "x-hint": the hint for a bad one.
/// - "x-status": "not-drawn" for a key that earns a warning, or "kept" for one that earns it and is checked too.
///   An empty list or object, or false, asks for nothing and passes.
[[nodiscard]] bool validate(const Json& document, std::string_view schemaName, std::string_view subject,
                            const SourceFile& file, Diagnostics& diagnostics);

} // namespace rondo::sim
