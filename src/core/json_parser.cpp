#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace rondo {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isWordPart(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' || c == '-' ||
           c == '+';
}

bool isJsonNumber(std::string_view word) {
    const auto skip = [&](std::string_view anyOf) {
        const bool found = !word.empty() && anyOf.contains(word[0]);
        if (found) word.remove_prefix(1);
        return found;
    };
    const auto digits = [&] {
        const std::size_t before = word.size();
        while (skip("0123456789")) {
        }
        return word.size() < before;
    };
    skip("-");
    if (!skip("0") && !digits()) return false;
    if (skip(".") && !digits()) return false;
    if (skip("eE")) {
        skip("+-");
        if (!digits()) return false;
    }
    return word.empty();
}

class Parser {
public:
    explicit Parser(const SourceFile& file) : file_(file), text_(file.text()) {}

    Result<Json> document() {
        Json root;
        RONDO_TRY(value(root, 0));
        RONDO_TRY(skipSpace());
        if (at_ < text_.size()) return expected("the end of the file");
        return root;
    }

private:
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

    bool accept(char c) {
        const bool found = peek() == c;
        if (found) at_++;
        return found;
    }

    [[nodiscard]] std::string_view word() const {
        return rest().substr(0, std::ranges::find_if_not(rest(), isWordPart) - rest().begin());
    }

    [[nodiscard]] std::unexpected<Error> syntaxError(std::string message, std::size_t offset, std::size_t size = 1,
                                                     std::string hint = {}) const {
        return fail("json.syntax", std::move(message), file_.locate(offset, size), std::move(hint));
    }

    [[nodiscard]] std::unexpected<Error> expected(std::string_view what, std::string hint = {}) const {
        if (at_ == text_.size()) {
            const std::size_t end = text_.find_last_not_of(" \t\n") + 1;
            return syntaxError(format("expected {}, but the file ends", what), end);
        }
        const std::string_view found = word().empty() ? rest().substr(0, utf8SequenceLength(rest())) : word();
        if (found == "'" || found == "“" || found == "”") hint = "strings take straight double quotes";
        if (found == "\u00a0") hint = "that is a no-break space; replace it with a plain one";
        return syntaxError(format("expected {}, found {}", what, quote(found)), at_, found.size(), std::move(hint));
    }

    Status skipSpace() {
        for (;;) {
            if (accept(' ') || accept('\t') || accept('\n')) continue;
            if (rest().starts_with("//")) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (rest().starts_with("/*")) {
                const std::size_t end = text_.find("*/", at_ + 2);
                if (end == std::string_view::npos) return syntaxError("this comment never ends", at_, 2);
                at_ = end + 2;
            } else {
                return {};
            }
        }
    }

    Status value(Json& json, int depth) {
        RONDO_TRY(skipSpace());
        json.offset = static_cast<std::uint32_t>(at_);
        if (peek() == '{' || peek() == '[') {
            if (depth == Json::kMaxDepth) {
                return fail("json.too-deep", format("nested more than {} levels deep", Json::kMaxDepth),
                            file_.locate(at_));
            }
            RONDO_TRY(peek() == '{' ? object(json, depth + 1) : array(json, depth + 1));
        } else if (peek() == '"') {
            json.kind = Json::Kind::String;
            RONDO_TRY(string(json.text));
        } else {
            RONDO_TRY(literal(json));
        }
        json.size = static_cast<std::uint32_t>(at_ - json.offset);
        return {};
    }

    /// Calls `item` for each entry between the bracket at the cursor and `closer`.
    Status entries(char closer, auto item) {
        at_++;
        for (;;) {
            RONDO_TRY(skipSpace());
            if (accept(closer)) return {};
            RONDO_TRY(item());
            RONDO_TRY(skipSpace());
            if (accept(closer)) return {};
            if (!accept(',')) {
                const bool startsEntry = peek() == '"' || peek() == '{';
                return expected(format("',' or '{}'", closer), startsEntry ? "is a comma missing before this?" : "");
            }
        }
    }

    Status array(Json& json, int depth) {
        json.kind = Json::Kind::Array;
        return entries(']', [&] { return value(json.items.emplace_back(), depth); });
    }

    Status object(Json& json, int depth) {
        json.kind = Json::Kind::Object;
        const auto readMember = [&]() -> Status {
            if (peek() != '"') return expected("a key in double quotes");
            JsonMember& member = json.members.emplace_back();
            member.keyOffset = static_cast<std::uint32_t>(at_);
            RONDO_TRY(string(member.key));
            member.keySize = static_cast<std::uint32_t>(at_ - member.keyOffset);
            RONDO_TRY(skipSpace());
            if (!accept(':')) return expected("':'");
            return value(member.value, depth);
        };
        RONDO_TRY(entries('}', readMember));
        return checkKeysDiffer(json);
    }

    [[nodiscard]] Status checkKeysDiffer(const Json& json) const {
        std::vector<const JsonMember*> sorted;
        sorted.reserve(json.members.size());
        for (const JsonMember& member : json.members) sorted.push_back(&member);
        std::ranges::stable_sort(sorted, {}, &JsonMember::key);
        const auto pair = std::ranges::adjacent_find(sorted, {}, &JsonMember::key);
        if (pair == sorted.end()) return {};
        const JsonMember& again = *pair[1];
        return fail("json.duplicate-key", format("the key {} appears twice", quote(again.key)),
                    file_.locate(again.keyOffset, again.keySize),
                    format("the first is on line {}", file_.locate(pair[0]->keyOffset).line));
    }

    Status literal(Json& json) {
        const std::string_view found = word();
        if (found == "true" || found == "false") {
            json.kind = Json::Kind::Boolean;
            json.boolean = found == "true";
        } else if (isJsonNumber(found)) {
            json.kind = Json::Kind::Number;
            json.text = found;
            if (std::from_chars(found.data(), found.data() + found.size(), json.number).ec != std::errc())
                return syntaxError(format("the number {} is out of range", quote(found)), at_, found.size());
        } else if (found != "null") {
            if (found.empty()) return expected("a value");
            const bool numeric = std::string_view("0123456789+-.").contains(found[0]);
            return expected("a value", numeric ? "numbers are written like 12, -0.5 or 1e6"
                                               : "strings take double quotes; true, false and null are lower case");
        }
        at_ += found.size();
        return {};
    }

    Status string(std::string& out) {
        const std::size_t start = at_++;
        while (!accept('"')) {
            if (peek() == '\0' || peek() == '\n') return syntaxError("this string never ends", start, at_ - start);
            if (peek() == '\\')
                RONDO_TRY(escape(out));
            else
                out += text_[at_++];
        }
        return {};
    }

    Status escape(std::string& out) {
        constexpr std::string_view kLetters = "\"\\/bfnrt", kMeanings = "\"\\/\b\f\n\r\t";
        const std::size_t start = at_;
        if (auto code = unicodeEscape()) {
            if (*code >> 11 == 0x1b) {
                const auto low = *code >> 10 == 0x36 ? unicodeEscape() : std::nullopt;
                if (!low || *low >> 10 != 0x37) return syntaxError("this is half of a surrogate pair", start, 6);
                code = 0x10000 + ((*code & 0x3ff) << 10 | (*low & 0x3ff));
            }
            appendUtf8(out, *code);
            return {};
        }
        at_++;
        const std::size_t known = kLetters.find(peek());
        if (known == std::string_view::npos)
            return syntaxError("unknown escape in a string", start, 2, "write a backslash as \\\\, or use / in paths");
        out += kMeanings[known];
        at_++;
        return {};
    }

    std::optional<std::uint32_t> unicodeEscape() {
        if (!rest().starts_with("\\u") || rest().size() < 6) return std::nullopt;
        std::uint32_t code = 0;
        const char* digits = &text_[at_ + 2];
        if (std::from_chars(digits, digits + 4, code, 16).ptr != digits + 4) return std::nullopt;
        at_ += 6;
        return code;
    }

    const SourceFile& file_;
    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

Result<Json> parseJson(const SourceFile& file) {
    return Parser(file).document();
}

Result<Json> parseJson(std::string_view text) {
    return SourceFile::decode({}, text).and_then([](const SourceFile& file) { return parseJson(file); });
}

} // namespace rondo
