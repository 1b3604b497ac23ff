// Results as SVG charts, and as a self-contained HTML page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernel_compare/results.hpp"

namespace clsift::compare {

// `text` as it must be written in HTML or SVG to stay text.
std::string escaped(std::string_view text);

// One of Run::groups as an <svg> element: bars for one race, lines for the points of a sweep.
std::string group_chart(const std::vector<const Race*>& group);

// A file of all the charts, one under the other, each with its job and device.
std::string to_svg(const Run& run);

std::string to_html(const Run& run);

}  // namespace clsift::compare
