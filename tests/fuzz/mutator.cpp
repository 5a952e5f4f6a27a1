// Changes whole tokens and lines. Far more of those programs get past the parser than when bytes are changed.
#include "input.hpp"
#include "syntax/lexer.hpp"

#include <rondo/world/random.hpp>

using namespace rondo;
using namespace rondo::drift;

namespace {

constexpr std::string_view kPieces[] = {
    "none",  "some(1)", "Ok(1)",     "Err(1)",   "[]",    "[1]",      "[0]",
    "?",     "?.",      "len",       "push",     "world", "World",    "tick",
    "_",     "0",       "255",       "\"\"",     "f32?",  "List<u8>", "Result<u8, bool>",
    "@pure", "@hot",    "fixedTime", "Transform"};

void mutate(std::string& text, const SourceFile& file, std::span<const Token> tokens, Random& random) {
    const auto any = [&](const auto& items) {
        return items[random.below(static_cast<std::uint32_t>(std::size(items)))];
    };
    const Token target = any(tokens);
    Token other = any(tokens);
    const auto replace = [&](std::string_view with) { text.replace(target.span.offset, target.span.size, with); };
    switch (random.below(8)) {
    case 0: return replace(any(reservedWords()));
    case 1: return replace(any(kPieces));
    case 2: return replace(format("{} {}", target.text, any(kPieces)));
    case 3:
        text.insert(text.rfind('\n', target.span.offset) + 1,
                    format("{}\n", file.line(file.locate(other.span.offset).line)));
        return;
    case 4: return replace("");
    default:
        for (int tries = 0; tries < 10 && other.kind != target.kind; tries++) other = any(tokens);
        return replace(other.text);
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    Random random(seed);
    const Result<SourceFile> file = asFile(data, size);
    if (!file || random.below(8) == 0) return LLVMFuzzerMutate(data, size, room);
    Diagnostics ignored;
    std::string text = file->text();
    mutate(text, *file, tokenize(Reporter(*file, ignored)), random);
    return text.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)
