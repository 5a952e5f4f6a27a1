#include "title.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::player {
namespace {

constexpr std::size_t kLongestMessage = 120;

/// " in main.mjs:3: the start of the message"
std::string summaryOf(const Error& error) {
    const std::string& message = error.message;
    std::size_t size = std::min({message.find('\n'), message.size(), kLongestMessage});
    while (size > 0 && (message[size] & 0xC0) == 0x80) size--; // Not half a character.
    std::string place = error.where.file.empty() ? "" : " in " + error.where.file;
    if (error.where.line > 0) place += format(":{}", error.where.line);
    return format("{}: {}{}", place, message.substr(0, size), size < message.size() ? "..." : "");
}

} // namespace

std::string Title::text() const {
    if (refusal) return format("{} ({}edit refused{})", name, failure ? "stopped; " : "", summaryOf(*refusal));
    if (failure)
        return format("{} (stopped at tick {} by an error{})", name, failure->tick.value_or(0), summaryOf(*failure));
    return name;
}

} // namespace rondo::player
