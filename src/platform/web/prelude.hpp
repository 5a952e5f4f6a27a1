// Comes before every file of the web's build: the headers that most of them use, and what emscripten's standard library
// lacks of C++23.
#ifndef RONDO_WEB_PRELUDE
#define RONDO_WEB_PRELUDE

// As on the desktop, the iterators of arrays and string views are plain pointers.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstring>
#include <deque>
#include <expected>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace std {

template <floating_point Number>
from_chars_result from_chars(const char* first, const char* last, Number& value) {
    Number read = 0;
    const auto [end, error] = fast_float::from_chars(first, last, read);
    if (error == errc()) value = read;
    return {end, error};
}

} // namespace std

#endif
