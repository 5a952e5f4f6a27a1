#include "physics_use.hpp"

#include <algorithm>

namespace rondo::cli {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr std::string_view kQuotes = "'\"`";
constexpr Words kComponents{"collider3d", "body3d", "character3d", "collision", "rigidbody"};
constexpr Words kQueries{"shapeQuery", "drift/physics"};

/// The word in quotes that `text` starts with, if that is a whole argument. Otherwise it is empty.
std::string_view literalArgument(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    if (text.empty() || !kQuotes.contains(text.front())) return {};
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
    if (end >= text.size() - 1 || text[end] != text.front() || !std::string_view(",)").contains(text[end + 1]))
        return {};
    return text.substr(1, end - 1);
}

/// Whether a script may add a component whose name it works out as it runs.
bool addsUnnamedComponent(std::string_view text) {
    constexpr std::string_view kCall = "addComponent";
    for (std::size_t at = text.find(kCall); at != std::string_view::npos; at = text.find(kCall, at + 1)) {
        const std::string_view rest = text.substr(at + kCall.size());
        if (!rest.starts_with('(') || literalArgument(rest.substr(1)).empty()) return true;
    }
    return false;
}

} // namespace

PhysicsUse guessPhysicsUse(const Survey& survey) {
    const auto isMentioned = [&](std::string_view word) { return survey.text.contains(word); };
    const auto isQuoted = [&](std::string_view word) {
        return std::ranges::any_of(kQuotes, [&](char mark) { return isMentioned(mark + std::string(word) + mark); });
    };
    if (std::ranges::any_of(kComponents, isQuoted)) return PhysicsUse::Likely;
    const bool isPossible = std::ranges::any_of(kComponents, isMentioned) ||
                            std::ranges::any_of(kQueries, isMentioned) || addsUnnamedComponent(survey.text);
    return isPossible ? PhysicsUse::Possible : PhysicsUse::None;
}

} // namespace rondo::cli
