#include <rondo/player/controls.hpp>
#include <rondo/sim/game.hpp>

int main() {
    rondo::Diagnostics diagnostics;
    const rondo::sim::Game game(".", diagnostics);
    return game.valid() && !rondo::player::readControls(game, diagnostics).actions.empty() ? 0 : 1;
}
