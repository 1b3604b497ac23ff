// Runs the jobs of a command line on its devices.
#pragma once

#include <clsift/context.hpp>
#include <functional>
#include <string>
#include <vector>

#include "kernel_compare/results.hpp"
#include "options/command_line.hpp"

namespace clsift::compare {

// Hears of each race as it ends, as the last of `run`.
using RaceListener = std::function<void(const Run& run, bool ends_sweep)>;

struct Outcome {
  Run run;
  bool had_wrong_job{};  // A later one, or one from --jobs; a wrong first job throws.
};

Outcome run_jobs(const options::Arguments& arguments, const RaceListener& listener);

// On standard error.
void print_warnings(const Context& context);

}  // namespace clsift::compare
