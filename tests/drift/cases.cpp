#include "cases.hpp"

#include <algorithm>
#include <filesystem>

namespace rondo::drift {
namespace {

void addLine(ProgramFile& file, std::uint32_t number, std::string_view line) {
    file.text.append(number - 1 - std::ranges::count(file.text, '\n'), '\n');
    file.text += line;
    file.text += '\n';
}

std::vector<Case> readCases(const std::string& path) {
    const std::string whole = test::readFile(path);
    std::vector<Case> cases{{path + ":1", {{"main.drs"}}}}; // The first is what all the others begin with.
    std::size_t file = 0;
    std::uint32_t number = 0;
    for (std::string_view rest = whole; !rest.empty();) {
        std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        number++;
        if (consume(line, "// ===")) {
            cases.push_back({format("{}:{}:{}", path, number, line), cases[0].files, cases[0].comments});
            file = 0;
        } else if (consume(line, "// --- ")) {
            file = cases.back().files.size();
            cases.back().files.push_back({std::string(split(line, " ")[0]), {}, line.ends_with(" listed")});
        } else {
            Case& current = cases.back();
            addLine(current.files[file], number, line);
            if (const std::size_t start = line.find("// "); start != std::string_view::npos)
                current.comments.push_back({current.files[file].path, number, std::string(line.substr(start + 3))});
        }
    }
    if (cases.size() > 1) cases.erase(cases.begin());
    return cases;
}

class CaseFile final : public testing::Test {
public:
    CaseFile(std::string path, void (*check)(Case)) : path_(std::move(path)), check_(check) {}

    void TestBody() override {
        for (Case& each : readCases(path_)) {
            SCOPED_TRACE(each.place);
            check_(std::move(each));
        }
    }

private:
    std::string path_;
    void (*check_)(Case);
};

} // namespace

bool registerCases(const char* suite, std::string_view folder, void (*check)(Case)) noexcept {
    const std::string root = test::sourcePath(format("tests/drift/{}/", folder));
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root))
        if (entry.path().extension() == ".drs") paths.push_back(entry.path().string());
    std::ranges::sort(paths);
    for (const std::string& path : paths) {
        const std::string name = path.substr(root.size(), path.rfind('.') - root.size());
        testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, path.c_str(), 1,
                              [=]() -> testing::Test* { return std::make_unique<CaseFile>(path, check).release(); });
    }
    return true;
}

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    while (true) {
        while (consume(text, " ")) {
        }
        const std::size_t end = text.find(separator);
        const std::string_view part = text.substr(0, end);
        parts.push_back(part.substr(0, part.find_last_not_of(' ') + 1));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + separator.size());
    }
}

} // namespace rondo::drift
