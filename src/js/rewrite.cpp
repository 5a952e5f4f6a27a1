#include "rewrite.hpp"

#include "write_marks.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/tracing.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace rondo::js {
namespace {

using Edits = std::vector<Rewrite::Edit>;

bool followsDot(const Tokens& tokens, std::size_t i) {
    return tokens[i - 1].is(".") || tokens[i - 1].is("?.");
}

bool declaresPrivate(const Tokens& tokens, std::size_t i) {
    return tokens[i].kind == Token::Kind::PrivateName && tokens.bracketKind(i) == Bracket::Kind::Class &&
           !followsDot(tokens, i) && !tokens[i + 1].is("in");
}

class PrivateNames {
public:
    PrivateNames(const SourceFile& file, const Tokens& tokens, std::vector<Rewrite::PrivateKey>& keys)
        : tokens_(tokens) {
        // Classes of one name, or of none, are told apart by their order.
        std::map<std::string_view, int> namesakes;
        std::map<std::uint32_t, int> ordinals;
        for (std::size_t i = 0; i < tokens.list.size(); i++) {
            if (!declaresPrivate(tokens, i)) continue;
            const Token& token = tokens[i];
            const std::string_view className = tokens.brackets[token.bracket].className;
            if (!ordinals.contains(token.bracket)) ordinals[token.bracket] = namesakes[className]++;
            const std::string identity =
                format("{}\n{}\n{}\n{}", file.path(), className, ordinals[token.bracket], token.text);
            keys.push_back({format("$rondo_{:x}", hashText(identity)), std::string(token.text)});
            variables_[{token.bracket, token.text}] = keys.back().variable;
        }
    }

    /// A name that no class declares, or one in the wrong place, is left for QuickJS to refuse.
    void edit(std::size_t i, Edits& edits) const {
        const Token &token = tokens_[i], &before = tokens_[i - 1];
        const std::string* variable = resolve(token);
        if (!variable) return;
        const auto replace = [&](std::string text) {
            edits.push_back({token.offset, static_cast<std::uint32_t>(token.text.size()), std::move(text)});
        };
        if (followsDot(tokens_, i)) {
            if (before.is(".")) edits.push_back({before.offset, 1, ""});
            replace("[" + *variable + "]");
        } else if (declaresPrivate(tokens_, i)) {
            // A bracket would continue a field on the line above that has no semicolon.
            const bool modified =
                before.is("static") || before.is("get") || before.is("set") || before.is("async") || before.is("*");
            replace((modified ? "[" : ";[") + *variable + "]");
        } else if (tokens_[i + 1].is("in")) {
            replace(" " + *variable);
        }
    }

private:
    [[nodiscard]] const std::string* resolve(const Token& token) const {
        for (std::uint32_t bracket = token.bracket, steps = 0; bracket != 0 && steps < kDeepest; steps++) {
            if (const auto found = variables_.find({bracket, token.text}); found != variables_.end())
                return &found->second;
            bracket = tokens_.brackets[bracket].parent;
        }
        return nullptr;
    }

    static constexpr std::uint32_t kDeepest = 1000;

    const Tokens& tokens_;
    std::map<std::pair<std::uint32_t, std::string_view>, std::string> variables_; ///< By class body and name.
};

void markLoop(const Tokens& tokens, std::size_t i, const std::set<std::string_view>& continued, Edits& edits) {
    // A label that `continue` names must stay on the loop itself.
    std::size_t start = i;
    for (std::size_t label = i - 2; tokens[label + 1].is(":") && tokens[label].kind == Token::Kind::Word; label -= 2)
        if (continued.contains(tokens[label].text)) start = label;
    edits.push_back({tokens[start].offset, 0, "if(0+0);else "});
}

/// The steps to add to each body of a loop, by bracket. QuickJS counts only calls and branches, so a long body with
/// neither could go round for far too long.
std::vector<int> weighLoops(const Tokens& tokens) {
    constexpr int kTokensPerStep = 14;
    std::vector<std::uint32_t> blockOf(tokens.brackets.size());
    for (std::uint32_t b = 0; b < blockOf.size(); b++)
        blockOf[b] = tokens.brackets[b].kind == Bracket::Kind::Block ? b : blockOf[tokens.brackets[b].parent];

    std::vector<int> unpaid(blockOf.size());
    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        const bool step = tokens[i].is("(") && tokens[i - 1].kind != Token::Kind::Punctuator;
        unpaid[blockOf[tokens[i].bracket]] += step ? -kTokensPerStep : 1;
    }

    std::vector<int> steps(blockOf.size());
    for (std::size_t b = 0; b < steps.size(); b++)
        if (tokens.brackets[b].isLoopBody) steps[b] = std::max(0, unpaid[b] / kTokensPerStep);
    return steps;
}

void markThrow(const Tokens& tokens, std::size_t i, Edits& edits) {
    const Token& thrown = tokens[i + 1];
    const bool carriesItsPlace = thrown.is("new") && tokens[i + 2].text.ends_with("Error");
    if (thrown.startsLine || thrown.kind == Token::Kind::End || carriesItsPlace) return;
    edits.push_back({tokens[i].offset, 5, format("throw {}().value=", kThrowMarker)});
}

/// QuickJS declares the names in `export const [a, b] = ...`, but forgets to export them.
void exportArrayPattern(const Tokens& tokens, std::size_t i, Edits& edits) {
    const bool declares = tokens[i + 1].is("const") || tokens[i + 1].is("let") || tokens[i + 1].is("var");
    if (!declares || !tokens[i + 2].is("[")) return;
    std::set<std::uint32_t> patterns{tokens[i + 3].bracket};
    std::string names;
    for (std::size_t at = i + 3; tokens[at].bracket != 0; at++) {
        const Token& before = tokens[at - 1];
        const bool startsElement = before.is("[") || before.is(",") || before.is("...");
        if (!startsElement || !patterns.contains(tokens[at].bracket)) continue;
        if (tokens[at].is("[")) patterns.insert(tokens[at + 1].bracket);
        if (tokens[at].kind == Token::Kind::Word) names.append(tokens[at].text) += ',';
    }
    edits.push_back({tokens[i].offset, 0, "export{" + names + "};"});
}

/// Whether this is the `with` of `import … with {…}`, or the comma of `import(…, {with: …})`.
bool startsImportAttributes(const Tokens& tokens, std::size_t i, const std::set<std::uint32_t>& importCalls) {
    if (!tokens[i + 1].is("{")) return false;
    if (tokens[i].is(",")) return tokens[i + 2].is("with") && importCalls.contains(tokens[i].bracket);
    return tokens[i].is("with") && tokens[i - 1].kind == Token::Kind::String && tokens[i].bracket == 0;
}

/// The web's QuickJS cannot read them, and a file's name already says what it is. Returns the last token that it drops.
std::size_t dropImportAttributes(const Tokens& tokens, std::size_t i, Edits& edits) {
    for (int depth = 0; i < tokens.list.size(); i++) {
        edits.push_back({tokens[i].offset, static_cast<std::uint32_t>(tokens[i].text.size()), ""});
        depth += tokens[i].is("{");
        if (tokens[i].is("}") && --depth == 0) break;
    }
    return i;
}

/// Among the edits at one offset, a mark closes first and opens last.
void markWrites(const Tokens& tokens, Edits& edits) {
    Edits all;
    const std::vector<MarkedSpan> spans = findWrites(tokens);
    for (const MarkedSpan& span : spans) all.push_back({span.end, 0, ")"});
    all.append_range(edits);
    for (const MarkedSpan& span : spans) all.push_back({span.begin, 0, format(" {}(", kWriteMarker)});
    std::ranges::stable_sort(all, {}, &Rewrite::Edit::offset);
    edits = std::move(all);
}

} // namespace

Rewrite::Rewrite(const SourceFile& file, Form form) {
    const Tokens tokens = tokenize(file.text());
    const PrivateNames privateNames(file, tokens, privateKeys_);
    std::set<std::string_view> continued;
    std::set<std::uint32_t> importCalls;
    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        if (tokens[i].is("continue")) continued.insert(tokens[i + 1].text);
        if (tokens[i].is("import") && tokens[i + 1].is("(")) importCalls.insert(tokens[i + 1].opens);
    }

    std::vector<int> addedSteps = weighLoops(tokens);
    for (std::size_t i = 0; i < tokens.list.size(); i++) {
        // The first token inside a body follows its brace.
        for (int& steps = addedSteps[tokens[i].bracket]; steps > 0; steps--)
            edits_.push_back({tokens[i - 1].offset + 1, 0, "while(~-1);"});
        if (tokens[i].kind == Token::Kind::PrivateName)
            privateNames.edit(i, edits_);
        else if (tokens[i].startsLoop)
            markLoop(tokens, i, continued, edits_);
        else if (tokens[i].is("throw") && tokens.bracketKind(i) == Bracket::Kind::Block && !tokens[i - 1].is("as"))
            markThrow(tokens, i, edits_);
        else if (tokens[i].is("export") && tokens[i].bracket == 0)
            exportArrayPattern(tokens, i, edits_);
        else if (startsImportAttributes(tokens, i, importCalls))
            i = dropImportAttributes(tokens, i, edits_);
    }
    if (form != Form::Silent) announce(file, tokens, form);

    if (Tracer::marksScripts()) markWrites(tokens, edits_);

    std::size_t copied = 0;
    for (const Edit& edit : edits_) {
        text_.append(file.text(), copied, edit.offset - copied).append(edit.inserted);
        copied = edit.offset + edit.removed;
    }
    text_.append(file.text(), copied);
}

std::size_t Rewrite::original(std::uint32_t line, std::uint32_t column) const {
    std::size_t offset = 0;
    for (; line > 1 && offset < text_.size(); line--) offset = std::min(text_.find('\n', offset), text_.size() - 1) + 1;
    for (; column > 1 && offset < text_.size(); column--)
        offset += std::max<std::size_t>(1, utf8SequenceLength(std::string_view(text_).substr(offset)));

    for (const Edit& edit : edits_) {
        if (offset < edit.offset) break;
        if (offset < edit.offset + edit.inserted.size()) return edit.origin.value_or(edit.offset);
        offset += edit.removed - edit.inserted.size();
    }
    return offset;
}

} // namespace rondo::js
