#include "ply.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

namespace rondo::importers {
namespace {

constexpr std::size_t kMaxHeaderSize = 64 << 10;
constexpr std::string_view kSpaces = " \t\r\n", kHeaderEnd = "end_header", kByteOrderMark = "\xEF\xBB\xBF";

struct TypeName {
    std::string_view old, sized;
    std::size_t size;
};
/// In the order of `PlyTable::Type`.
constexpr TypeName kTypes[] = {{"char", "int8", 1},     {"uchar", "uint8", 1},   {"short", "int16", 2},
                               {"ushort", "uint16", 2}, {"int", "int32", 4},     {"uint", "uint32", 4},
                               {"float", "float32", 4}, {"double", "float64", 8}};

std::string_view takeWord(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
    text.remove_prefix(word.size());
    return word;
}

template <class T>
bool parse(std::string_view word, T& value) {
    if (word.starts_with('+')) word.remove_prefix(1);
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size();
}

template <class T>
double load(const char* from, bool bigEndian) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), from, sizeof(T));
    if (bigEndian) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

} // namespace

class PlyReader {
public:
    explicit PlyReader(std::string_view bytes) : file_(bytes) {}

    Result<std::vector<PlyTable>> read() {
        std::string_view header = plyHeader(file_);
        if (header.empty()) return malformed("the PLY header does not end");
        body_ = file_.substr(header.size());
        body_.remove_prefix(std::min(body_.find('\n'), body_.size() - 1) + 1);
        while (!header.empty()) {
            const std::string_view line = header.substr(0, header.find('\n'));
            header.remove_prefix(std::min(line.size() + 1, header.size()));
            RONDO_TRY(readLine(line));
        }
        if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian")
            return malformed(format("the PLY format {} is unknown", quote(toUtf8(format_))));
        for (PlyTable& table : tables_) RONDO_TRY(format_ == "ascii" ? parseRows(table) : findRows(table));
        return std::move(tables_);
    }

private:
    [[nodiscard]] std::unexpected<Error> at(std::string_view word, std::string_view problem) const {
        const std::string_view before = file_.substr(0, word.data() - file_.data());
        return malformed(format("{} {}", quote(toUtf8(word.substr(0, 40))), problem),
                         {.line = static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
                          .column = static_cast<std::uint32_t>(before.size() - before.rfind('\n'))});
    }

    Status readLine(std::string_view line) {
        const std::string_view keyword = takeWord(line), first = takeWord(line), second = takeWord(line);
        if (keyword == "format") format_ = first;
        if (metLists_) return {};
        if (keyword == "element") {
            tables_.emplace_back().name = first;
            if (!parse(second, tables_.back().rows)) return at(second, "is not a number of rows");
        } else if (keyword == "property") {
            if (tables_.empty()) return at(keyword, "comes before any element");
            if (first == "list") {
                metLists_ = true;
                tables_.pop_back();
                return {};
            }
            const auto* type = std::ranges::find_if(
                kTypes, [&](const TypeName& known) { return known.old == first || known.sized == first; });
            if (type == std::end(kTypes)) return at(first, "is not a type of number");
            PlyTable& table = tables_.back();
            table.columns.push_back({second, static_cast<PlyTable::Type>(type - kTypes), table.stride_});
            table.stride_ += format_ == "ascii" ? 1 : type->size;
        }
        return {};
    }

    [[nodiscard]] static std::unexpected<Error> cutShort(const PlyTable& table, std::size_t rows) {
        return malformed(format("the file is cut short: it ends after {} of its {} {} rows", rows, table.rows,
                                quote(toUtf8(table.name))));
    }

    Status findRows(PlyTable& table) {
        if (table.stride_ > 0 && table.rows > body_.size() / table.stride_)
            return cutShort(table, body_.size() / table.stride_);
        table.bytes_ = body_.substr(0, table.rows * table.stride_);
        table.bigEndian_ = format_ == "binary_big_endian";
        body_.remove_prefix(table.bytes_.size());
        return {};
    }

    Status parseRows(PlyTable& table) {
        while (table.stride_ > 0 && table.parsed_.size() / table.stride_ < table.rows) {
            const std::string_view word = takeWord(body_);
            if (word.empty()) return cutShort(table, table.parsed_.size() / table.stride_);
            if (!parse(word, table.parsed_.emplace_back())) return at(word, "is not a number");
        }
        return {};
    }

    std::string_view file_, body_, format_;
    std::vector<PlyTable> tables_;
    bool metLists_ = false;
};

const PlyTable::Column* PlyTable::find(std::string_view column) const {
    const auto found = std::ranges::find(columns, column, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

std::unexpected<Error> PlyTable::lacks(std::string_view column) const {
    return malformed(format("the element {} has no property {}", quote(toUtf8(name)), quote(column)));
}

double PlyTable::at(std::size_t row, const Column& column) const {
    const std::size_t place = row * stride_ + column.offset;
    if (!parsed_.empty()) return parsed_[place];
    const char* from = &bytes_[place];
    switch (column.type) {
    case Type::Int8: return load<std::int8_t>(from, bigEndian_);
    case Type::Uint8: return load<std::uint8_t>(from, bigEndian_);
    case Type::Int16: return load<std::int16_t>(from, bigEndian_);
    case Type::Uint16: return load<std::uint16_t>(from, bigEndian_);
    case Type::Int32: return load<std::int32_t>(from, bigEndian_);
    case Type::Uint32: return load<std::uint32_t>(from, bigEndian_);
    case Type::Float32: return load<float>(from, bigEndian_);
    case Type::Float64: return load<double>(from, bigEndian_);
    }
    std::unreachable();
}

std::string_view plyHeader(std::string_view bytes) {
    if (!bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0).starts_with("ply")) return {};
    const std::size_t end = bytes.substr(0, kMaxHeaderSize).find(format("\n{}", kHeaderEnd));
    return end == std::string_view::npos ? std::string_view() : bytes.substr(0, end + 1);
}

Result<std::vector<PlyTable>> readPly(std::string_view bytes) {
    return PlyReader(bytes).read();
}

} // namespace rondo::importers
