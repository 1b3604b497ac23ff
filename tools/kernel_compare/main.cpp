#include <fmt/core.h>

#include "io/memory.hpp"
#include "kernel_compare/commands.hpp"
#include "kernel_compare/contenders.hpp"
#include "kernel_compare/report/records.hpp"
#include "kernel_compare/report/reporter.hpp"
#include "kernel_compare/runner.hpp"
#include "kernel_compare/tune.hpp"
#include "options/program.hpp"

namespace clsift::compare {
namespace {

int show(const options::Arguments& arguments) {
  Reporter reporter(arguments);
  Run run;
  for (const std::string& path : arguments.all("FILE")) {
    run.append(from_json(io::load_file(path).text(), path));
  }
  for (const auto& group : run.groups()) {
    for (const Race* race : group) reporter.show_race(*race);
    if (group.size() > 1) reporter.show_sweep(group);
  }
  return reporter.finish(run) ? 0 : 1;
}

int compare(const options::Arguments& arguments) {
  Reporter reporter(arguments);
  const Outcome outcome = run_jobs(arguments, [&](const Run& run, bool ends_sweep) {
    reporter.show_race(run.races.back());
    if (ends_sweep) reporter.show_sweep(run.groups().back());
  });
  if (reporter.finish(outcome.run)) return 0;
  return outcome.had_wrong_job ? 2 : 1;
}

int dispatch(const options::Arguments& arguments) {
  if (arguments.command == "show") return show(arguments);
  if (arguments.command == "tune") return tune(arguments) ? 0 : 1;
  if (arguments.command != "list") return compare(arguments);
  fmt::print("{}", catalog_text());
  return 0;
}

}  // namespace
}  // namespace clsift::compare

int main(int count, char** words) {
  return clsift::options::run_program("kernel-compare: ", count, words, [](const auto& given) {
    const auto arguments = clsift::compare::parse_command_line(given);
    if (!arguments) return 0;
    return clsift::options::naming_flags(*arguments,
                                         [&] { return clsift::compare::dispatch(*arguments); });
  });
}
