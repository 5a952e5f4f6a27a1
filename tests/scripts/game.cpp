#include "game.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {

Game::Game(Options options, WorldOptions worldOptions) : world(worldOptions) {
    options.bodies = &bodies;
    scripts = *Scripts::create(context, files, std::move(options));
    context.destroyer = scripts.get();
}

Entity Game::add(std::string_view id, Entity parent) {
    const Entity entity = *world.create();
    world.setId(entity, id);
    world.setParent(entity, parent);
    return entity;
}

Status Game::attach(Entity entity, std::string file, std::string name, std::string_view attributes) {
    const SourceFile gameFile = *SourceFile::decode("game.json", attributes);
    const Result<Json> values = parseJson(gameFile);
    return scripts->attach({.entity = entity,
                            .file = std::move(file),
                            .name = std::move(name),
                            .attributes = values ? &*values : nullptr,
                            .gameFile = &gameFile,
                            .fileWhere = {"game.json", 90, 1},
                            .nameWhere = {"game.json", 91, 1}});
}

Status Game::load(std::string_view source) {
    files.add("main.mjs", source);
    RONDO_TRY(scripts->attachLoneModule("main.mjs"));
    return scripts->start();
}

Status Game::tick() {
    Status status = scripts->update()
                        .and_then([this] { return bodies.step(input, outbox); })
                        .and_then([this] { return scripts->deliverContacts(); })
                        .and_then([this] { return scripts->postUpdate(); });
    world.commit();
    return status;
}

Status Game::run(int ticks) {
    for (; ticks > 0; ticks--) RONDO_TRY(tick());
    return {};
}

std::string Game::log() {
    std::string text;
    for (std::size_t i = 0; i < outbox.lineCount(); i++) text.append(outbox.line(i).text) += '\n';
    outbox.clear();
    return text;
}

void Game::save(SnapshotWriter& out) const {
    world.save(out);
    bodies.save(out);
    scripts->save(out);
}

void Game::restore(SnapshotReader& in) {
    world.restore(in);
    bodies.restore(in);
    scripts->restore(in);
}

void Game::hash(Hasher& hasher) const {
    world.hash(hasher);
    bodies.hash(hasher);
    scripts->hash(hasher);
}

std::string tickTwice(Game& game) {
    const Snapshot before(game);
    EXPECT_OK(game.tick());
    const std::string lines = game.log();
    const std::uint64_t after = fingerprint(game);
    before.restoreInto(game);
    EXPECT_OK(game.tick());
    EXPECT_EQ(game.log(), lines);
    EXPECT_EQ(fingerprint(game), after);
    return lines;
}

std::string mainWith(std::string_view members, std::string_view prelude) {
    return format("import {{ app, Entity, Script, Vec3, registerScript }} from 'rondo'; const {{ log }} = console; "
                  "{} export class Main extends Script {{ {} }}",
                  prelude, members);
}

std::string play(std::string_view source, int rewindEvery, SourceFiles imports) {
    Game game;
    game.files = std::move(imports);
    EXPECT_OK(game.load(source));
    std::string all = game.log();
    for (int tick = 0; tick < 8; tick++) {
        const bool rewinds = (tick + 1) % rewindEvery == 0;
        const Snapshot before = rewinds ? Snapshot(game) : Snapshot();
        const std::string result = test::outcome(game.tick()), lines = game.log();
        all += lines;
        if (result.contains("limit")) return all + result;
        if (!rewinds) continue;
        const std::uint64_t after = fingerprint(game);
        before.restoreInto(game);
        EXPECT_EQ(test::outcome(game.tick()), result);
        EXPECT_EQ(game.log(), lines);
        EXPECT_EQ(fingerprint(game), after) << "tick " << tick;
    }
    return all;
}

} // namespace rondo::scripts
