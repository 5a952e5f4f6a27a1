// A measurement of a game that failed means nothing, so any error ends the program.
#pragma once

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

} // namespace rondo
