// Searches for the fastest variants and parameters on one device.
#pragma once

#include "options/command_line.hpp"

namespace clsift::compare {

// Prints what it finds, and writes the tuning file. False if a variant was wrong, or failed.
bool tune(const options::Arguments& arguments);

}  // namespace clsift::compare
