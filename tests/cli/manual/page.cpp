#include "page.hpp"

#include "copying.hpp"
#include "support/testing.hpp"

#include <algorithm>

namespace rondo::cli::manual {
namespace {

/// As GitHub makes one.
std::string anchorOf(std::string_view heading) {
    std::string anchor;
    for (const unsigned char letter : heading) {
        if (std::isalnum(letter) || letter == '_' || letter == '-') anchor += static_cast<char>(std::tolower(letter));
        if (letter == ' ') anchor += '-';
    }
    return anchor;
}

void findLinks(const std::string& line, int number, std::vector<Link>& links) {
    bool isCode = false;
    for (std::size_t at = 0; at < line.size(); at++) {
        if (line[at] == '`') isCode = !isCode;
        if (!isCode && line.compare(at, 2, "](") == 0)
            links.emplace_back(line.substr(at + 2, line.find(')', at) - at - 2), number);
    }
}

} // namespace

Page::Page(std::string file) : path(std::move(file)), text(test::readFile(test::sourcePath(path))) {
    std::string section;
    bool isFenced = false;
    int number = 0;
    for (const std::string& line : split(text, "\n")) {
        number++;
        const std::string_view unindented =
            std::string_view(line).substr(std::min(line.find_first_not_of(' '), line.size()));
        if (unindented.starts_with("```")) {
            isFenced = !isFenced;
            std::vector<std::string> words = split(unindented.substr(3), " ");
            words.resize(2);
            if (isFenced) samples.emplace_back(words[0], words[1], "", section, number);
        } else if (isFenced) {
            samples.back().text += line + "\n";
        } else if (line.starts_with('#')) {
            section = line.substr(line.find(' ') + 1);
            std::string anchor = anchorOf(section);
            for (int repeat = 1; !anchors.insert(anchor).second; repeat++)
                anchor = anchorOf(section) + "-" + std::to_string(repeat);
        } else {
            findLinks(line, number, links);
        }
    }
}

std::vector<Page> readManual() {
    std::vector<Page> pages{Page("README.md")};
    for (const std::string& name : filesUnder(test::sourcePath("docs")))
        if (name.ends_with(".md")) pages.emplace_back("docs/" + name);
    return pages;
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + separator.size();
    }
    return parts;
}

std::string leadingWord(std::string_view text, std::string_view others) {
    const auto belongs = [&](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_' || others.contains(letter);
    };
    return {text.begin(), std::ranges::find_if_not(text, belongs)};
}

} // namespace rondo::cli::manual
