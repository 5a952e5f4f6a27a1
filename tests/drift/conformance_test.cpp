// Plays each case under conformance/ everywhere, and holds it to its comments.
#include "cases.hpp"
#include "everywhere.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rondo::drift {
namespace {

using Text = std::string_view;

template <class T>
std::optional<T> parse(Text text) {
    T value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

/// Whether a field holds the value that is written, and how its own value would be written.
std::pair<bool, std::string> compare(const World& world, const FieldDef& field, FieldValue value, Text written) {
    return visitFieldType(field.type, [&]<class T>(T) -> std::pair<bool, std::string> {
        const T held = value.as<T>();
        std::string shown;
        if constexpr (std::is_same_v<T, TextId>) {
            shown = format("\"{}\"", world.texts()[held]);
        } else if constexpr (std::is_same_v<T, Entity>) {
            shown = format("{}", held.number());
        } else if constexpr (std::is_same_v<T, bool>) {
            if (written == (held ? "1" : "0")) return {true, {}};
            shown = format("{}", held);
        } else {
            if (parse<T>(written) == held) return {true, {}};
            shown = std::isnan(held) ? "nan" : format("{}", +held);
            if (!field.choices.empty()) shown = field.choices.at(value.as<std::uint8_t>());
        }
        return {shown == written, shown};
    });
}

class Conformance {
public:
    explicit Conformance(Case played) : case_(std::move(played)) {
        for (const Case::Comment& comment : case_.comments)
            for (const Text text : split(comment.text, " // ")) read(comment, text);
        performance_.files = case_.files;
        if (!assertions_.empty()) performance_.files[0].text += assertingSystem();
    }

    void play() {
        performance_.prepare = [this](Game& game) { populate(game); };
        performance_.observe = [this](const Game& game, int ticks, const Status& status) {
            if (ticks == 1) checkLoops(*game.systems);
            if (!status) checkTrap(status.error());
            const bool last = ticks == performance_.ticks || (!status && status.error().severity == Severity::Limit);
            for (Note& note : values_)
                if (note.count == ticks || (note.count == 0 && last)) checkValues(game, note);
            if (last) checkAssertions(game);
        };
        ASSERT_TRUE(playEverywhere(performance_));
        for (const std::vector<Note>* notes : {&traps_, &values_})
            for (const Note& note : *notes)
                if (!note.met) fail(note, "this never came about");
    }

private:
    struct Note {
        const Case::Comment* comment = nullptr;
        Text subject, text;
        int count = 0;
        bool met = false;

        [[nodiscard]] bool isAt(const SourceLocation& where) const {
            return where.file == comment->file && where.line == comment->line;
        }
    };

    static void fail(const Note& note, const std::string& why) {
        ADD_FAILURE() << format("line {}: {}\n{}", note.comment->line, note.comment->text, why);
    }

    void read(const Case::Comment& comment, Text text) {
        const std::size_t colon = std::min(text.find(": "), text.size());
        const std::vector<Text> head = split(text.substr(0, colon), " ");
        Note note{&comment, head.size() > 1 ? head[1] : "", text.substr(std::min(colon + 2, text.size()))};
        if (text == "vector") return loops_.push_back(note);
        if (colon == text.size()) return;
        if (head.size() == 1 && head[0] == "ticks") performance_.ticks = parse<int>(note.text).value();
        if (head.size() == 1 && head[0] == "work") performance_.work = parse<std::uint64_t>(note.text).value();
        if (head.size() == 1 && head[0] == "assert") assertions_.push_back(note);
        if (head.size() == 1 && head[0] == "scalar") loops_.push_back(note);
        if (head.size() <= 2 && head[0] == "trap") traps_.push_back(note);
        if (head[0] == "create" || head[0] == "expect") {
            note.count = parse<int>(head.back()).value_or(0);
            (head[0] == "create" ? creations_ : values_).push_back(note);
        }
    }

    [[nodiscard]] std::string assertingSystem() const {
        std::string fields, values, stores;
        for (const Note& note : assertions_) {
            fields += format(", line{}: bool", note.comment->line);
            values += format("let line{}: bool = {}\n", note.comment->line, note.text);
            stores += format("e.Asserted.line{0} = line{0}\n", note.comment->line);
        }
        return format("component Asserted {{ ran: bool{} }}\nsystem Assertions {{ update {{ if tick == {} {{\n{}"
                      "for e in query<Asserted>() {{\ne.Asserted.ran = true\n{}}} }} }} }}\n",
                      fields, performance_.ticks - 1, values, stores);
    }

    void populate(Game& game) const {
        for (const Note& note : creations_) {
            const bool isPrefab = std::ranges::contains(game.systems->prefabNames(), note.text);
            ComponentSet components;
            for (const Text name : isPrefab ? std::vector<Text>() : split(note.text, " ")) {
                const auto component = game.world.findComponent(name);
                if (!component) return fail(note, "there is no such component or prefab");
                components.insert(*component);
            }
            for (int i = 0; i < std::max(note.count, 1); i++)
                ASSERT_OK(isPrefab ? game.systems->instantiate(note.text) : game.world.create(components));
        }
        if (!assertions_.empty()) game.create({"Asserted"});
    }

    void checkLoops(const Systems& systems) const {
        const std::vector<LoopReport> reports = systems.explain();
        for (const Note& note : loops_) {
            const auto loop = std::ranges::find_if(reports, [&](const LoopReport& at) { return note.isAt(at.where); });
            if (loop == reports.end())
                fail(note, "there is no query on this line");
            else if (loop->isVector != note.text.empty() || !loop->obstacle.contains(note.text))
                fail(note, loop->isVector ? "it is vector code" : loop->obstacle);
        }
    }

    void checkTrap(const Error& error) {
        const std::string printed = formatError(error);
        bool expected = false;
        for (Note& note : traps_) {
            const Text code = split(note.text, " ")[0], words = split(note.text.substr(code.size()), "\n")[0];
            if (error.code == code && printed.contains(words) && (note.subject == "anywhere" || note.isAt(error.where)))
                expected = note.met = true;
        }
        if (!expected) ADD_FAILURE() << "a tick failed: " << printed;
    }

    static void checkValues(const Game& game, Note& note) {
        note.met = true;
        const std::vector<Text> path = split(note.subject, ".");
        const auto component = game.world.findComponent(path[0]);
        if (!component) return fail(note, "there is no such component");
        std::vector<Entity> entities;
        game.world.collect({.all = {*component}}, entities);
        const std::vector<Text> written = split(note.text, ",");
        const std::string count = format("there are {} entities", entities.size());
        if (path.size() == 1) return parse<std::size_t>(note.text) == entities.size() ? void() : fail(note, count);
        if (entities.empty() || (written.size() != 1 && written.size() != entities.size())) return fail(note, count);

        const ComponentDef& definition = game.world.definition(*component);
        const auto field = definition.findField(note.subject.substr(path[0].size() + 1));
        if (!field) return fail(note, "there is no such field");
        for (std::size_t row = 0; row < entities.size(); row++) {
            const auto [same, shown] =
                compare(game.world, definition.fields[*field], game.world.get(entities[row], *component, *field),
                        written[row % written.size()]);
            if (!same) return fail(note, format("the one at index {} has {}", row, shown));
        }
    }

    void checkAssertions(const Game& game) const {
        for (const Note& note : assertions_) {
            if (game.all("Asserted.ran") != Numbers{1}) return fail(note, "the last tick did not get as far as this");
            if (game.all(format("Asserted.line{}", note.comment->line)) != Numbers{1}) fail(note, "it is false");
        }
    }

    Case case_;
    Performance performance_;
    std::vector<Note> creations_, assertions_, values_, traps_, loops_;
};

const bool kRegistered =
    registerCases("Conformance", "conformance", [](Case played) { Conformance(std::move(played)).play(); });

} // namespace
} // namespace rondo::drift
