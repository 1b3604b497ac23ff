#include "kernel_compare/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <clsift/error.hpp>
#include <iomanip>
#include <sstream>
#include <utility>

#include "io/memory.hpp"
#include "kernel_compare/commands.hpp"
#include "options/tables.hpp"
#include "options/values.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;
using options::Flag;

bool takes_list(const Flag& flag) {
  return !flag.value.empty() && flag.name != "--columns" && flag.name != "--skip" &&
         flag.name != "--quantiles" && flag.name != "--time" && flag.name != "--axes" &&
         flag.name != "--time-format" && !flag.name.ends_with("-file") &&
         std::ranges::count(options::table_flags(), flag.name, &Flag::name) == 0;
}

std::string text_of(const Arguments& arguments, const std::vector<Flag>& flags) {
  std::ostringstream text;
  text << arguments.command;
  for (const Flag& flag : flags) {
    if (!arguments.has(flag.name)) continue;
    const bool is_named = flag.name.starts_with('-');
    if (is_named) text << ' ' << flag.name;
    if (is_named && flag.value.empty()) continue;
    const std::string& value = arguments.text(flag.name);
    if (value.find_first_of(" \t\"#") == std::string::npos) {
      text << ' ' << value;
    } else {
      text << ' ' << std::quoted(value);
    }
  }
  return text.str();
}

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; (stream >> std::ws).peek() != '#' && stream >> std::quoted(word);) {
    words.push_back(word);
  }
  return words;
}

}  // namespace

std::vector<Job> expand_sweeps(const Arguments& arguments) {
  const std::vector<Flag> flags = job_flags(arguments.command);
  std::vector<Job> jobs = {{arguments}};
  for (const Flag& flag : flags) {
    const auto values = options::split(arguments.text_or(flag.name, ""), ',');
    if (values.size() == 1 || !takes_list(flag)) continue;
    for (const Job& job : std::exchange(jobs, {})) {
      for (const std::string& value : values) {
        Job& point = jobs.emplace_back(job);
        point.arguments.set(flag.name, {value});
        point.point +=
            fmt::format("{}{}={}", job.point.empty() ? "" : " ", flag.name.substr(2), value);
      }
    }
  }
  for (Job& job : jobs) {
    job.text = text_of(job.arguments, flags);
    if (jobs.size() > 1) job.sweep = text_of(arguments, flags);
  }
  return jobs;
}

std::vector<Job> parse_jobs(const std::string& text, const std::string& name,
                            const Arguments& defaults) {
  std::vector<Job> jobs;
  int number = 0;
  for (const std::string& line : options::split(text, '\n')) {
    ++number;
    const auto words = words_of(line);
    if (words.empty()) continue;
    try {
      auto arguments = parse_command_line(words);
      if (!arguments || job_flags(arguments->command).empty()) {
        options::wrong_call("a job starts with an operation, such as filter");
      }
      for (const std::string flag : {"--json", "--csv", "--report", "-o", "--baseline", "--jobs"}) {
        if (arguments->has(flag)) options::wrong_call(flag + " is for the whole run, not one job");
      }
      arguments->inherit(defaults);
      for (const Job& job : expand_sweeps(*arguments)) jobs.emplace_back(job).line = number;
    } catch (const Error& error) {
      options::wrong_call(fmt::format("{}, line {}: {}", name, number, error.what()));
    }
  }
  if (jobs.empty()) options::wrong_call(name + " holds no job");
  return jobs;
}

std::vector<Job> given_jobs(const Arguments& arguments) {
  if (!arguments.has("--jobs")) return expand_sweeps(arguments);
  if (!job_flags(arguments.command).empty()) {
    options::wrong_call("--jobs and " + arguments.command + " are both given; choose one");
  }
  const std::string& path = arguments.text("--jobs");
  return parse_jobs(std::string(io::load_file(path).text()), path, arguments);
}

}  // namespace clsift::compare
