// What the fuzzers share.
#pragma once

#include <rondo/core/assert.hpp>
#include <rondo/core/source.hpp>

namespace rondo::drift {

/// Fails on bytes that are not text.
inline Result<SourceFile> asFile(const std::uint8_t* data, std::size_t size) {
    return SourceFile::decode("main.drs", {reinterpret_cast<const char*>(data), size});
}

/// Each must have a code, words and a place.
inline void checkDiagnostics(const Diagnostics& diagnostics) {
    for (const Error& error : diagnostics.all())
        RONDO_CHECK(!error.code.empty() && !error.message.empty() && error.where.line > 0);
}

} // namespace rondo::drift
