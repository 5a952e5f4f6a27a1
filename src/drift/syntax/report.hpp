// Places in a DriftScript file, and messages about them.
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::drift {

/// A range of bytes in a file.
struct Span {
    std::uint32_t offset = 0, size = 0;

    [[nodiscard]] std::uint32_t end() const { return offset + size; }
    [[nodiscard]] Span through(Span last) const { return {offset, std::max(last.end(), offset) - offset}; }
};

/// Reports on one file.
class Reporter {
public:
    Reporter(const SourceFile& file, Diagnostics& diagnostics) : file_(&file), diagnostics_(&diagnostics) {}

    [[nodiscard]] const SourceFile& file() const { return *file_; }
    [[nodiscard]] std::string_view text(Span span) const {
        return std::string_view(file_->text()).substr(span.offset, span.size);
    }
    [[nodiscard]] SourceLocation locate(Span span) const { return file_->locate(span.offset, span.size); }
    [[nodiscard]] std::size_t errorCount() const { return diagnostics_->errorCount(); }
    /// True once further errors would only be dropped, so that a hopeless file is given up quickly.
    [[nodiscard]] bool flooded() const { return errorCount() >= kMostErrors; }

    void error(const char* code, Span span, std::string message, std::string hint = {}) const {
        diagnostics_->error(code, std::move(message), flooded() ? SourceLocation{} : locate(span), std::move(hint));
    }
    void warning(const char* code, Span span, std::string message, std::string hint = {}) const {
        diagnostics_->warning(code, std::move(message), locate(span), std::move(hint));
    }

private:
    static constexpr std::size_t kMostErrors = 50;

    const SourceFile* file_;
    Diagnostics* diagnostics_;
};

} // namespace rondo::drift
