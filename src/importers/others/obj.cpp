#include "lines.hpp"
#include "text_formats.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <set>

namespace rondo::importers {
namespace {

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
        if (!hasFaces_) return noTriangles();
        for (const std::string& name : used_) {
            if (defined_.contains(name) || lacksLibrary_) continue;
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
                if (kind > 0 && *next != '/') break;
                if (kind > 0) next++;
                if (next == corner.end()) break;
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
            lacksLibrary_ = true;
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
    bool hasFaces_ = false, lacksLibrary_ = false;
};

} // namespace

Result<TidyObj> tidyObj(Import& import, std::string_view bytes) {
    return ObjTidier(import).tidy(bytes);
}

} // namespace rondo::importers
