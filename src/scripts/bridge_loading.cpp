// Finding a game's script classes in its files.
#include "bindings.hpp"
#include "bridge.hpp"
#include "lacking.hpp"

#include <rondo/core/text.hpp>

#include <ranges>

namespace rondo::scripts {
namespace {

/// A `.js` file is a classic script, as PlayCanvas's older scripts are, unless a line of it imports or exports.
bool isClassic(const SourceFile& file) {
    if (!file.path().ends_with(".js")) return false;
    for (const auto range : std::views::split(file.text(), '\n')) {
        std::string_view line(range);
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        const bool keyword = line.starts_with("import") || line.starts_with("export");
        if (keyword && line.size() > 6 && std::string_view(" {*'\"").contains(line[6])) return false;
    }
    return true;
}

} // namespace

/// Runs a file, the first time that it is named, and gives the list of its classes.
bool Bridge::loadClasses(std::string_view path, const SourceLocation& named, js::Value& classes) {
    const auto refuse = [&](Error error) {
        explainLackingMember(error, director_.files());
        if (error.where.file.empty()) error.where = named;
        if (blame_ && runtime_.stopped()) {
            error.rule = blame_->rule;
            error.entity = blame_->entity;
        }
        return director_.fail(std::move(error));
    };
    const Result<const SourceFile*> file = director_.files().read(path);
    if (!file) return refuse(file.error());
    const js::Value name = string((*file)->path());
    if (!invoke(Entry::FindClasses, {name.get()}, &classes)) return false;
    if (JS_IsObject(classes.get())) return true;

    const Scoped depth(depth_, depth_ + 1);
    const Scoped loading(loadingFile_, true);
    const bool classic = isClassic(**file);
    const Result<js::Value> exports =
        classic ? runtime_.runScript((*file)->path()) : runtime_.importModule((*file)->path());
    if (!exports) return refuse(exports.error());
    return invoke(Entry::FindClasses, {name.get(), classic ? JS_NULL : exports->get()}, &classes);
}

js::Value Bridge::fromJson(const Json* json) const {
    const std::string text = json ? json->dump() : "null";
    return own(JS_ParseJSON(context(), text.c_str(), text.size(), "attributes"));
}

bool Bridge::attach(const Attachment& attachment) {
    const js::Runtime::Scope scope(runtime_);
    js::Value classes;
    if (!loadClasses(attachment.file, attachment.fileWhere, classes)) return false;
    const Scoped attaching(attaching_, &attachment);
    return invoke(Entry::Attach, {own(wrap(attachment.entity)).get(), classes.get(), string(attachment.name).get(),
                                  JS_NewBool(context(), attachment.enabled), fromJson(attachment.attributes).get()});
}

bool Bridge::attachLoneModule(std::string_view path) {
    const js::Runtime::Scope scope(runtime_);
    const Attachment attachment{.file = std::string(path), .fileWhere = {std::string(path)}};
    const Scoped attaching(attaching_, &attachment);
    js::Value classes, entity;
    if (!loadClasses(path, {}, classes) || !invoke(Entry::ChooseMain, {classes.get()}, &entity)) return false;
    if (const EntityData* main = entityData(entity.get())) world_.setId(main->entity, "Main");
    return true;
}

} // namespace rondo::scripts
