// The tables of numbers in a PLY file, as text or in either byte order.
#pragma once

#include "import.hpp"

namespace rondo::importers {

class PlyTable {
public:
    enum class Type : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32, Float64 };
    struct Column {
        std::string_view name;
        Type type = Type::Float32;
        std::size_t offset = 0;
    };

    std::string_view name;
    std::size_t rows = 0;
    std::vector<Column> columns;

    [[nodiscard]] const Column* find(std::string_view column) const;
    /// An error names the first that is missing.
    template <std::size_t N>
    [[nodiscard]] Result<std::array<Column, N>> require(const std::string_view (&names)[N]) const {
        std::array<Column, N> found;
        for (std::size_t index = 0; index < N; index++) {
            if (!find(names[index])) return lacks(names[index]);
            found[index] = *find(names[index]);
        }
        return found;
    }
    [[nodiscard]] double at(std::size_t row, const Column& column) const;

private:
    friend class PlyReader;

    [[nodiscard]] std::unexpected<Error> lacks(std::string_view column) const;

    std::string_view bytes_;
    std::size_t stride_ = 0;
    bool bigEndian_ = false;
    std::vector<double> parsed_; ///< Of a text file, whose offsets and stride count these.
};

/// The header, without its last line. Empty if this is not a PLY file.
[[nodiscard]] std::string_view plyHeader(std::string_view bytes);
/// The tables point into `bytes`. They end before the first that has lists in it, such as a mesh's faces.
[[nodiscard]] Result<std::vector<PlyTable>> readPly(std::string_view bytes);

} // namespace rondo::importers
