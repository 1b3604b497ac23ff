// Results as plain text, for a terminal.
#pragma once

#include <string>
#include <vector>

#include "kernel_compare/report/cells.hpp"

namespace clsift::compare {

// Indented, with its columns aligned.
std::string table_text(const Cells& cells);

// The job, its table, its notes and its verdict.
std::string race_text(const Race& race);

// The rates of a sweep's points side by side.
std::string sweep_text(const std::vector<const Race*>& points);

// How far `auto` is from the fastest variant over all races, and each job where that is over 15%.
std::string auto_text(const Run& run);

}  // namespace clsift::compare
