// How a verb declares what it takes. Only parser.cpp, which is slow to compile, knows the library behind this.
//
//     flags.value("--port", "N", "The port to listen on (7777)", wholeNumber(arguments.port, 1, 65535));
//     flags.toggle("--watch", "Play it in a window", arguments.watch).excludes = {"--json"};
//     flags.operand("ADDRESS", "The host's", text(arguments.address));
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rondo::cli {

/// Keeps a value from the command line. If it cannot, it says what is wrong with it.
using ValueReader = std::function<std::optional<std::string>(const std::string& text)>;

struct Flag {
    std::string name, valueName, help;
    ValueReader read;
    bool* toggle = nullptr; ///< Instead of `read`.
    bool required = false, repeats = false;
    std::vector<std::string> excludes; ///< Flags that were declared before it.
};

class Flags {
public:
    Flag& value(std::string name, std::string valueName, std::string help, ValueReader read);
    Flag& toggle(std::string name, std::string help, bool& into);
    /// A value that is known by its place, and is required.
    Flag& operand(std::string name, std::string help, ValueReader read);

    [[nodiscard]] const std::deque<Flag>& all() const { return all_; }

private:
    std::deque<Flag> all_;
};

[[nodiscard]] ValueReader text(std::string& into);
[[nodiscard]] ValueReader textThatIsNotEmpty(std::string& into);
[[nodiscard]] ValueReader oneOf(const std::vector<std::string>& words, std::string& into);
/// `keep` gets the index of the word.
[[nodiscard]] ValueReader oneOf(std::vector<std::string> words, std::function<void(std::size_t)> keep);
[[nodiscard]] ValueReader anyNumber(std::optional<double>& into);
/// "10s", "2m" or "500ms", in seconds.
[[nodiscard]] ValueReader duration(std::optional<double>& into);
[[nodiscard]] ValueReader wholeNumberTo(std::function<void(std::uint64_t)> keep, std::uint64_t least = 0,
                                        std::uint64_t most = UINT64_MAX);

template <class Number>
[[nodiscard]] ValueReader wholeNumber(Number& into, std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) {
    return wholeNumberTo([&into](std::uint64_t value) { into = static_cast<Number>(value); }, least, most);
}

} // namespace rondo::cli
