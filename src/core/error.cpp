#include <rondo/core/assert.hpp>
#include <rondo/core/error.hpp>

#include <cstdio>
#include <cstdlib>

namespace rondo {

void detail::assertionFailed(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "rondo: %s:%d: assertion failed: %s\n", file, line, condition);
    std::abort();
}

std::unexpected<Error> fail(std::string code, std::string message, SourceLocation where, std::string hint) {
    return std::unexpected(Error{std::move(code), std::move(message), std::move(where), std::move(hint)});
}

void Diagnostics::add(Error error) {
    constexpr std::size_t kMostKept = 50;
    std::size_t& count = error.severity == Severity::Warning ? warnings_ : errors_;
    if (++count <= kMostKept) all_.push_back(std::move(error));
}

void Diagnostics::error(std::string code, std::string message, SourceLocation where, std::string hint) {
    add({std::move(code), std::move(message), std::move(where), std::move(hint)});
}

void Diagnostics::warning(std::string code, std::string message, SourceLocation where, std::string hint) {
    add({std::move(code), std::move(message), std::move(where), std::move(hint), Severity::Warning});
}

const Error* Diagnostics::firstError() const {
    for (const Error& error : all_)
        if (error.severity != Severity::Warning) return &error;
    return nullptr;
}

} // namespace rondo
