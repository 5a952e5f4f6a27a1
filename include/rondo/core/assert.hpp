// Checks for Rondo's own bugs and for misuse of the C++ API. Bad input gets an `Error` instead.
#pragma once

namespace rondo::detail {
[[noreturn]] void assertionFailed(const char* condition, const char* file, int line);
}

/// Checked in every build.
#define RONDO_CHECK(condition)                                                                                         \
    ((condition) ? void() : ::rondo::detail::assertionFailed(#condition, __FILE_NAME__, __LINE__))

/// Checked in the sanitizer build only, for hot paths.
#ifdef NDEBUG
#define RONDO_ASSERT(condition) static_cast<void>(false && (condition))
#else
#define RONDO_ASSERT(condition) RONDO_CHECK(condition)
#endif
