// Compiles each case under mistakes/, and compares its diagnostics with its comments.
#include "cases.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

constexpr std::string_view kOpen = "«", kClose = "»";

/// Takes the expectations and the marks out of a file, and gives the places of the marks.
std::vector<SourceLocation> clean(ProgramFile& file) {
    std::string& text = file.text;
    for (std::size_t at = 0; (at = text.find(" // DS0", at)) != std::string::npos;)
        text.erase(at, text.find('\n', at) - at);
    std::vector<std::pair<std::size_t, std::size_t>> marks;
    for (std::size_t start = 0; (start = text.find(kOpen, start)) != std::string::npos;) {
        const std::size_t end = text.erase(start, kOpen.size()).find(kClose, start);
        text.erase(end, kClose.size());
        marks.emplace_back(start, end - start);
    }
    const SourceFile source = SourceFile::decode(file.path, text).value();
    std::vector<SourceLocation> places;
    places.reserve(marks.size());
    for (const auto& [offset, size] : marks) places.push_back(source.locate(offset, size));
    return places;
}

void check(Case mistaken) {
    std::vector<SourceLocation> marks;
    for (ProgramFile& file : mistaken.files) marks.append_range(clean(file));
    const Game game(mistaken.files);
    const std::vector<Error>& reported = game.diagnostics.all();
    std::vector<Error> spare = reported;
    std::string wrong;

    for (const Case::Comment& comment : mistaken.comments) {
        for (const std::string_view expected : split(comment.text, "// ")) {
            if (!expected.starts_with("DS0")) continue;
            const std::string_view code = expected.substr(0, 6), words = split(expected.substr(6), "\n")[0];
            const auto found = std::ranges::find_if(spare, [&](const Error& error) {
                return error.code == code && error.where.file == comment.file && error.where.line == comment.line &&
                       (error.message.contains(words) || error.hint.contains(words));
            });
            if (found == spare.end())
                wrong += format("line {} lacks {}\n", comment.line, expected);
            else
                spare.erase(found);
        }
    }
    for (const Error& error : spare) wrong += format("line {} has a spare {}\n", error.where.line, error.code);
    for (const SourceLocation& mark : marks)
        if (!std::ranges::contains(reported, mark, &Error::where))
            wrong += format("nothing underlines the mark at {}:{}\n", mark.line, mark.column);
    if (!wrong.empty()) ADD_FAILURE() << wrong << game.messages();
    EXPECT_EQ(game.systems == nullptr, game.diagnostics.hasErrors());
}

const bool kRegistered = registerCases("Mistakes", "mistakes", check);

} // namespace
} // namespace rondo::drift
