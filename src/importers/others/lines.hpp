// Goes through the lines of an OBJ, MTL or STL file, as words.
#pragma once

#include <rondo/core/source.hpp>

namespace rondo::importers {

class Lines {
public:
    explicit Lines(std::string_view bytes);
    Lines(const Lines&) = delete;
    Lines& operator=(const Lines&) = delete;

    [[nodiscard]] bool isText() const { return file_ && !file_->text().contains('\0'); }

    /// Moves to the next line that says something. One that ends in a backslash goes on to the line after it.
    bool next();

    /// Whether the line starts with this word, in any case.
    [[nodiscard]] bool is(std::string_view keyword) const;
    /// From one word to the end of the line, as written.
    [[nodiscard]] std::string_view from(std::size_t word) const;
    [[nodiscard]] std::unexpected<Error> fault(std::size_t word, std::string message) const;
    /// Checks that the keyword is followed by numbers alone, and by enough of them, and puts them in `numbers`.
    [[nodiscard]] Status expectNumbers(std::size_t least);
    void appendTo(std::string& text) const;

    std::vector<std::string_view> words;
    std::vector<float> numbers;

private:
    Result<SourceFile> file_;
    std::string_view rest_;
};

} // namespace rondo::importers
