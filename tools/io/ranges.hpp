// From the times in a file, and a span, to the ranges that a filter takes.
#pragma once

#include <clsift/times.hpp>
#include <functional>
#include <string>

#include "io/array.hpp"
#include "io/times.hpp"

namespace clsift::io {

// `span` is the text of --span, and takes the place of that in `window`. Refuses times that are
// missing or fall, a span of the wrong kind, and a window of too many samples.
Array ranges_in_time(const Times& times, const std::string& span, TimeWindow window,
                     const std::function<void(const std::string&)>& warn);

}  // namespace clsift::io
