#include "wording.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace rondo::tools {
namespace {

std::string inUnits(double amount, double step, std::span<const std::string_view> units) {
    for (; amount >= 999.5 && units.size() > 1; units = units.subspan(1)) amount /= step;
    return format("{:.3g}{}", amount, units.front());
}

} // namespace

std::string withCommas(std::uint64_t count) {
    return count < 1000 ? std::to_string(count) : format("{},{:03}", withCommas(count / 1000), count % 1000);
}

std::string roughCount(double count) {
    return inUnits(std::round(count * 100) / 100, 1000, std::array<std::string_view, 5>{"", " k", " M", " G", " T"});
}

std::string roughBytes(double bytes) {
    return inUnits(bytes, 1024, std::array<std::string_view, 4>{" B", " KiB", " MiB", " GiB"});
}

std::string percent(double share) {
    if (share > 0 && share < 1e-4) return "<0.01%";
    return format("{:.{}f}%", share * 100, share >= 0.1 || share == 0 ? 0 : share >= 0.01 ? 1 : 2);
}

std::string placeOf(const SourceLocation& where) {
    return where.line == 0 ? where.file : format("{}:{}", where.file, where.line);
}

std::string summaryOf(const Error& error) {
    std::string summary =
        error.where.file.empty() ? error.message : format("{}: {}", placeOf(error.where), error.message);
    if (error.rule.empty()) return summary;
    return format("{} ({}{})", summary, error.rule, error.entity.empty() ? "" : " on " + quote(error.entity));
}

bool mentions(std::string_view text, std::string_view sought) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c | 0x20 : c; };
    return sought.empty() || !std::ranges::search(text, sought, {}, lower, lower).empty();
}

} // namespace rondo::tools
