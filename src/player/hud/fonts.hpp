// A game's own fonts, which follow edits to their files.
#pragma once

#include <rondo/ui/font.hpp>

#include <functional>
#include <map>

namespace rondo::assets {
class Shelf;
}

namespace rondo::player {

class Fonts {
public:
    explicit Fonts(std::function<void(const Error&)> onWarning) : onWarning_(std::move(onWarning)) {}

    /// Null, which is the default font, for one that cannot be used.
    [[nodiscard]] const ui::Font& find(assets::Shelf& shelf, std::string_view path);

private:
    struct Entry {
        ui::Font font;
        std::optional<std::uint64_t> revision;
    };

    std::function<void(const Error&)> onWarning_;
    std::map<std::string, Entry, std::less<>> entries_;
};

} // namespace rondo::player
