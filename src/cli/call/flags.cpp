#include "flags.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace rondo::cli {
namespace {

using Problem = std::optional<std::string>;

/// A finite number at the start of `text`, which is left holding what follows it.
std::optional<double> takeNumber(std::string_view& text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(end - text.data());
    return error == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace

Flag& Flags::value(std::string name, std::string valueName, std::string help, ValueReader read) {
    return all_.emplace_back(std::move(name), std::move(valueName), std::move(help), std::move(read));
}

Flag& Flags::toggle(std::string name, std::string help, bool& into) {
    return all_.emplace_back(Flag{.name = std::move(name), .help = std::move(help), .toggle = &into});
}

Flag& Flags::operand(std::string name, std::string help, ValueReader read) {
    return all_.emplace_back(
        Flag{.name = std::move(name), .help = std::move(help), .read = std::move(read), .required = true});
}

ValueReader text(std::string& into) {
    return [&into](const std::string& given) -> Problem {
        into = given;
        return std::nullopt;
    };
}

ValueReader textThatIsNotEmpty(std::string& into) {
    return [&into](const std::string& given) { return given.empty() ? "it is empty" : text(into)(given); };
}

ValueReader oneOf(std::vector<std::string> words, std::function<void(std::size_t)> keep) {
    return [words = std::move(words), keep = std::move(keep)](const std::string& given) -> Problem {
        if (const auto found = std::ranges::find(words, given); found != words.end()) {
            keep(found - words.begin());
            return std::nullopt;
        }
        std::string list;
        for (const std::string& word : words)
            list += (list.empty() ? "" : &word == &words.back() ? " or " : ", ") + word;
        return format("{} is not {}", quote(given), list);
    };
}

ValueReader oneOf(const std::vector<std::string>& words, std::string& into) {
    return oneOf(words, [words, &into](std::size_t word) { into = words[word]; });
}

ValueReader anyNumber(std::optional<double>& into) {
    return [&into](const std::string& given) -> Problem {
        std::string_view rest = given;
        into = takeNumber(rest);
        return into && rest.empty() ? Problem() : format("{} is not a number", quote(given));
    };
}

ValueReader duration(std::optional<double>& into) {
    return [&into](const std::string& given) -> Problem {
        constexpr double kDay = 24 * 3600;
        static const std::map<std::string_view, double> kUnits{{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}};
        std::string_view unit = given;
        const double count = takeNumber(unit).value_or(0);
        into = kUnits.contains(unit) ? count * kUnits.at(unit) : 0;
        if (*into > 0 && *into <= kDay) return std::nullopt;
        return format("{} is not a time such as 10s or 2m, of up to 24h", quote(given));
    };
}

ValueReader wholeNumberTo(std::function<void(std::uint64_t)> keep, std::uint64_t least, std::uint64_t most) {
    return [keep = std::move(keep), least, most](const std::string& given) -> Problem {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), value);
        if (error != std::errc() || end != given.data() + given.size() || value < least || value > most) {
            return format("{} is not a whole number {}", quote(given),
                          most == UINT64_MAX ? "of 0 or more" : format("from {} to {}", least, most));
        }
        keep(value);
        return std::nullopt;
    };
}

} // namespace rondo::cli
