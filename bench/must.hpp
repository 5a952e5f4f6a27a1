// A measurement of a game that failed means nothing, so any error ends the program.
#pragma once

#include <rondo/core/files.hpp>
#include <rondo/core/source.hpp>

#include <cstdio>
#include <cstdlib>

namespace rondo {

[[noreturn]] inline void stop(const Error& error) {
    std::fputs(formatError(error).c_str(), stderr);
    std::exit(1);
}

inline void must(const Status& status) {
    if (!status) stop(status.error());
}

template <class T>
T must(Result<T> result) {
    if (!result) stop(result.error());
    return *std::move(result);
}

inline void mustWrite(const std::string& path, std::string_view bytes) {
    if (const std::error_code error = replaceFile(path, bytes)) stop({"bench.write", error.message(), {path}});
}

} // namespace rondo
