#include "lines.hpp"

#include "import.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace rondo::importers {

Lines::Lines(std::string_view bytes) : file_(SourceFile::decode({}, bytes)) {
    if (!file_) file_ = SourceFile::decode({}, toUtf8(bytes));
    if (file_) rest_ = file_->text();
}

bool Lines::next() {
    const auto isSpace = [](unsigned char letter) { return letter <= ' '; };
    words.clear();
    while (!rest_.empty()) {
        const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, isSpace));
        if (word.starts_with('#')) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        } else if (rest_.starts_with("\\\n")) {
            rest_.remove_prefix(2);
        } else if (!word.empty()) {
            words.push_back(word);
            rest_.remove_prefix(word.size());
        } else {
            if (rest_.front() == '\n' && !words.empty()) break;
            rest_.remove_prefix(1);
        }
    }
    return !words.empty();
}

bool Lines::is(std::string_view keyword) const {
    return std::ranges::equal(words[0], keyword, [](char a, char b) { return (a | 0x20) == (b | 0x20); });
}

std::string_view Lines::from(std::size_t word) const {
    return word < words.size() ? std::string_view(words[word].begin(), words.back().end()) : "";
}

std::unexpected<Error> Lines::fault(std::size_t word, std::string message) const {
    return malformed(std::move(message), file_->locate(words[word].data() - file_->text().data()));
}

Status Lines::expectNumbers(std::size_t least) {
    numbers.clear();
    for (std::size_t word = 1; word < words.size(); word++) {
        const std::string_view text = words[word].substr(words[word].starts_with('+') ? 1 : 0);
        double number = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
        if (error != std::errc() || end != text.end()) return fault(word, format("{} is not a number", quote(text)));
        numbers.push_back(static_cast<float>(std::clamp(number, -1e30, 1e30)));
    }
    if (numbers.size() < least) return fault(0, format("{} needs {} numbers", quote(words[0]), least));
    return {};
}

void Lines::appendTo(std::string& text) const {
    for (const std::string_view word : words) (text += word) += ' ';
    text.back() = '\n';
}

} // namespace rondo::importers
