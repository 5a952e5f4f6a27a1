#include "record.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::cli {
namespace {

constexpr std::uint64_t kFormat = 1;

bool staysInside(const Json& path) {
    return !path.text.empty() && resolvePath({}, path.text).value_or("") == path.text;
}

} // namespace

Result<ExportRecord> ExportRecord::read(const std::filesystem::path& folder) {
    const auto refuse = [&](std::string_view why) {
        return fail("export.no-record", format("this file of the exported game {}", why), {(folder / kName).string()},
                    "keep the whole folder together, as 'rondo export' wrote it");
    };
    SourceFiles files(folder.string());
    const Result<const SourceFile*> file = files.read(kName);
    if (!file) return refuse("is missing");
    const Json json = parseJson(**file).value_or(Json{});
    const std::vector<Json>& listed = child(json, "files").items;
    if (child(json, "rondoExport").number != kFormat || !staysInside(child(json, "game")) ||
        !std::ranges::all_of(listed, staysInside))
        return refuse("is damaged");
    ExportRecord record{child(json, "game").text};
    for (const Json& path : listed) record.files.push_back(path.text);
    return record;
}

std::string ExportRecord::text() const {
    JsonWriter json;
    json.beginObject({});
    json.unsignedInteger("rondoExport", kFormat);
    json.text("game", game);
    json.beginList("files");
    for (const std::string& path : files) json.text({}, path);
    json.end();
    json.end();
    return json.json() + "\n";
}

} // namespace rondo::cli
