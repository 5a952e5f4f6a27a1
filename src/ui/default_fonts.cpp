#include "face.hpp"

namespace rondo::ui {
namespace {

// NOLINTBEGIN(clang-diagnostic-c23-extensions)
#pragma GCC diagnostic ignored "-Wpedantic"
constexpr unsigned char kTextFont[] = {
#embed RONDO_TEXT_FONT
};
constexpr unsigned char kSymbolFont[] = {
#embed RONDO_SYMBOL_FONT
};
// NOLINTEND(clang-diagnostic-c23-extensions)

} // namespace

std::string_view textFontFile() {
    return {reinterpret_cast<const char*>(kTextFont), sizeof kTextFont};
}

std::string_view symbolFontFile() {
    return {reinterpret_cast<const char*>(kSymbolFont), sizeof kSymbolFont};
}

} // namespace rondo::ui
