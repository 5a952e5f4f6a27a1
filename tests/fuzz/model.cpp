// Any bytes give a model that can be read, posed and drawn, or an error, soon.
#include "../assets/sample.hpp"

using namespace rondo;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

/// Now and then it starts again from a sound file, so it needs no seeds.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    static const std::string kSample = assets::writeModel(assets::sampleDraft());
    if (seed % 100 == 0 && kSample.size() <= maxSize) size = kSample.copy(reinterpret_cast<char*>(data), maxSize);
    return LLVMFuzzerMutate(data, size, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    for (const Status& status : {assets::useFully(bytes), assets::useFully(assets::resealed(bytes))})
        RONDO_CHECK(status || status.error().code.starts_with("baked."));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
