#include "parts.hpp"
#include "tokenizer.hpp"

#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::js {
namespace {

constexpr int kCompileModule = JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY;

bool isRelative(std::string_view specifier) {
    return specifier.starts_with("./") || specifier.starts_with("../");
}

bool isJson(std::string_view path) {
    return path.ends_with(".json");
}

/// QuickJS compiles a module's imports along with it, so each must set this for itself and put it back.
class StripSetting {
public:
    StripSetting(JSContext* context, int flags) : engine_(JS_GetRuntime(context)), before_(JS_GetStripInfo(engine_)) {
        JS_SetStripInfo(engine_, flags);
    }
    ~StripSetting() { JS_SetStripInfo(engine_, before_); }

private:
    JSRuntime* engine_;
    int before_;
};

} // namespace

Loader::Loader(Runtime& runtime, JSContext* context, SourceFiles& files, RuntimeOptions options)
    : runtime_(runtime), context_(context), builtins_(std::move(options.builtins)),
      announces_(options.announcesClasses), natives_(JS_NewObject(context)), files_(&files) {
    JS_SetModuleLoaderFunc(
        JS_GetRuntime(context),
        [](JSContext*, const char* importer, const char* specifier, void* loader) {
            return static_cast<Loader*>(loader)->normalize(importer, specifier);
        },
        [](JSContext*, const char* name, void* loader) { return static_cast<Loader*>(loader)->load(name); }, this);
}

JSValue Loader::import(std::string_view specifier) {
    // Loading the engine's own modules is no work of the game's, whose limits may be too tight for it.
    std::optional<Meter::Pause> pause;
    if (std::ranges::contains(builtins_.names, specifier, &BuiltinModules::Name::specifier))
        pause.emplace(runtime_.parts().meter);
    return JS_LoadModule(context_, kEngineName, std::string(specifier).c_str());
}

JSValue Loader::runScript(std::string_view path) {
    const Result<std::string> name = readGameFile(path, true);
    if (!name) return runtime_.parts().failures.throwError(name.error());
    const JSValue script = compileScript(*name);
    return JS_IsException(script) ? script : JS_EvalFunction(context_, script);
}

JSValue Loader::compileScript(const std::string& name) {
    return compileGameFile(name, JS_EVAL_TYPE_GLOBAL | JS_EVAL_FLAG_COMPILE_ONLY);
}

Result<std::string> Loader::addExpression(std::string_view text, Locator locate) {
    std::string wrapped = format("({}", text);
    const Tokens tokens = tokenize(wrapped);
    for (const Token& token : std::views::reverse(tokens.list)) {
        if (!token.is(";")) break;
        wrapped[token.offset] = ' ';
    }
    std::string name = format("//{}", texts_.size());
    Result<SourceFile> file = SourceFile::decode(name, wrapped + "\n)");
    if (!file) return fail(file.error().code, file.error().message, locate(0));
    const SourceFile& kept = texts_.emplace_back(std::move(*file));
    modules_.emplace(name, GameModule{name, &kept, Rewrite(kept), std::move(locate)});
    return name;
}

JSValue Loader::instantiate(const Expression& expression) {
    if (!definePrivateKeys(modules_.find(expression.name)->second.rewrite)) return JS_EXCEPTION;
    return JS_ReadObject(context_, expression.bytecode.data(), expression.bytecode.size(), JS_READ_OBJ_BYTECODE);
}

Result<std::string> Loader::resolve(std::string_view importer, std::string_view specifier) {
    const auto exposed = std::ranges::find(builtins_.names, specifier, &BuiltinModules::Name::specifier);
    if (exposed != builtins_.names.end()) {
        return resolveBuiltin("/", exposed->path).transform([&](const std::string& name) {
            return name + standInsFor(importer, specifier);
        });
    }
    if (importer == kEngineName) return readGameFile(specifier);
    if (importer.starts_with('/')) return resolveBuiltin(importer, specifier);

    if (!isRelative(specifier) && !specifier.starts_with('/')) {
        std::string known;
        for (const BuiltinModules::Name& name : builtins_.names)
            if (!name.specifier.contains('/')) known += quote(name.specifier) + ", ";
        return fail("js.import", format("there is no module named {}", quote(specifier)), {},
                    format("a script can import {}the game's own files, by a path that starts with './' or '../'",
                           known.empty() ? "" : known + "and "));
    }
    const auto from = modules_.find(importer); // none for `eval`
    return resolvePath(from == modules_.end() ? "" : from->second.file->path(), specifier)
        .and_then([this](const std::string& path) { return readGameFile(path); });
}

Result<std::string> Loader::resolveBuiltin(std::string_view importer, std::string_view specifier) const {
    const Result<std::string> path = resolvePath(importer.substr(1), specifier);
    if (path && builtins_.source && !builtins_.source(*path).empty()) return "/" + *path;
    return fail("js.import", format("there is no built-in module {}", quote(specifier)));
}

char* Loader::normalize(const char* importer, const char* specifier) {
    constexpr std::uint64_t kWorkPerImport = 1000; // it may reach the disk
    if (!runtime_.charge(kWorkPerImport)) return nullptr;
    Result<std::string> name = resolve(importer, specifier);
    if (name) {
        imports_.insert({*name, importer, specifier});
        return js_strdup(context_, name->c_str());
    }
    if (name.error().where.file.empty()) name.error().where = findImport(importer, specifier);
    runtime_.parts().failures.throwError(name.error());
    return nullptr;
}

JSModuleDef* Loader::load(const char* name) {
    const Value module(context_, name[0] == '/' ? compileBuiltin(name) : compileGameFile(name, kCompileModule));
    // The context keeps a reference of its own.
    return module.isException() ? nullptr : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.get()));
}

JSValue Loader::compileBuiltin(const char* name) {
    const std::string_view path = name + 1;
    const std::size_t mark = path.find('?');
    const std::string text = mark == std::string_view::npos ? std::string(builtins_.source(path))
                                                            : withStandIns(path.substr(0, mark), path.substr(mark + 1));
    const StripSetting strip(context_, JS_STRIP_SOURCE);
    const JSValue module = JS_Eval(context_, text.c_str(), text.size(), name, kCompileModule);
    if (JS_IsException(module)) return module;
    const Value meta(context_, JS_GetImportMeta(context_, static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module))));
    JS_DefinePropertyValueStr(context_, meta.get(), "natives", JS_DupValue(context_, natives_), JS_PROP_C_W_E);
    return module;
}

JSValue Loader::compileGameFile(const std::string& name, int flags) {
    const GameModule& module = modules_.find(name)->second;
    const auto compile = [&](const std::string& text) {
        const StripSetting strip(context_, 0);
        const JSValue compiled = JS_Eval(context_, text.c_str(), text.size(), name.c_str(), flags);
        return JS_IsException(compiled) ? placeSyntaxError(module) : compiled;
    };
    if (isJson(module.file->path()) && flags == kCompileModule) {
        const Result<Json> json = parseJson(*module.file);
        return json ? compile("export default " + json->dump()) : runtime_.parts().failures.throwError(json.error());
    }
    return definePrivateKeys(module.rewrite) ? compile(module.rewrite.text()) : JS_EXCEPTION;
}

/// The symbol behind a real `#name` is one that no reflection in the language can see, and works as a computed key.
/// The global object remembers them, so they rewind with the heap and outlive a reload.
bool Loader::definePrivateKeys(const Rewrite& rewrite) {
    const Value global(context_, JS_GetGlobalObject(context_));
    for (const auto& [variable, name] : rewrite.privateKeys()) {
        if (!JS_IsUndefined(ownData(context_, global.get(), variable.c_str()).get())) continue;
        const std::string code = format("new class {{ {} }}", name);
        const Value sample(context_, JS_Eval(context_, code.c_str(), code.size(), kEngineName, 0));
        if (sample.isException()) return false;
        const std::vector<Property> keys = runtime_.parts().reflection.properties(sample.get(), JS_GPN_PRIVATE_MASK);
        if (keys.empty()) return false;
        if (JS_DefinePropertyValueStr(context_, global.get(), variable.c_str(), JS_AtomToValue(context_, keys[0].key),
                                      0) < 0)
            return false;
    }
    return true;
}

} // namespace rondo::js
