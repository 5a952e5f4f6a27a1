// Stands between assimp and the disk, so that it reads only what the import may, and only in forms that it reads well.
#pragma once

#include "import.hpp"

#include <assimp/IOSystem.hpp>

namespace rondo::importers {

class AssimpFiles final : public Assimp::IOSystem {
public:
    explicit AssimpFiles(Import& import) : import_(import) {}

    /// Gets the source ready, and finds the damage that assimp would pass over. Gives the name to ask for.
    [[nodiscard]] Result<std::string> prepare(std::string_view bytes);

    bool Exists(const char* name) const override;
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    [[nodiscard]] Result<std::string_view> read(std::string_view name) const;

    Import& import_;
    std::string sourceName_, materials_;
    std::string rewritten_;
    std::string_view source_;
};

} // namespace rondo::importers
