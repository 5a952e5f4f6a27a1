#include "file_writer.hpp"
#include "json_access.hpp"
#include "read_document.hpp"
#include "replay/records.hpp"
#include "saved_game/seal.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/sim/saves.hpp>

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <utility>

namespace rondo::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 2> kScopes{"progress", "settings"};

bool isPlain(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

bool isSlotName(std::string_view name) {
    return !name.empty() && name.size() <= 32 && std::ranges::all_of(name, isPlain);
}

/// Any text as the name of one folder, which no other text has.
std::string folderNameOf(std::string_view text) {
    constexpr std::size_t kLongest = 64;
    std::string name(text.substr(0, kLongest));
    std::ranges::replace_if(name, std::not_fn(isPlain), '_');
    if (name == text && !name.empty()) return name;
    return format("{}.{:016x}", name, hashText(text));
}

Status checkData(const Json& data) {
    if (data.kind != Json::Kind::Object) return fail("save.bad-data", "a slot's data must be an object");
    if (data.dump().size() > Saves::kMostDataBytes)
        return fail("save.bad-data", format("a slot holds at most {} KiB", Saves::kMostDataBytes >> 10));
    return {};
}

/// The part of a slot's file that has its "data".
Result<std::string_view> bodyOfSlot(std::string_view bytes) {
    const bool isFirstFormat =
        !kSlotSeal.marks(bytes) && child(parseJson(bytes).value_or(Json{}), "format").number == 1;
    return isFirstFormat ? bytes : kSlotSeal.unwrap(bytes);
}

bool isResumption(const LoadedData& loaded) {
    return loaded.scope == SavedGame::kScope;
}

} // namespace

Saves::Saves() = default;
Saves::Saves(std::string folder) : folder_(std::move(folder)) {}
Saves::Saves(Saves&&) noexcept = default;
Saves& Saves::operator=(Saves&&) noexcept = default;
Saves::~Saves() = default;

void Saves::preload(const SourceFile& file, Diagnostics& diagnostics) {
    const std::optional<Json> document = readDocument(file, "saves.schema.json", diagnostics);
    if (!document) return;
    for (const std::string_view scope : kScopes) {
        Slots& slots = slotsOf(std::string(scope));
        for (const JsonMember& slot : child(*document, scope).members) {
            const SourceLocation where = file.locate(slot.keyOffset, slot.keySize);
            if (!isSlotName(slot.key))
                diagnostics.error("save.bad-slot", "a slot's name is 1 to 32 letters, digits, '_' or '-'", where);
            else if (const Status fits = checkData(slot.value); !fits)
                diagnostics.error(fits.error().code, fits.error().message, where);
            else if (slots.size() == kMostSlots)
                diagnostics.error("save.full", format("a scope has at most {} slots", kMostSlots), where);
            else
                slots[slot.key] = Slot{slot.value.dump()};
        }
    }
}

void Saves::serve(std::span<const StorageRequest> requests, const Simulation& simulation) {
    for (const StorageRequest& request : requests) {
        const bool saving = request.action == StorageRequest::Action::Save;
        // Both names become parts of a path.
        Status status = !isSlotName(request.slot) || !std::ranges::contains(kScopes, request.scope)
                            ? fail("save.bad-slot", "there can be no such slot")
                        : saving ? save(request, simulation)
                                 : load(request);
        if (saving) lastRefused_ = !status;
        if (status) continue;
        warnings_.push_back({.code = status.error().code,
                             .message = format("the {} slot {} was not {}: {}", request.scope, quote(request.slot),
                                               saving ? "saved" : "loaded", status.error().message),
                             .hint = status.error().hint});
    }
}

Result<Saves::Slot> Saves::readSlot(const std::string& path) {
    const auto bytes = readStart(path, SavedGame::kMaxFileSize);
    if (!bytes) return fail("save.unreadable", bytes.error());
    const Result<std::string_view> body = bodyOfSlot(*bytes);
    RONDO_TRY(body);
    const Result<Json> slot = parseJson(*body);
    RONDO_TRY(slot);
    RONDO_TRY(checkData(child(*slot, "data")));
    // What format 1 called a snapshot was only there to be read by tools.
    const Json& snapshot = child(*slot, body->size() == bytes->size() ? "" : "snapshot");
    return Slot{child(*slot, "data").dump(), std::string(body->substr(snapshot.offset, snapshot.size))};
}

Status Saves::save(const StorageRequest& request, const Simulation& simulation) {
    Slots& slots = slotsOf(request.scope);
    if (slots.size() >= kMostSlots && !slots.contains(request.slot))
        return fail("save.full", format("all {} slots are in use", kMostSlots));
    std::string snapshot;
    if (request.withSnapshot) {
        const Result<SavedGame> saved = simulation.saveGame();
        RONDO_TRY(saved);
        snapshot.assign(saved->bytes(), 0, saved->bytes().size() - 1); // without the end of its line
    }
    if (snapshot.size() > kMostSnapshotBytes)
        return fail("save.too-large", format("its snapshot is larger than {} MiB", kMostSnapshotBytes >> 20));

    slots[request.slot] = Slot{request.data, snapshot};
    if (folder_.empty()) return {};
    if (!writer_) writer_ = std::make_unique<FileWriter>();
    writer_->write(pathOf(request), kSlotSeal.wrap(format(R"({{"data":{}{}{}}})", request.data,
                                                          snapshot.empty() ? "" : R"(,"snapshot":)", snapshot)));
    return {};
}

Status Saves::load(const StorageRequest& request) {
    if (waiting_.size() >= kMostWaiting) {
        return fail("save.busy", format("{} results are waiting already", kMostWaiting), {},
                    format("a tick is given {} results at most, so load less often", kMostResultsPerTick));
    }
    LoadedData& result = waiting_.emplace_back(request.scope, request.slot, "null");
    Slots& slots = slotsOf(request.scope);
    const auto slot = slots.find(request.slot);
    if (slot == slots.end()) return {};
    if (!slot->second) {
        Result<Slot> read = readSlot(pathOf(request));
        if (!read)
            return fail("save.unreadable", format("{}: {}", pathOf(request), read.error().message), {},
                        read.error().hint);
        slot->second = std::move(*read);
    }
    result.data = slot->second->data;
    if (!request.withSnapshot) return {};
    if (slot->second->snapshot.empty())
        return fail("save.no-snapshot", "it has only data, and no game to resume", {}, "save it with snapshot: true");
    // First the game, which would forget the result.
    waiting_.insert(waiting_.end() - 1, {std::string(SavedGame::kScope), request.slot, slot->second->snapshot});
    return {};
}

Saves::Slots& Saves::slotsOf(const std::string& scope) {
    const auto [found, isNew] = scopes_.try_emplace(scope);
    if (!isNew || folder_.empty()) return found->second;
    std::error_code error;
    for (fs::directory_iterator entry(fs::path(folder_) / scope, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string slot = entry->path().stem().string();
        if (entry->path().extension() == ".json" && isSlotName(slot)) found->second.try_emplace(slot);
    }
    return found->second;
}

std::string Saves::pathOf(const StorageRequest& request) const {
    return format("{}/{}/{}.json", folder_, request.scope, request.slot);
}

void Saves::deliver(InputFrame& frame) {
    if (frame.saves == SaveProgress::Idle)
        frame.saves = lastRefused_ ? SaveProgress::Failed : writer_ ? writer_->progress() : SaveProgress::Idle;
    // Script classes start afresh in a resumed game.
    if (justResumed_) frame.events.insert_range(frame.events.begin(), devices_);
    noteDevices(frame.events);

    if (frame.loaded.empty() && !waiting_.empty()) {
        do {
            frame.loaded.push_back(std::move(waiting_.front()));
            waiting_.pop_front();
        } while (!waiting_.empty() && frame.loaded.size() < kMostResultsPerTick && !isResumption(frame.loaded[0]) &&
                 !isResumption(waiting_.front()));
    }
    justResumed_ = std::ranges::any_of(frame.loaded, isResumption);
}

void Saves::noteDevices(std::span<const InputEvent> events) {
    using enum InputEvent::Kind;
    for (const InputEvent& event : events) {
        if (event.kind == PadDisconnect) {
            std::erase_if(devices_, [&](const InputEvent& known) {
                return (known.kind == PadConnect || known.kind == PadAxis) && known.pad == event.pad;
            });
        } else if (event.kind == Resize || event.kind == PointerMove || event.kind == PadConnect ||
                   event.kind == PadAxis) {
            const auto known = std::ranges::find_if(devices_, [&](const InputEvent& it) {
                return it.kind == event.kind && it.pad == event.pad && it.index == event.index;
            });
            (known != devices_.end() ? *known : devices_.emplace_back()) = event;
        }
    }
}

void Saves::flush() {
    if (writer_) writer_->finish();
}

std::vector<Error> Saves::takeWarnings() {
    if (writer_) warnings_.append_range(writer_->takeFailures());
    for (Error& warning : warnings_) warning.severity = Severity::Warning;
    return std::exchange(warnings_, {});
}

void Saves::describe(Visitor& visitor) const {
    for (const std::string_view scope : kScopes) {
        visitor.beginObject(scope);
        if (const auto slots = scopes_.find(scope); slots != scopes_.end()) {
            for (const auto& [slot, data] : slots->second)
                if (data) parseJson(data->data).value_or(Json{}).describe(visitor, slot);
        }
        visitor.end();
    }
}

Result<std::string> saveFolderOf(const Game& game) {
    const auto absolutePathIn = [](const char* variable) -> fs::path {
        const char* value = std::getenv(variable);
        return value && *value == '/' ? value : "";
    };
    fs::path data = absolutePathIn("XDG_DATA_HOME");
    if (const fs::path home = absolutePathIn("HOME"); data.empty() && !home.empty()) data = home / ".local/share";
    if (data.empty())
        return fail("save.no-folder", "saves will last only until the game ends", {}, "set HOME or XDG_DATA_HOME");
    const std::string& id = child(game.document(), "id").text;
    return (data / "rondo/saves" / folderNameOf(id.empty() ? game.title() : id)).string();
}

} // namespace rondo::sim
