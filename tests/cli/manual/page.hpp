// As much of Markdown as the manual's tests need.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace rondo::cli::manual {

/// A fenced block. Its fence reads "LANGUAGE NAME", and may leave out either.
struct Sample {
    std::string language, name, text;
    std::string section; ///< The heading above it.
    int line = 0;

    [[nodiscard]] bool namesAFile() const { return name.contains('.'); }
};

struct Link {
    std::string target;
    int line = 0;
};

struct Page {
    /// `file` is a path from the top of the repository.
    explicit Page(std::string file);

    std::string path, text;
    std::vector<Sample> samples;
    std::vector<Link> links;
    std::set<std::string> anchors;
};

/// README.md, and all that is in docs/.
std::vector<Page> readManual();

std::vector<std::string> split(std::string_view text, std::string_view separator);
/// The letters, digits and underscores that start `text`, and any of `others` among them.
std::string leadingWord(std::string_view text, std::string_view others = "");

} // namespace rondo::cli::manual
