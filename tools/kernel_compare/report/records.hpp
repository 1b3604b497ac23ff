// Results as JSON and CSV, for programs to read.
#pragma once

#include <string>
#include <string_view>

#include "kernel_compare/results.hpp"

namespace clsift::compare {

std::string to_json(const Run& run);

// One line a result, with the fields of the JSON.
std::string to_csv(const Run& run);

// Reads what to_json wrote. `name` is the file's, for the error about anything else.
Run from_json(std::string_view text, const std::string& name);

}  // namespace clsift::compare
