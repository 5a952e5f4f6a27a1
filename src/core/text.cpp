#include <rondo/core/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace rondo {
namespace {

constexpr std::size_t kLongestQuote = 80;
constexpr std::size_t kMostListed = 12;

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b) {
    const std::size_t width = b.size() + 1;
    std::vector<std::size_t> cost((a.size() + 1) * width);
    for (std::size_t i = 0; i <= a.size(); i++) {
        for (std::size_t j = 0; j <= b.size(); j++) {
            std::size_t& best = cost[i * width + j];
            if (i == 0 || j == 0) {
                best = i + j;
                continue;
            }
            const bool same = lower(a[i - 1]) == lower(b[j - 1]);
            best = std::min({cost[(i - 1) * width + j] + 1, cost[i * width + j - 1] + 1,
                             cost[(i - 1) * width + j - 1] + (same ? 0 : 1)});
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1]))
                best = std::min(best, cost[(i - 2) * width + j - 2] + 1);
        }
    }
    return cost.back();
}

} // namespace

std::string detail::formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

std::optional<std::string_view> nearestWord(std::string_view word, std::span<const std::string_view> candidates) {
    if (word.size() > kLongestQuote) return std::nullopt;
    std::optional<std::string_view> nearest;
    std::size_t least = word.size() / 3 + (word.size() > 1 ? 2 : 1);
    for (const std::string_view candidate : candidates) {
        if (candidate.size() > kLongestQuote) continue;
        const std::size_t distance = editDistance(word, candidate);
        if (distance < least && distance < candidate.size()) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestWord(std::string_view word, std::span<const std::string_view> candidates) {
    if (const auto nearest = nearestWord(word, candidates)) return format("did you mean {}?", quote(*nearest));
    if (candidates.empty() || candidates.size() > kMostListed) return {};
    std::string list = candidates.size() == 1 ? "the only choice is " : "the choices are ";
    for (std::size_t i = 0; i < candidates.size(); i++) {
        if (i > 0) list += i + 1 == candidates.size() ? " and " : ", ";
        list += quote(candidates[i]);
    }
    return list;
}

std::string quote(std::string_view text) {
    std::string quoted = "'";
    while (!text.empty() && quoted.size() <= kLongestQuote) {
        const std::size_t size = utf8SequenceLength(text);
        const auto first = static_cast<unsigned char>(text[0]);
        if (size == 0 || first < ' ' || first == 0x7f)
            quoted += format("\\x{:02x}", first);
        else
            quoted += text.substr(0, size);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return quoted + (text.empty() ? "'" : "...'");
}

std::size_t utf8SequenceLength(std::string_view text) {
    if (text.empty()) return 0;
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return 1;
    const std::size_t size = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    if (first < 0xc2 || first > 0xf4 || text.size() < size) return 0;
    char32_t code = first & (0x7f >> size);
    for (const char next : text.substr(1, size - 1)) {
        if ((next & 0xc0) != 0x80) return 0;
        code = code << 6 | (next & 0x3f);
    }
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return overlong || surrogate || code > 0x10ffff ? 0 : size;
}

void appendUtf8(std::string& text, char32_t codePoint) {
    if (codePoint < 0x80) {
        text += static_cast<char>(codePoint);
        return;
    }
    const int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xff80 >> following) | (codePoint >> (6 * following)));
    for (int i = following - 1; i >= 0; i--) text += static_cast<char>(0x80 | ((codePoint >> (6 * i)) & 0x3f));
}

} // namespace rondo
