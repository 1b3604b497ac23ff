// The tables of a run as cells of text, which the terminal and the HTML page both show.
#pragma once

#include <string>
#include <vector>

#include "kernel_compare/results.hpp"

namespace clsift::compare {

// Rows of cells; the first holds the headings. The first and last columns hold words, and the
// others numbers.
using Cells = std::vector<std::vector<std::string>>;

// One row a variant.
Cells race_cells(const Race& race);

// What a race's table has no room for: faults, skipped variants, transfers, a warning about caches.
std::vector<std::string> race_notes(const Race& race);

// With "(yours)" for a kernel of the user's.
std::string marked_label(const std::vector<const Race*>& races, const std::string& label);

// One row a point, and one column a variant.
Cells sweep_cells(const std::vector<const Race*>& points);

// One row a device.
Cells device_cells(const std::vector<DeviceSummary>& devices);

// Three digits and a unit, such as "1.25 ms".
std::string duration_text(double seconds);

// Three digits and a metric prefix, such as "64.2 G".
std::string metric_text(double value);

}  // namespace clsift::compare
