#pragma once

#include <rondo/assets/shelf.hpp>

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

namespace rondo::player {

/// Does what a window does once a file of this name has been saved, and waits until the shelf has read it again.
inline testing::AssertionResult takeEditOf(assets::Shelf& shelf, std::string_view name) {
    using namespace std::chrono_literals;
    for (const std::string& file : shelf.sought())
        if (file.ends_with(name)) shelf.refresh(file);
    for (auto waited = 0ms; waited < 10s; waited += 1ms) {
        if (!shelf.takeEdits().empty()) return testing::AssertionSuccess();
        std::this_thread::sleep_for(1ms);
    }
    return testing::AssertionFailure() << "the shelf did not read " << name << " again";
}

} // namespace rondo::player
