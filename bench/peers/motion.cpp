// The rules of bench/games/integration and steering as plain C++ loops over columns, for the compiler to vectorise.
// Usage: motion integration|steering ENTITIES
#include "drop_height.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr float kDt = 1.0F / 60;
constexpr int kTicks = 240, kRuns = 5;

using Column = float* __restrict;

[[gnu::noinline]] void integrate(int n, Column x, Column y, Column z, Column vx, Column vy, Column vz) {
    constexpr float kGravity = 9.81F, kDrag = 0.995F;
    for (int i = 0; i < n; i++) {
        vx[i] *= kDrag;
        vy[i] = vy[i] * kDrag - kGravity * kDt;
        vz[i] *= kDrag;
        x[i] += vx[i] * kDt;
        y[i] += vy[i] * kDt;
        z[i] += vz[i] * kDt;
    }
}

[[gnu::noinline]] void steer(int n, Column x, Column y, Column vx, Column vy, Column phase) {
    constexpr float kGoalX = 40, kGoalY = 25, kThrust = 6, kTopSpeed = 4;
    const auto length = [](float a, float b) { return std::sqrt(a * a + b * b); };
    for (int i = 0; i < n; i++) {
        const float dx = kGoalX - x[i], dy = kGoalY - y[i];
        const float push = kThrust * kDt / (length(dx, dy) + 0.01F);
        phase[i] += 3 * kDt;
        const float weave = std::sin(phase[i]);
        float u = vx[i] + (dx - dy * weave) * push, v = vy[i] + (dy + dx * weave) * push;
        if (const float speed = length(u, v); speed > kTopSpeed) {
            const float scale = kTopSpeed / speed;
            u *= scale;
            v *= scale;
        }
        vx[i] = u;
        vy[i] = v;
        x[i] += u * kDt;
        y[i] += v * kDt;
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string rule = argc == 3 ? argv[1] : "";
    const int n = argc == 3 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 0;
    if ((rule != "integration" && rule != "steering") || n <= 0) {
        std::fputs("usage: motion integration|steering ENTITIES\n", stderr);
        return 2;
    }

    const bool steers = rule == "steering";
    std::vector<std::vector<float>> columns(steers ? 5 : 6, std::vector<float>(n));
    const auto at = [&](int field) { return columns[field].data(); };
    std::vector<double> samples;
    for (int run = 0; run <= kRuns; run++) { // run 0 is the warm-up
        std::uint32_t seed = 0;
        for (std::vector<float>& column : columns) std::ranges::generate(column, [&] { return dropHeight(seed++); });
        const auto start = std::chrono::steady_clock::now();
        for (int tick = 0; tick < kTicks; tick++) {
            if (steers)
                steer(n, at(0), at(1), at(2), at(3), at(4));
            else
                integrate(n, at(0), at(1), at(2), at(3), at(4), at(5));
        }
        const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
        if (run > 0) samples.push_back(took.count() / kTicks / n);
    }
    double check = 0;
    for (const std::vector<float>& column : columns) check = std::accumulate(column.begin(), column.end(), check);
    std::ranges::sort(samples);
    std::printf("{\"median\":%.3f,\"check\":%.3f}\n", samples[kRuns / 2], check);
}
