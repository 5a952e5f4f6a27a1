// The manual is true: its samples run, its links lead somewhere, and it has every flag.
// manual/README.md says how a sample is marked.
#include "command.hpp"

#include "copying.hpp"
#include "manual/reader.hpp"

#include <algorithm>
#include <map>

namespace rondo::cli::manual {
namespace {

namespace fs = std::filesystem;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

constexpr std::string_view kHole = "<<sample>>";

/// The words that begin with two dashes.
std::vector<std::string> flagsIn(const std::string& text) {
    std::vector<std::string> flags;
    for (const std::string& word : split(text, " "))
        if (word.starts_with("--")) flags.push_back(leadingWord(word, "-"));
    return flags;
}

/// A step is taken in its turn, by the page's one reader.
bool isStep(const Sample& sample) {
    return sample.namesAFile() || sample.language == "console";
}

/// The frame that the fence names, else the one that the sample's shape suggests, if any.
std::string frameOf(const Sample& sample) {
    const std::string& text = sample.text;
    if (!sample.name.empty()) return sample.name;
    if (sample.language == "drs") return "system";
    if (sample.language == "js") {
        if (text.contains("export class")) return "class";
        return text.starts_with("({") || text.starts_with("input =>") ? "behavior" : "statements";
    }
    if (sample.language != "json") return "";
    if (text.contains("\"scenes\"")) return "game";
    return text.starts_with("{ \"id\"") ? "entities" : "keys";
}

class Manual : public Command {
protected:
    const std::string& help(const std::string& verb) {
        if (!helps_.contains(verb)) helps_[verb] = rondo({verb, "--help"}).out;
        return helps_[verb];
    }

    std::vector<std::string> verbs() {
        std::vector<std::string> names;
        for (const std::string& line : split(rondo({"--help"}).out, "\n  "))
            if (std::islower(line[0])) names.push_back(leadingWord(line));
        return names;
    }

    void takeSteps(const Page& page) {
        Reader reader(folder.path());
        for (const Sample& sample : page.samples) {
            if (!isStep(sample)) continue;
            AssertionResult result = isUsed(sample, page);
            if (result) result = reader.follow(sample);
            if (!report(result, sample, page)) return;
        }
    }

    AssertionResult tryAlone(const Sample& sample, const Page& page) {
        const std::string frame = frameOf(sample);
        if (frame == "output") return test::succeeded(parseJson(sample.text));
        if (!frame.empty()) return runInFrame(sample, page, frame);
        if (sample.language == "sh") return hasRealFlags(sample);
        if (sample.language == "cpp" || sample.language == "cmake") return hasRealNames(sample);
        const bool looksLikeCode = sample.text.contains("{\n") || sample.text.contains(";\n");
        if (sample.language == "text" || (sample.language.empty() && !looksLikeCode)) return AssertionSuccess();
        return AssertionFailure() << "nothing tests a sample in the language '" << sample.language << "'";
    }

    static bool report(const AssertionResult& result, const Sample& sample, const Page& page) {
        if (!result) ADD_FAILURE_AT(page.path.c_str(), sample.line) << result.message();
        return static_cast<bool>(result);
    }

    const std::vector<Page> pages = readManual();

private:
    static AssertionResult isUsed(const Sample& step, const Page& page) {
        const auto uses = [&](const Sample& other) {
            if (other.language == "console") return other.line >= step.line;
            return !isStep(other) && other.text.contains(step.name);
        };
        if (std::ranges::any_of(page.samples, uses)) return AssertionSuccess();
        return AssertionFailure() << "no command follows " << step.name << ", and no sample names it";
    }

    AssertionResult runInFrame(const Sample& sample, const Page& page, const std::string& frame) {
        std::vector<Sample> steps;
        for (const Sample& file : page.samples)
            if (file.namesAFile()) steps.push_back(file);
        bool isPlaced = false;
        for (Sample step : frames_.samples) {
            if (step.section != frame) continue;
            if (const std::size_t at = step.text.find(kHole); at != std::string::npos) {
                // Keys of the game file go among others, so they lose any braces around them.
                const bool isWrapped = frame == "keys" && sample.text.starts_with('{');
                step.text.replace(at, kHole.size(),
                                  isWrapped ? sample.text.substr(1, sample.text.rfind('}') - 1) : sample.text);
                isPlaced = true;
            }
            steps.push_back(step);
        }
        if (!isPlaced) return AssertionFailure() << frames_.path << " has no frame '" << frame << "'";
        if (steps.back().namesAFile())
            steps.push_back({.language = "sh", .text = "rondo simulate . --ticks 120 --random-input --verify-rewind"});

        Reader reader(folder.path());
        for (const Sample& step : steps) {
            reader.supplyAssets(step.text);
            AssertionResult result = reader.follow(step);
            if (!result) return result << "\nThe frame was '" << frame << "'.";
        }
        return AssertionSuccess();
    }

    AssertionResult hasRealFlags(const Sample& sample) {
        for (const std::string& line : split(sample.text, "\n")) {
            if (!line.starts_with("rondo ")) continue;
            const std::string verb = leadingWord(line.substr(6));
            if (!help(verb).contains("rondo " + verb)) return AssertionFailure() << "there is no verb '" << verb << "'";
            for (const std::string& flag : flagsIn(line)) {
                if (!std::ranges::contains(flagsIn(help(verb)), flag))
                    return AssertionFailure() << "rondo " << verb << " has no " << flag;
            }
        }
        return AssertionSuccess();
    }

    /// Compiling would take minutes. This finds a member that has been renamed.
    AssertionResult hasRealNames(const Sample& sample) {
        if (headers_.empty()) {
            for (const std::string& path : filesUnder(test::sourcePath("include")))
                headers_ += test::readFile(test::sourcePath("include/" + path));
        }
        for (const char* access : {"::", "->", "."}) {
            const std::vector<std::string> parts = split(sample.text, access);
            for (std::size_t part = 1; part < parts.size(); part++) {
                const std::string name = leadingWord(parts[part]);
                const bool isOurs = !parts[part - 1].ends_with("std") && !parts[part - 1].ends_with("ImGui");
                const bool isInText = std::ranges::count(parts[part].substr(0, parts[part].find('\n')), '"') % 2 == 1;
                if (isOurs && !isInText && std::isalpha(name[0]) && !headers_.contains(name))
                    return AssertionFailure() << "no public header has '" << name << "'";
            }
        }
        return AssertionSuccess();
    }

    const Page frames_{"tests/cli/manual/frames.md"};
    std::map<std::string, std::string> helps_;
    std::string headers_;
};

TEST_F(Manual, ItsWalkthroughsGoAsWritten) {
    ASSERT_GT(std::ranges::count_if(Page("docs/first-game.md").samples, isStep), 10);
    for (const Page& page : pages) takeSteps(page);
}

TEST_F(Manual, ItsSamplesRun) {
    int count = 0;
    for (const Page& page : pages)
        for (const Sample& sample : page.samples)
            if (!isStep(sample)) count += report(tryAlone(sample, page), sample, page) ? 1 : 0;
    EXPECT_GT(count, 80);
}

TEST_F(Manual, ItsTestsNoticeAWrongSample) {
    const std::vector<Sample> wrong{
        {.language = "json", .text = R"({ "id": "a", "primitve": {} })"},
        {.language = "js", .text = "this.entity.fly();"},
        {.language = "js", .name = "no-such-frame", .text = "1;"},
        {.language = "drs", .text = R"(import { sin } from "std/math")"}, // only a warning
        {.language = "sh", .text = "rondo check game --tick 3"},
        {.language = "cpp", .text = "simulation.rewindEverything();"},
        {.language = "lua", .text = "print(1)"},
        {.text = "system Fall {\n}"},
    };
    for (const Sample& sample : wrong) EXPECT_FALSE(tryAlone(sample, Page("LICENSE"))) << sample.text;

    Reader reader(folder.path());
    EXPECT_TRUE(reader.follow({.language = "console", .text = "$ echo one two\none …o\n"}));
    EXPECT_FALSE(reader.follow({.language = "console", .text = "$ echo one two\none\n"}));
    EXPECT_FALSE(reader.follow({.language = "console", .name = "fails", .text = "$ true\n"}));
    EXPECT_FALSE(reader.follow({.language = "diff", .name = "a.json", .text = "-absent\n"}));
}

TEST_F(Manual, ItsLinksLeadSomewhere) {
    for (const Page& page : pages) {
        for (const auto& [target, line] : page.links) {
            if (target.contains("://")) continue;
            const std::vector<std::string> parts = split(target, "#");
            const fs::path file = parts[0].empty() ? fs::path(page.path) : fs::path(page.path).parent_path() / parts[0];
            if (!fs::exists(test::sourcePath(file.string())))
                ADD_FAILURE_AT(page.path.c_str(), line) << "there is no file " << parts[0];
            else if (parts.size() > 1 && !Page(file).anchors.contains(parts[1]))
                ADD_FAILURE_AT(page.path.c_str(), line) << "there is no heading for " << target;
        }
    }
}

TEST_F(Manual, ItsContentsListEveryPage) {
    const Page contents("docs/README.md");
    for (const Page& page : pages) {
        const std::string name = fs::path(page.path).filename();
        EXPECT_TRUE(name == "README.md" || contents.text.contains("](" + name + ")")) << name;
    }
}

TEST_F(Manual, HasEveryVerbAndFlag) {
    const std::string listed = Page("docs/command-line.md").text, ofNetplay = Page("docs/netplay.md").text;
    const std::vector<std::string> all = verbs();
    ASSERT_TRUE(std::ranges::contains(all, "export"));
    for (const std::string& verb : all) {
        EXPECT_TRUE(listed.contains("`rondo " + verb + " ")) << verb;
        const std::string text = verb == "host" || verb == "join" ? listed + ofNetplay : listed;
        for (const std::string& flag : flagsIn(help(verb)))
            EXPECT_TRUE(text.contains("`" + flag + " ") || text.contains("`" + flag + "`")) << verb << " " << flag;
    }
}

} // namespace
} // namespace rondo::cli::manual
