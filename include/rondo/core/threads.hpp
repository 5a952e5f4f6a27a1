#pragma once

namespace rondo {

/// False in a browser, where work that would go to another thread is done at once.
#ifdef __EMSCRIPTEN__
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

} // namespace rondo
