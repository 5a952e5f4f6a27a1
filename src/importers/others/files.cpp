#include "files.hpp"

#include "text_formats.hpp"

#include <assimp/MemoryIOWrapper.h>

namespace rondo::importers {

Result<std::string> AssimpFiles::prepare(std::string_view bytes) {
    const std::string extension = import_.source().extension();
    sourceName_ = import_.source().fileName();
    source_ = bytes;
    if (extension == ".obj") {
        Result<TidyObj> obj = tidyObj(import_, bytes);
        RONDO_TRY(obj);
        source_ = rewritten_ = std::move(obj->text);
        materials_ = std::move(obj->materials);
    } else if (extension == ".stl") {
        Result<std::string> stl = tidyStl(bytes);
        RONDO_TRY(stl);
        source_ = rewritten_ = *std::move(stl);
    }
    return sourceName_;
}

Result<std::string_view> AssimpFiles::read(std::string_view name) const {
    if (name.starts_with("./")) name.remove_prefix(2);
    if (name == sourceName_) return source_;
    if (name == TidyObj::kMaterialsName) return materials_;
    return import_.read(name);
}

bool AssimpFiles::Exists(const char* name) const {
    return read(name).has_value();
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* mode) {
    const Result<std::string_view> bytes = read(name);
    if (!bytes || *mode != 'r') return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
}

void AssimpFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

} // namespace rondo::importers
