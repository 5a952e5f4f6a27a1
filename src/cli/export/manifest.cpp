#include "manifest.hpp"

#include "physics_use.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/game.hpp>

namespace rondo::cli {

Manifest Manifest::of(const sim::Game& game, const Survey& survey) {
    return {.title = game.title(),
            .id = child(game.document(), "id").text,
            .entry = game.entry().path(),
            .physics = guessPhysicsUse(survey) == PhysicsUse::Likely};
}

void Manifest::add(std::string path, std::string_view bytes) {
    files.emplace_back(std::move(path), bytes.size(), hashText(bytes));
}

void Manifest::describe(Visitor& visitor) const {
    visitor.text("title", title);
    visitor.text("id", id);
    visitor.text("entry", entry);
    visitor.boolean("physics", physics);
    visitor.boolean("live", live);
    visitor.beginList("files");
    for (const File& file : files) {
        visitor.beginObject({});
        visitor.text("path", file.path);
        visitor.unsignedInteger("size", file.size);
        visitor.text("digest", format("{:016x}", file.digest));
        visitor.end();
    }
    visitor.end();
}

std::string Manifest::text() const {
    JsonWriter json;
    json.beginObject({});
    describe(json);
    json.end();
    return json.json() + "\n";
}

} // namespace rondo::cli
