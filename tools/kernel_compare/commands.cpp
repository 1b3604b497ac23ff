#include "kernel_compare/commands.hpp"

#include <algorithm>

#include "options/operations.hpp"

namespace clsift::compare {
namespace {

using options::Command;
using options::Flag;
using Flags = std::vector<Flag>;

Flags operator+(Flags flags, const Flags& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

Flag repeatable(Flag flag) {
  flag.repeatable = true;
  return flag;
}

Flags field_flags() {
  return {
      {"--device", "D", "A number from `clsift devices`, cpu, gpu or part of a name"},
      {"--variant", "A,B",
       "Only these variants or kernels; auto: the library's choice; kernels: each one"},
      {"--repeats", "N", "How many times to time each variant; default 5 to 15"},
  };
}

Flags measure_flags() {
  return field_flags() +
         Flags{
             {"--threads", "N", "The threads of the device builtin; by default one a core"},
             {"--max-memory", "SIZE",
              "The most device memory for a call from host to host, such as 64M"},
             {"--no-host", "", "Leave out the calls from host memory to host memory"},
             {"--compile-only", "", "Fill the cache of compiled kernels; check and time nothing"},
         };
}

Flags report_flags() {
  return {
      {"--json", "", "Print JSON in place of the tables"},
      {"--csv", "", "Print CSV in place of the tables"},
      repeatable({"--report", "FILE", "Also write .html, .svg, .json or .csv; may be repeated"}),
      repeatable({"-o", "FILE", "The same as --report"}),
      {"--baseline", "FILE", "Show the changes since this JSON, and exit with 1 on a slowdown"},
      {"--tolerance", "F", "The slowdown to allow beyond the two spreads; default 0.1"},
  };
}

Flags suite_flags() {
  return {
      {"--op", "A,B", "Only these operations"},
      {"--elements", "N", "The size of each job, such as 4M; default 16M on a CPU, else 64M"},
  };
}

Flags seeded_flags(const std::string& operation) {
  Flags flags = {{"--seed", "N", "For seeded data; default 0"}};
  if (operation == "match") {
    return flags + Flags{{"--queries", "N", "How many seeded queries; default 1024"},
                         {"--max-value", "V", "Seeded values are 1 to V; default 49"}};
  }
  flags = flags + Flags{
                      {"--length", "L", "Cut the elements of --shape into rows of this length"},
                      {"--pattern", "P", "random (default), sorted, constant or two-valued"},
                      {"--nan-rate", "F", "The fraction of seeded values that are NaN"},
                  };
  if (operation == "detect" || operation == "outliers" || operation == "clip") {
    flags.push_back({"--hit-rate", "F", "The fraction of seeded values that are hits, or spikes"});
  }
  if (operation == "sort") flags.push_back({"--values", "T", "Sort values of this type along"});
  return flags;
}

// The flags of clsift, but with seeded data in place of a file that is not given.
Flags work_flags(const Command& operation) {
  Flags flags = operation.flags;
  for (const Flag& own : measure_flags() + report_flags()) {
    std::erase_if(flags, [&](const Flag& flag) { return flag.name == own.name; });
  }
  for (Flag& flag : flags) {
    flag.required = flag.required && flag.name.starts_with('-');
    if (flag.name == "--shape") flag.help = "The shape of seeded data, or of a raw file";
  }
  return flags + seeded_flags(operation.name);
}

}  // namespace

std::optional<options::Arguments> parse_command_line(const std::vector<std::string>& words) {
  const Flag jobs = {"--jobs", "FILE", "In place of the suite: the arguments of one job a line"};
  const Flags contenders = {
      repeatable({"--set", "V.P=A,B", "Try these values, or all, of variant V's parameter P"}),
      repeatable({"--kernel", "FILE", "Enter a kernel of your own: filter, detect, sort or match"}),
  };
  std::vector<Command> commands = options::operation_commands();
  for (Command& command : commands) {
    command.flags = work_flags(command) + contenders + measure_flags() + report_flags();
    command.footer = "A list makes a sweep, as in --window 9,31,209 or --axis 0,1.";
  }
  commands.push_back({"grid", "How far auto is from the fastest variant, over a grid of shapes",
                      suite_flags() + measure_flags() + report_flags()});
  commands.push_back(
      {"tune", "Search for the fastest variants and parameters, and write the tuning file",
       suite_flags() + field_flags() +
           Flags{jobs,
                 {"--seconds", "S", "The time budget; default 300"},
                 {"-o", "FILE", "The tuning file; default the one that the library reads"}}});
  commands.push_back(
      {"show", "Report on runs that were saved as JSON",
       Flags{repeatable({"FILE", "", "One or more, from --json", true})} + report_flags()});
  commands.push_back({"list", "Every operation's variants, and their parameters"});
  return options::parse(
      {"kernel-compare", "Checks and times clsift's kernels against each other on your devices",
       suite_flags() + Flags{jobs} + measure_flags() + report_flags(),
       "With no sub-command it runs the standard suite: every variant, on every device."},
      commands, words);
}

std::vector<Flag> job_flags(const std::string& command) {
  for (const Command& operation : options::operation_commands()) {
    if (operation.name == command) return work_flags(operation);
  }
  return {};
}

}  // namespace clsift::compare
