// The page fetches the default fonts, so that a game pays for the large one only if its text needs it.
#include "face.hpp"

namespace rondo::ui {

extern "C" { // ui.lib.js
/// Zero until the font has come.
std::size_t fontSize(const char* name);
void fontCopy(const char* name, char* bytes);
}

namespace {

std::string_view fetched(const char* name, std::string& file) {
    if (!file.empty()) return file;
    file.resize(fontSize(name));
    if (!file.empty()) fontCopy(name, file.data());
    return file;
}

} // namespace

std::string_view textFontFile() {
    static std::string file;
    return fetched("text", file);
}

std::string_view symbolFontFile() {
    static std::string file;
    return fetched("symbols", file);
}

} // namespace rondo::ui
