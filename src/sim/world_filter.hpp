// Stands between a world and a visitor, so that a game's snapshot can differ from its world's.
#pragma once

#include <rondo/core/state.hpp>

#include <functional>

namespace rondo::sim {

class WorldFilter final : public Visitor {
public:
    struct Options {
        bool dropEvents = false;      ///< Leaves out `pendingEvents`.
        bool renameTransform = false; ///< Gives an entity's `transform` as `localTransform`.
        /// Called for each of `entities`, with its index, to add members of its own.
        std::function<void(std::size_t)> finishEntity;
    };

    WorldFilter(Visitor& target, Options options) : target_(target), options_(std::move(options)) {}

    /// For what would be items of `entities`, visited with nothing around them.
    void skipToEntities() {
        depth_ = 1;
        inEntities_ = true;
    }

    void null(std::string_view name) override { pass(&Visitor::null, name); }
    void boolean(std::string_view name, bool value) override { pass(&Visitor::boolean, name, value); }
    void integer(std::string_view name, std::int64_t value) override { pass(&Visitor::integer, name, value); }
    void unsignedInteger(std::string_view name, std::uint64_t value) override {
        // A game's `spawnSequence` counts the spawns of its scene.
        pass(&Visitor::unsignedInteger, depth_ == 0 && name == "spawnSequence" ? "entitiesCreated" : name, value);
    }
    void number(std::string_view name, double value) override { pass(&Visitor::number, name, value); }
    void single(std::string_view name, float value) override { pass(&Visitor::single, name, value); }
    void text(std::string_view name, std::string_view value) override { pass(&Visitor::text, name, value); }

    void beginObject(std::string_view name) override {
        const bool ofEntity = depth_++ == 2 && inEntities_;
        pass(&Visitor::beginObject,
             ofEntity && options_.renameTransform && name == "transform" ? "localTransform" : name);
    }
    void beginList(std::string_view name) override {
        if (depth_++ == 0) {
            inEntities_ = name == "entities";
            dropping_ = options_.dropEvents && name == "pendingEvents";
        }
        pass(&Visitor::beginList, name);
    }
    void end() override {
        if (--depth_ == 1 && inEntities_) options_.finishEntity(entities_++);
        pass(&Visitor::end);
        if (depth_ == 0) inEntities_ = dropping_ = false;
    }

private:
    void pass(auto method, auto... arguments) {
        if (!dropping_) (target_.*method)(arguments...);
    }

    Visitor& target_;
    Options options_;
    std::size_t depth_ = 0, entities_ = 0;
    bool inEntities_ = false, dropping_ = false;
};

} // namespace rondo::sim
