#pragma once

#include "fixture.hpp"
#include "support/listening.hpp"

#include <rondo/core/text.hpp>

namespace rondo::sim {

/// A WAV file of floats that holds `test::tone`.
inline std::string toneFile(double hertz, double seconds) {
    const std::vector<float> samples = test::tone(hertz, seconds);
    const auto size = static_cast<std::uint32_t>(4 * samples.size());
    const auto bytesOf = [](const auto& values) {
        return std::string(reinterpret_cast<const char*>(values.data()), 4 * values.size());
    };
    return "RIFF" + bytesOf(std::array{36 + size}) + "WAVEfmt " +
           bytesOf(std::array{16, 0x1'0003, test::kSoundRate, 4 * test::kSoundRate, 0x20'0004}) + "data" +
           bytesOf(std::array{size}) + bytesOf(samples);
}

/// A game in a folder, with `beep` (1000 Hz for 0.2 s), `hum` (400 Hz for 0.1 s), and `song` (600 Hz for 2 s).
struct SoundGame {
    static constexpr const char* kAssets = R"("assets": {"beep": "beep.wav", "hum": "hum.wav", "song": "song.wav"},)";
    /// The key that gives an entity the class of `withClass`.
    static constexpr const char* kScripts = R"("scripts": [{"file": "main.mjs"}])";

    explicit SoundGame(const Files& files, SimulationOptions options = {.verifyRewind = true})
        : game(fill(folder, files), diagnostics), simulation(game, std::move(options)) {
        status = simulation.load(diagnostics) ? simulation.start() : std::unexpected(*diagnostics.firstError());
    }

    /// `update` runs in each tick, with `tick`, `app`, `entity` and `sound` at hand.
    static Files withClass(const std::string& update, const std::string& keys = "", const std::string& top = "",
                           const std::string& others = "") {
        return {{"game.json", gameWith(others + R"({"id": "me", )" + keys + kScripts + "}", kAssets + top)},
                {"main.mjs", "import * as pc from 'rondo';\n"
                             "export class Main extends pc.Script { static scriptName = 'main'; static runsWhilePaused "
                             "= true; tick = 0;\n"
                             "update() { const { app, entity } = this, { sound } = entity, tick = this.tick++;\n" +
                                 update + "\n} }"}};
    }

    /// What those ticks log, each line after the number of its tick, or else the error.
    std::string story(int ticks) {
        std::string text;
        for (int i = 0; i < ticks; i++) {
            if (status) status = simulation.step();
            if (!status) return text + status.error().message;
            for (std::size_t line = 0; line < simulation.outbox().lineCount(); line++)
                text += format("{}:{}|", simulation.tick() - 1, simulation.outbox().line(line).text);
        }
        return text;
    }

    static std::string fill(test::TempFolder& place, const Files& files) {
        place.write("beep.wav", toneFile(1000, 0.2));
        place.write("hum.wav", toneFile(400, 0.1));
        place.write("song.wav", toneFile(600, 2));
        for (const auto& [path, text] : files) place.write(path, text);
        return place.path();
    }

    test::TempFolder folder;
    Diagnostics diagnostics;
    Game game;
    Simulation simulation;
    Status status;
};

} // namespace rondo::sim
