// The sub-command of each operation, and its flags as the library's options.
#pragma once

#include <array>
#include <clsift/clip.hpp>
#include <clsift/detect.hpp>
#include <clsift/match.hpp>
#include <clsift/outliers.hpp>
#include <clsift/sort.hpp>
#include <clsift/stats.hpp>
#include <vector>

#include "options/command_line.hpp"
#include "options/footprints.hpp"

namespace clsift::options {

// One for each operation, with the common flags. The files are the
// required arguments "IN", or "ROWS" and "QUERIES".
std::vector<Command> operation_commands();

// Whether it needs the differences of values, which rounding them to the working type would lose.
bool takes_differences(const Statistic& statistic);

// Each checks its flags, and needs no file or device. `axis` is left alone, because its default
// depends on the file. With --span, the caller goes on with read_ranges.
FilterOptions filter_options(const Arguments& arguments);
// It reads the file of --footprint. The caller goes on with settle_axes.
template <std::size_t Axes>
OwnFootprintOptions<Axes> footprint_options(const Arguments& arguments);
StatsOptions stats_options(const Arguments& arguments);
ClipOptions clip_options(const Arguments& arguments);
enum class ClipOutput { mean, median, std, count, low, high, mask };
ClipOutput clip_output(const Arguments& arguments);
OutliersOptions outliers_options(const Arguments& arguments);
enum class OutliersOutput { hits, events, mask, cleaned };
OutliersOutput outliers_output(const Arguments& arguments);
// The caller acts on --indices.
SortOptions sort_options(const Arguments& arguments);
// The caller goes on with read_thresholds, and reads the file of --skip, which sets `carry_flags`.
DetectOptions detect_options(const Arguments& arguments);
MatchOptions match_options(const Arguments& arguments);

// Gives the options of stats or clip the axes of their input.
void set_axes(const auto& signals, auto& options) {
  options.axis = signals.axis;
  options.axes = signals.axes;
}

// Dense. `row_shape` holds one value a row.
Layout clip_layout(ClipOutput output, const Layout& input, const Extents& row_shape);

// Of ClipResults or ClipBuffers.
auto& member_for(ClipOutput output, auto& results) {
  const std::array members{&results.mean, &results.median, &results.std, &results.count,
                           &results.low,  &results.high,   &results.mask};
  return *members.at(static_cast<std::size_t>(output));
}

}  // namespace clsift::options
