// What a program asks of the host: modules, resources, and things that it names with strings.
#include "check/checker.hpp"
#include "host/types.hpp"
#include "syntax/lexer.hpp"

namespace rondo::drift {
namespace {

/// The language has these, and Rondo does not.
constexpr std::string_view kAbsentModules[] = {
    "drift/events",    "drift/camera",   "drift/terrain",   "drift/2d",     "drift/ai",
    "drift/animation", "drift/behavior", "drift/chemistry", "drift/editor", "drift/navigation",
    "drift/network",   "drift/render",   "drift/rollback",  "drift/ui",     "drift/xr"};
/// What these stand for is built in, so they have nothing to call.
constexpr std::string_view kEmptyModules[] = {"std/core", "std/result"};

constexpr int kMostNameWarnings = 20; ///< Each searches every name for a likely fix.

std::string join(std::span<const std::string_view> names) {
    std::string list;
    for (const std::string_view name : names) list += format("{}{}", list.empty() ? "" : ", ", name);
    return list;
}

void reportUnknownModule(const Reporter& reporter, Span span, std::string_view path) {
    std::vector<std::string_view> offered;
    for (const HostFunction& function : hostFunctions())
        if (!function.module.empty() && !std::ranges::contains(offered, function.module))
            offered.push_back(function.module);
    const bool isAbsent = std::ranges::contains(kAbsentModules, path);
    reporter.error("DS0301", span,
                   isAbsent ? format("Rondo does not offer the module {}", quote(path))
                            : format("there is no module {}", quote(path)),
                   !isAbsent && nearestWord(path, offered) ? suggestWord(path, offered)
                   : path.contains('/')                    ? "the modules are " + join(offered)
                                                           : "the path of another file begins with ./ or ../");
}

std::string suggestFunction(std::string_view name, std::span<const std::string_view> offered) {
    for (const HostFunction& function : hostFunctions())
        if (function.name == name && !function.module.empty()) return format("{} has one", function.module);
    return suggestWord(name, offered);
}

} // namespace

void Checker::declareImport(Module& module, const ast::Import& import) {
    std::string path = stringValue(import.path.text);
    const std::string_view written = import.path.text.substr(1, import.path.text.size() - 2);
    const std::string_view alias = import.alias ? import.alias.text : written.substr(written.rfind('/') + 1);
    std::vector<std::string_view> offered;
    for (const HostFunction& function : hostFunctions())
        if (function.module == path && !path.empty()) offered.push_back(function.name);

    if (!isIdentifier(alias))
        return module.reporter.error("DS0139", import.path.span, format("{} cannot be used as a name", quote(alias)),
                                     "give the module one with 'as'");
    if (offered.empty() && !std::ranges::contains(kEmptyModules, path)) {
        reportUnknownModule(module.reporter, import.path.span, path);
        path.clear();
    }
    Module::Namespace& imported = module.namespaces.try_emplace(alias, path).first->second;
    if (path.empty() || imported.path.empty()) return;
    if (imported.path != path)
        return module.reporter.error("DS0207", import.alias ? import.alias.span : import.path.span,
                                     format("{} already stands for {}", quote(alias), quote(imported.path)),
                                     "give this module another name with 'as'");
    for (const ast::Word& member : import.members) {
        // The host's types need no import, but one does no harm.
        if (std::ranges::contains(hostTypes(), member.text, &HostType::name)) continue;
        if (std::ranges::contains(offered, member.text)) {
            imported.members.push_back({member});
        } else if (module.firstMiss(format("{}.{}", alias, member.text))) {
            module.reporter.error("DS0236", member.span, format("{} has no {}", path, quote(member.text)),
                                  suggestFunction(member.text, offered));
            if (const auto meant = nearestWord(member.text, offered)) imported.members.push_back({{*meant}, true});
        }
    }
}

std::pair<FullType, Slot> Checker::resolveResource(Module& module, const ast::Type& syntax) {
    const FullType type = resolveType(module, syntax);
    if (type.type == Type::Invalid || type.type == Type::World) return {type, 0};
    std::vector<std::string_view> offered;
    for (const HostType& host : hostTypes()) {
        if (!host.resource) continue;
        offered.push_back(host.name);
        if (type.type != Type::Opaque || host.name != spell(type)) continue;
        if (host.needsBodies && !options_.services.bodies)
            module.reporter.error("DS0920", syntax.span, format("this game has no {}", host.name),
                                  "it is part of 3D physics, which a 2D game lacks");
        return {type, *host.resource};
    }
    const bool isHidden = std::ranges::contains(offered, spell(type));
    module.reporter.error("DS0920", syntax.span, format("the game has no {} to give to a system", spell(type)),
                          isHidden ? "a type or a component of the program hides the host's: rename it"
                                   : "a system can use " + join(offered));
    return {};
}

void Checker::checkName(Module& module, std::string_view kind, std::string_view name, Span span) {
    const auto warn = [&](std::string_view outcome, auto listKnown) {
        if (!module.firstMiss(quote(name)) || nameWarnings_++ >= kMostNameWarnings) return;
        module.reporter.warning("DS0902", span,
                                format("there is no {} {}, so this call {}", kind, quote(name), outcome),
                                suggestWord(name, listKnown()));
    };
    if (kind == "component" || kind == "prefab") {
        const auto& known = kind == "prefab" ? prefabs_ : components_;
        if (!known.contains(name)) warn("will trap", [&] { return namesIn(known); });
    } else if (const auto& sounds = options_.services.sounds; kind == "asset") {
        if (!std::ranges::contains(sounds, name))
            warn("gives none", [&] { return std::vector<std::string_view>(sounds.begin(), sounds.end()); });
    } else if (const auto& known = options_.services.actions; kind == "action" && known) {
        if (!std::ranges::contains(*known, name))
            warn("is always false", [&] { return std::vector<std::string_view>(known->begin(), known->end()); });
    }
}

} // namespace rondo::drift
