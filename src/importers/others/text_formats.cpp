#include "text_formats.hpp"

#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <set>

namespace rondo::importers {
namespace {

/// Goes through a text file's lines, as words.
class Lines {
public:
    explicit Lines(std::string_view bytes)
        : file_(SourceFile::decode({}, bytes).or_else(
              [&](const Error&) { return SourceFile::decode({}, toUtf8(bytes)); })) {
        if (file_) rest_ = file_->text();
    }

    [[nodiscard]] bool isText() const { return file_ && !file_->text().contains('\0'); }

    /// Moves to the next line that says something. One that ends in a backslash goes on to the line after it.
    bool next() {
        words.clear();
        while (!rest_.empty()) {
            const std::size_t size =
                std::ranges::find_if(rest_, [](char c) { return c >= 0 && c <= ' '; }) - rest_.begin();
            const std::string_view word = rest_.substr(0, size);
            if (word.starts_with('#')) {
                rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
            } else if (word == "\\" && rest_.substr(1).starts_with('\n')) {
                rest_.remove_prefix(2);
            } else if (size > 0) {
                words.push_back(word);
                rest_.remove_prefix(size);
            } else {
                if (rest_.front() == '\n' && !words.empty()) break;
                rest_.remove_prefix(1);
            }
        }
        return !words.empty();
    }

    /// From one word to the end of the line, as written.
    [[nodiscard]] std::string_view from(std::size_t word) const {
        return word < words.size() ? std::string_view(words[word].begin(), words.back().end()) : "";
    }
    [[nodiscard]] bool is(std::string_view keyword) const {
        return std::ranges::equal(words[0], keyword, [](char a, char b) { return (a | 0x20) == (b | 0x20); });
    }
    [[nodiscard]] std::unexpected<Error> fault(std::size_t word, std::string message) const {
        return malformed(std::move(message), file_->locate(words[word].data() - file_->text().data()));
    }
    /// Checks that the keyword is followed by numbers alone, and by enough of them.
    [[nodiscard]] Status expectNumbers(std::size_t least) {
        numbers.clear();
        for (std::size_t word = 1; word < words.size(); word++) {
            const std::string_view text = words[word].substr(words[word].starts_with('+') ? 1 : 0);
            double number = 0;
            const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
            if (error != std::errc() || end != text.end())
                return fault(word, format("{} is not a number", quote(text)));
            numbers.push_back(static_cast<float>(std::clamp(number, -1e30, 1e30)));
        }
        if (numbers.size() < least) return fault(0, format("{} needs {} numbers", quote(words[0]), least));
        return {};
    }
    void appendTo(std::string& text) const {
        for (const std::string_view word : words) (text += word) += ' ';
        text.back() = '\n';
    }

    std::vector<std::string_view> words;
    std::vector<float> numbers;

private:
    Result<SourceFile> file_;
    std::string_view rest_;
};

std::string_view unquoted(std::string_view name) {
    return name.size() > 2 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2) : name;
}

bool isOptionOrValue(std::string_view word) {
    float number = 0;
    return word.starts_with('-') || word == "on" || word == "off" || word.size() == 1 ||
           std::from_chars(word.begin(), word.end(), number).ptr == word.end();
}

class ObjTidier {
public:
    explicit ObjTidier(Import& import) : import_(import) {}

    Result<TidyObj> tidy(std::string_view bytes) && {
        Lines lines(bytes);
        if (!lines.isText()) return malformed("an OBJ file is text, and this is not");
        obj_.text = format("mtllib {}\n", TidyObj::kMaterialsName);
        while (lines.next()) RONDO_TRY(takeLine(lines));
        if (!hasFaces_) return fail("import.empty", "there are no triangles in this file");
        for (const std::string& name : used_) {
            if (defined_.contains(name) || !lacksNoLibrary_) continue;
            import_.warn("import.missing-material", format("no material library defines {}", quote(name)));
        }
        return std::move(obj_);
    }

private:
    Status takeLine(Lines& lines) {
        const std::string_view keyword = lines.words[0];
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            const std::size_t kind = keyword == "v" ? 0 : keyword == "vt" ? 1 : 2;
            RONDO_TRY(lines.expectNumbers(kind == 1 ? 1 : 3));
            if (kind == 1) lines.words.resize(3, "0");
            counts_[kind]++;
        } else if (keyword == "f") {
            RONDO_TRY(checkFace(lines));
        } else if (keyword == "usemtl" || keyword == "o" || keyword == "g") {
            if (keyword == "usemtl") used_.emplace(lines.from(1));
            obj_.text += format("{} {}\n", keyword, lines.from(1));
            return {};
        } else {
            if (keyword == "mtllib") return addLibraries(lines);
            if (keyword == "l" || keyword == "p")
                import_.warn("import.not-triangles", "its points and lines are left out");
            return {};
        }
        lines.appendTo(obj_.text);
        return {};
    }

    Status checkFace(const Lines& lines) {
        constexpr std::array kKinds{"vertex", "texture coordinate", "normal"};
        if (lines.words.size() < 4) return lines.fault(0, "a face needs three corners");
        for (std::size_t word = 1; word < lines.words.size(); word++) {
            const std::string_view corner = lines.words[word];
            const char* next = corner.begin();
            for (std::size_t kind = 0; kind < 3 && next != corner.end(); kind++) {
                if (kind > 0 && (*next != '/' || ++next == corner.end())) break;
                if (kind == 1 && *next == '/') continue;
                std::int32_t index = 0;
                next = std::from_chars(next, corner.end(), index).ptr;
                if (index == 0 || std::abs(std::int64_t{index}) > counts_[kind]) {
                    return lines.fault(word, format("{} names a {} that is not among the {} so far", quote(corner),
                                                    kKinds[kind], counts_[kind]));
                }
            }
            if (next != corner.end())
                return lines.fault(word, format("{} is not a corner such as 1/2/3", quote(corner)));
        }
        hasFaces_ = true;
        return {};
    }

    /// The line may have one name with spaces in it, or several names.
    Status addLibraries(const Lines& lines) {
        std::vector names{unquoted(lines.from(1))};
        if (lines.words.size() > 2 && !import_.readNearby(names[0]) && import_.readNearby(lines.words[1]))
            names.assign(lines.words.begin() + 1, lines.words.end());
        for (const std::string_view name : names) {
            const Result<std::string_view> bytes = import_.readNearby(name);
            if (bytes) {
                RONDO_TRY(addLibrary(name, *bytes));
                continue;
            }
            lacksNoLibrary_ = false;
            import_.warn("import.missing-material", "its materials are left out: " + bytes.error().message,
                         bytes.error().hint);
        }
        return {};
    }

    Status addLibrary(std::string_view name, std::string_view bytes) {
        const std::string_view folder = import_.read(name) ? name.substr(0, name.find_last_of("/\\") + 1) : "";
        Lines lines(bytes);
        if (!lines.isText()) return malformed(format("the material library {} is not text", quote(name)));
        constexpr std::array kNumeric{"Kd", "Ke", "Ns", "d", "Tr", "Pr", "Pm"};
        constexpr std::array kMaps{"map_Kd",   "map_Ke", "map_d", "map_Pr", "map_Pm",
                                   "map_bump", "bump",   "norm",  "map_Kn"};
        const auto isKeyword = [&](const char* keyword) { return lines.is(keyword); };
        while (lines.next()) {
            if (lines.is("newmtl")) {
                defined_.emplace(lines.from(1));
                obj_.materials += format("newmtl {}\nKd 1 1 1\n", lines.from(1));
            } else if (const auto* key = std::ranges::find_if(kNumeric, isKeyword); key != kNumeric.end()) {
                if (const Status numbers = lines.expectNumbers(1); !numbers) {
                    const Error& error = numbers.error();
                    return malformed(format("in line {} of {}, {}", error.where.line, quote(name), error.message));
                }
                lines.words[0] = *key;
                if (**key == 'K') lines.words.resize(4, std::string_view(lines.words[1])); // one number is a grey
                lines.appendTo(obj_.materials);
            } else if (const auto* map = std::ranges::find_if(kMaps, isKeyword); map != kMaps.end()) {
                std::size_t path = 1;
                if (lines.from(1).starts_with('-'))
                    while (path + 1 < lines.words.size() && isOptionOrValue(lines.words[path])) path++;
                const char* clamp = lines.from(1).contains("-clamp on") ? "-clamp on " : "";
                obj_.materials += format("{} {}{}{}\n", *map, clamp, folder, unquoted(lines.from(path)));
            }
        }
        return {};
    }

    Import& import_;
    TidyObj obj_;
    std::array<std::int64_t, 3> counts_{};
    std::set<std::string> used_, defined_;
    bool hasFaces_ = false, lacksNoLibrary_ = true;
};

constexpr std::size_t kStlHeader = 84, kStlTriangle = 50, kStlNormal = 12;

Result<std::string> asciiStlToBinary(Lines& lines) {
    std::string stl(kStlHeader, '\0');
    std::vector<float> corners;
    bool ended = false;
    while (lines.next()) {
        ended = lines.is("endsolid") || lines.is("end");
        if (lines.is("vertex")) {
            RONDO_TRY(lines.expectNumbers(3));
            corners.append_range(lines.numbers);
        } else if (lines.is("endfacet")) {
            if (corners.size() != 9) return lines.fault(0, "a facet needs three vertices of three numbers");
            stl.append(kStlNormal, '\0').append(reinterpret_cast<const char*>(corners.data()), 36).append(2, '\0');
            corners.clear();
        }
    }
    if (!ended) return malformed("the file has been cut short: it does not end with 'endsolid'");
    const auto count = static_cast<std::uint32_t>((stl.size() - kStlHeader) / kStlTriangle);
    if (count == 0) return fail("import.empty", "there are no triangles in this file");
    std::memcpy(&stl[kStlHeader - sizeof count], &count, sizeof count);
    return stl;
}

} // namespace

Result<TidyObj> tidyObj(Import& import, std::string_view bytes) {
    return ObjTidier(import).tidy(bytes);
}

Result<std::string> tidyStl(std::string_view bytes) {
    std::uint32_t count = 0;
    if (bytes.size() >= kStlHeader) std::memcpy(&count, &bytes[kStlHeader - sizeof count], sizeof count);
    const std::size_t size = kStlHeader + count * kStlTriangle;
    // A binary file may start with "solid" too, so its size is the better sign.
    if (size != bytes.size())
        if (Lines lines(bytes); lines.isText()) return asciiStlToBinary(lines);
    if (size > bytes.size())
        return malformed(format("the file has been cut short: it has {} of its {} bytes", bytes.size(), size));
    if (count == 0) return fail("import.empty", "there are no triangles in this file");
    std::string stl(bytes.substr(0, size));
    for (std::size_t triangle = kStlHeader; triangle < size; triangle += kStlTriangle)
        std::memset(&stl[triangle], 0, kStlNormal);
    return stl;
}

} // namespace rondo::importers
