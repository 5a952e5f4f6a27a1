// Gaussian splats as a file gives them, on their way into a draft.
#pragma once

#include "import.hpp"

namespace rondo::importers {

/// Reads any row, as often as it is asked.
struct Capture {
    struct Row {
        std::array<float, 3> position{}, spread{};
        std::array<float, 4> colorAndOpacity{};
        std::array<float, 4> rotation{}; ///< w, x, y, z: the order in every format.
    };

    std::size_t count = 0;
    std::function<Row(std::size_t row)> row;
    /// For each of red, green and blue: 0, 3, 8, 15 or more.
    std::size_t coefficients = 0;
    /// All of red's come first, then green's.
    std::function<float(std::size_t row, std::size_t index)> coefficient;
};

/// Gives the draft one node, and the cloud.
[[nodiscard]] Status addCloud(Import& import, const Capture& capture);

} // namespace rondo::importers
