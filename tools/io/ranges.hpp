// From the times in a file, and a span, to the ranges that a filter takes.
#pragma once

#include <clsift/times.hpp>
#include <functional>
#include <string>

#include "io/array.hpp"
#include "io/times.hpp"

namespace clsift::io {

using Warn = std::function<void(const std::string&)>;

// `span` is the text of --span, and takes the place of that in `window`. Refuses times that are out
// of order, a span of the wrong kind, and a window of too many samples.
Array ranges_in_time(const Times& times, const std::string& span, TimeWindow window,
                     std::int64_t min_count, const Warn& warn);

// Whether they read as times, and fall.
bool are_newest_first(const Times& times);

}  // namespace clsift::io
