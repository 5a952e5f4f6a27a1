#include "escaping.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cctype>

namespace rondo::cli {
namespace {

/// Of one well-formed character. XML has no way at all to write most controls, U+FFFE or U+FFFF.
bool isShowable(std::string_view character) {
    if (character.size() == 1) return character == "\t" || character == "\n" || !std::iscntrl(character[0]);
    const bool isUpperControl = character >= "\xc2\x80" && character <= "\xc2\x9f";
    return !isUpperControl && character != "\xef\xbf\xbe" && character != "\xef\xbf\xbf";
}

std::string replaced(std::string_view text, char from, std::string_view to) {
    std::string result;
    for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
    return result;
}

} // namespace

std::string visible(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t size = utf8SequenceLength(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
        if (size > 0 && isShowable(character))
            shown += character;
        else
            for (const char byte : character) shown += format("\\x{:02x}", byte & 0xff);
        text.remove_prefix(character.size());
    }
    return shown;
}

std::string visibleLine(std::string_view text) {
    return replaced(visible(text), '\n', "\\n");
}

std::string shellWord(std::string_view text) {
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) || std::string_view("_-./").contains(c); };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) return std::string(text);
    if (visibleLine(text) == text) return "'" + replaced(text, '\'', R"('\'')") + "'";
    return "$'" + visibleLine(replaced(replaced(text, '\\', R"(\\)"), '\'', R"(\')")) + "'";
}

std::string urlWord(std::string_view text) {
    std::string word;
    for (const unsigned char byte : text)
        word += std::isalnum(byte) || byte == '-' ? format("{:c}", byte) : format("%{:02X}", byte);
    return word;
}

std::string xmlText(std::string_view text) {
    return replaced(replaced(replaced(visible(text), '&', "&amp;"), '<', "&lt;"), '>', "&gt;");
}

std::string xmlAttribute(std::string_view text) {
    return replaced(replaced(replaced(xmlText(text), '"', "&quot;"), '\n', "&#10;"), '\t', "&#9;");
}

} // namespace rondo::cli
