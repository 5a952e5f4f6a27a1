// Any bytes give a replay whose game can be opened and whose input unpacks, or an error, soon.
#include "../support/replay_records.hpp"

#include <rondo/sim/replay.hpp>

using namespace rondo;

namespace {

void tryReading(std::string_view bytes) {
    const Result<sim::Replay> replay = sim::readReplay(bytes);
    if (!replay) return RONDO_CHECK(replay.error().code.starts_with("replay."));
    Diagnostics diagnostics;
    std::ignore = sim::recordedGame(*replay, diagnostics);
    if (replay->steps() > 0) std::ignore = sim::ReplayInputs(*replay).at(replay->steps() - 1);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    tryReading(bytes);
    tryReading(test::joinReplay(test::splitReplay(bytes)));
    return 0;
}
