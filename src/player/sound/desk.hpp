// Sets the buses as the game file's mixer and the world's `MixSettings` have them.
#pragma once

#include "hearing.hpp"

namespace rondo::player {

class Desk {
public:
    void follow(const Hearing& hearing, const Json& mixer);

private:
    void wire(const Hearing& hearing, const Json& mixer);

    const Json* mixer_ = nullptr; ///< Only to compare.
    std::string snapshot_, levels_;
};

} // namespace rondo::player
