#include "game.hpp"

namespace rondo::drift {
namespace {

struct Field {
    ComponentId component;
    std::size_t index;
    FieldType type;
};

Field findField(const World& world, std::string_view path) {
    const std::size_t dot = path.find('.');
    const ComponentId component = world.findComponent(path.substr(0, dot)).value();
    const std::size_t index = world.definition(component).findField(path.substr(dot + 1)).value();
    return {component, index, world.definition(component).fields[index].type};
}

std::vector<ProgramFile> lettered(std::initializer_list<std::string_view> sources) {
    std::vector<ProgramFile> files;
    for (const std::string_view source : sources)
        files.push_back({format("{}.drs", static_cast<char>('a' + files.size())), std::string(source)});
    return files;
}

/// Returns the listed ones.
std::vector<const SourceFile*> store(const std::vector<ProgramFile>& sources, SourceFiles& files) {
    std::vector<const SourceFile*> list;
    for (const ProgramFile& source : sources) {
        files.add(source.path, source.text);
        if (source.listed) list.push_back(files.read(source.path).value());
    }
    return list;
}

} // namespace

Game::Game(std::initializer_list<std::string_view> sources, const Limits& limits, const WorldOptions& options)
    : Game(lettered(sources), {.limits = limits}, options) {}

Game::Game(const std::vector<ProgramFile>& sources, Options options, const WorldOptions& worldOptions)
    : settings(std::move(options)), world(worldOptions) {
    settings.imports = &files;
    systems = Systems::compile(store(sources, files), world, settings, diagnostics);
}

bool Game::reload(const std::vector<ProgramFile>& sources, std::optional<std::uint32_t> version) {
    diagnostics = {};
    settings.imports = &editedFiles.emplace_back();
    return systems->reload(version.value_or(editedFiles.size()), store(sources, editedFiles.back()), settings,
                           diagnostics);
}

Status Game::tick() {
    if (!systems) return std::unexpected(*diagnostics.firstError());
    Outbox outbox;
    const InputFrame input;
    TickContext context{world, outbox, input};
    Status status = systems->run(context);
    world.commit();
    return status;
}

void Game::run(int ticks) {
    for (int i = 0; i < ticks; i++) ASSERT_OK(tick());
}

Entity Game::create(std::initializer_list<std::string_view> components) {
    EXPECT_TRUE(systems) << messages();
    ComponentSet set;
    for (const std::string_view name : components) set.insert(world.findComponent(name).value());
    return world.create(set).value();
}

double Game::get(Entity entity, std::string_view field) const {
    const auto [component, index, type] = findField(world, field);
    return world.get(entity, component, index).toNumber(type);
}

void Game::set(Entity entity, std::string_view field, double value) {
    const auto [component, index, type] = findField(world, field);
    world.set(entity, component, index, FieldValue::fromNumber(type, value).value());
}

Numbers Game::all(std::string_view field) const {
    std::vector<Entity> entities;
    world.collect({.all = {findField(world, field).component}}, entities);
    Numbers values;
    values.reserve(entities.size());
    for (const Entity entity : entities) values.push_back(get(entity, field));
    return values;
}

std::string Game::messages() const {
    std::string text;
    for (const Error& error : diagnostics.all()) text += formatError(error, settings.imports);
    return text;
}

} // namespace rondo::drift
