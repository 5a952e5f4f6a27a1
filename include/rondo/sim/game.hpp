// A game as it is stored: its files, and a `game.json` that fits the schema.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::sim {

class Game {
public:
    /// The newest `format` of `game.json` that this build reads.
    static constexpr int kFormat = 1;

    /// `path` is a folder, a game file, or one `.mjs` file. The game is not `valid` if there were errors,
    /// but its `files` can still be given to `formatError`.
    Game(const std::string& path, Diagnostics& diagnostics);
    /// `entry` is the game file or the lone module among `files`.
    Game(SourceFiles files, std::string entry, Diagnostics& diagnostics);
    /// An edited version of `previous`, which is valid. Its assets are not looked for again, and a game file whose text
    /// is the same is not parsed again: the two share one `document`.
    Game(SourceFiles files, const Game& previous, Diagnostics& diagnostics);

    [[nodiscard]] bool valid() const { return valid_; }
    [[nodiscard]] SourceFiles& files() { return files_; }
    [[nodiscard]] const SourceFiles& files() const { return files_; }

    /// The game file, or the lone module.
    [[nodiscard]] const SourceFile& entry() const { return *files_.find(entry_); }
    [[nodiscard]] bool isLoneModule() const;
    /// Without the `{name, document}` that a file may have around it. For a lone module, a game with one empty scene.
    [[nodiscard]] const Json& document() const { return *document_; }
    /// Where a value of the document was written.
    [[nodiscard]] SourceLocation locate(const Json& value) const { return entry().locate(value.offset, value.size); }
    [[nodiscard]] SourceLocation locateKey(const JsonMember& member) const {
        return entry().locate(member.keyOffset, member.keySize);
    }

    /// Its `name`, else the name of its folder or module.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool is2d() const;
    /// Whether it has a `schemaVersion`. A child then lives on when an authored parent is switched off.
    [[nodiscard]] bool isFromNodeTool() const { return document_->find("schemaVersion") != nullptr; }
    [[nodiscard]] std::span<const Json> scenes() const { return document_->find("scenes")->items; }
    [[nodiscard]] std::size_t entryScene() const { return entryScene_; }
    [[nodiscard]] std::optional<std::size_t> findScene(std::string_view id) const;

    /// How many players it is for, by its `players`.
    [[nodiscard]] std::size_t players() const;
    /// The names that an input frame may use. Nothing if the game declares none, and so takes any.
    using Names = std::optional<std::vector<std::string>>;
    [[nodiscard]] const Names& inputActions() const { return inputActions_; }
    [[nodiscard]] const Names& inputAxes() const { return inputAxes_; }

private:
    void read(Diagnostics& diagnostics, const Game* previous = nullptr);
    void adopt(Json document);
    void readInputNames();
    void checkScenes(Diagnostics& diagnostics);
    void checkAssets(Diagnostics& diagnostics) const;

    SourceFiles files_;
    std::string entry_;
    std::shared_ptr<const Json> document_ = std::make_shared<Json>();
    std::string wrapperName_;
    Names inputActions_, inputAxes_;
    std::size_t entryScene_ = 0;
    bool valid_ = false;
};

} // namespace rondo::sim
