#include "baking.hpp"
#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/assets/model.hpp>
#include <rondo/core/files.hpp>
#include <rondo/core/json.hpp>
#include <rondo/core/plural.hpp>
#include <rondo/importers/importers.hpp>

#include <filesystem>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

/// With no `--root`, a model under the working directory may read all of that, and any other only its own folder.
Result<assets::Source> sourceOf(const Arguments& arguments) {
    std::error_code error;
    fs::path model = fs::absolute(arguments.model, error);
    model = fs::weakly_canonical(fs::is_symlink(model, error) ? fs::canonical(model, error) : model, error);
    const fs::path root = fs::canonical(arguments.root.empty() ? "." : arguments.root, error);
    if (error) return fail("file.missing", format("cannot find the folder {}", quote(arguments.root)));
    const fs::path within = model.lexically_relative(root);
    if (!within.empty() && *within.begin() != "..") return assets::Source{root.string(), within.string()};
    if (arguments.root.empty()) return assets::Source{model.parent_path().string(), model.filename().string()};
    return fail("file.outside-root", format("this is not inside {}", quote(arguments.root)));
}

struct Summary {
    std::uint64_t bytes = 0, triangles = 0;
    assets::Model model;
};

Result<Summary> bakeTo(const std::string& out, const Arguments& arguments) {
    Result<assets::Source> source = sourceOf(arguments);
    RONDO_TRY(source);
    if (source->extension() == assets::Model::kExtension) return fail("bake.already-baked", "this is baked already");
    if (std::error_code error; fs::equivalent(out, arguments.model, error))
        return fail("bake.overwrites-source", "--out names the source itself");

    ProgressLine line;
    Result<std::string> bytes = importers::bake(*source, [&](std::string_view stage, double fraction) {
        line.show(stage, fraction);
        return true;
    });
    RONDO_TRY(bytes);
    if (const std::error_code error = replaceFile(out, *bytes))
        return fail("file.unwritable", format("cannot write {}: {}", quote(out), error.message()));

    const std::size_t size = bytes->size();
    return assets::Model::fromBytes(*std::move(bytes)).transform([&](const assets::Model& model) {
        Summary summary{size, 0, model};
        for (const assets::PartInfo& part : model.contents().parts) summary.triangles += part.triangleCount;
        return summary;
    });
}

void print(const Summary& summary, const std::string& out) {
    const assets::Outline& outline = summary.model.outline();
    const assets::Contents& contents = summary.model.contents();
    fmt::print(stderr, "rondo: wrote {} ({} KiB)\n", out, (summary.bytes + 1023) / 1024);
    if (outline.nodes.empty()) {
        const PixelSize size = contents.textures.front().size;
        return fmt::print(stderr, "  a picture of {} by {} pixels\n", size.width, size.height);
    }
    const Vec3 size = outline.bounds.size();
    if (contents.cloud.count > 0) {
        return fmt::print(stderr, "  {} with harmonics of degree {}; {:.3g} by {:.3g} by {:.3g} m\n",
                          counted(contents.cloud.count, "splat"), contents.cloud.degree, size.x, size.y, size.z);
    }
    fmt::print(stderr, "  {} in {}, {}, {}, {}; {:.3g} by {:.3g} by {:.3g} m\n", counted(summary.triangles, "triangle"),
               counted(contents.parts.size(), "part"), counted(outline.nodes.size(), "node"),
               counted(contents.materials.size(), "material"), counted(contents.textures.size(), "texture"), size.x,
               size.y, size.z);
    for (const assets::ClipInfo& clip : outline.clips)
        fmt::print(stderr, "  clip {}, {:.3g} s\n", quote(clip.name), clip.seconds);
}

void describe(const Summary& summary, const std::string& out, Visitor& visitor) {
    const assets::Outline& outline = summary.model.outline();
    const assets::Contents& contents = summary.model.contents();
    visitor.text("out", out);
    visitor.text("digest", format("{:016x}", summary.model.digest()));
    visitor.unsignedInteger("bytes", summary.bytes);
    visitor.unsignedInteger("triangles", summary.triangles);
    visitor.unsignedInteger("splats", contents.cloud.count);
    visitor.unsignedInteger("parts", contents.parts.size());
    visitor.unsignedInteger("materials", contents.materials.size());
    visitor.unsignedInteger("textures", contents.textures.size());
    visitor.beginList("size");
    const Vec3 size = outline.bounds.size();
    for (const double side : {size.x, size.y, size.z}) visitor.number({}, side);
    visitor.end();
    visitor.beginList("nodes");
    for (const assets::Node& node : outline.nodes) visitor.text({}, node.name);
    visitor.end();
    visitor.beginObject("clips");
    for (const assets::ClipInfo& clip : outline.clips) visitor.number(clip.name, clip.seconds);
    visitor.end();
}

} // namespace

ExitStatus bake(const Arguments& arguments) {
    const std::string out = arguments.baked.empty()
                                ? fs::path(arguments.model).replace_extension(assets::Model::kExtension).string()
                                : arguments.baked;
    const Result<Summary> summary = bakeTo(out, arguments);

    const SourceFiles none;
    Reporter reporter(none, Reporter::Logs::Dropped);
    for (Error problem :
         summary ? std::span(summary->model.provenance().warnings) : std::span<const Error>(&summary.error(), 1)) {
        problem.where.file = arguments.model;
        reporter.report(problem);
    }
    if (arguments.json) {
        JsonWriter json;
        json.beginObject({});
        json.boolean("ok", summary.has_value());
        if (summary) describe(*summary, out, json);
        reporter.describeErrors(json);
        json.end();
        std::puts(json.json().c_str());
    } else if (summary) {
        print(*summary, out);
    }
    return reporter.finish();
}

} // namespace rondo::cli
