#include "kernel_compare/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "kernel_compare/commands.hpp"
#include "kernel_compare/contenders.hpp"
#include "options/values.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;

// {all} is the elements of a job, {wide} those as a table, and {long} a sixteenth of them.
constexpr std::string_view kStandard = R"(
filter --shape {wide} --axis 0 --window 208 --trim 0.25
filter --shape {wide} --window 9 --median
filter --shape {all} --window 2001 --median
filter2d --shape {wide} --window 5x5 --median
stats --shape {all} --length 256 --median
clip --shape {all} --length 25 --axis 0 --nan-rate 0.01
detect --shape {all} --length 512 --hit-rate 0.00002 --assume-finite
outliers --shape {wide} --axis 0 --window 208 --trim 0.25 --sigma 6
sort --shape {all} --length 32
sort --shape {all} --length 256
match --shape 65536x6 --queries {queries} --max-value 49 --output count
)";

constexpr std::string_view kGrid = R"(
filter --shape {wide} --length 256,4096,{long} --axis 1,0 --window 9 --median
filter --shape {wide} --length 256,4096,{long} --axis 1,0 --window 208 --trim 0.25
filter2d --shape {wide} --length 64,4096 --window 3x3,9x9,15x15 --median
stats --shape {wide} --length 8,64,256,4096,65536,{long} --axis 1,0 --median
clip --shape {wide} --length 10,100,4096,{long} --axis 1,0
detect --shape {wide} --length 8,64,512,16384,{long} --axis 1,0 --hit-rate 0.00002 --assume-finite
outliers --shape {wide} --length 256,16384,{long} --axis 1,0 --window 9 --median --sigma 6
sort --shape {wide} --length 8,32,100,256,1024,4096,{long} --axis 1,0
match --shape 1024x6,65536x6 --queries 64,{queries} --max-value 49,100000 --output count
)";

// The commonest jobs first, since the time may run out.
constexpr std::string_view kTune = R"(
filter --shape {wide} --axis 0,1 --window 208 --trim 0.25
filter --shape {wide} --axis 0,1 --window 9,31,209 --median
sort --shape {wide} --length 32,256,1024
detect --shape {wide} --length 512 --axis 1,0 --hit-rate 0.00002
stats --shape {wide} --length 256,16384 --median
match --shape 65536x6 --queries {queries} --max-value 49 --output count
filter --shape {wide} --window 2001 --median
filter --shape {wide} --window 2001 --trim 0.25
sort --shape {wide} --length 256 --indices
sort --shape {wide} --length 16384
filter2d --shape {wide} --window 3x3,5x5,9x9 --median
clip --shape {wide} --length 25,4096
)";

std::int64_t elements_for(const Arguments& arguments, const DeviceInfo& device) {
  constexpr std::uint64_t kFewest = 1 << 16;
  if (arguments.has("--elements")) {
    const std::uint64_t elements = options::byte_size(arguments, "--elements");
    if (elements < kFewest) options::refuse(arguments, "--elements", "64K or more");
    return static_cast<std::int64_t>(elements);
  }
  const std::uint64_t beyond_caches = device.kind == DeviceKind::cpu ? 1 << 24 : 1 << 26;
  const std::uint64_t fitting = std::min(device.max_allocation_bytes / 8, device.memory_bytes / 32);
  return static_cast<std::int64_t>(std::bit_floor(std::clamp(fitting, kFewest, beyond_caches)));
}

// Narrows each job's --variant to its operation's own, and drops the jobs that are left with none.
void keep_named_variants(std::vector<Job>& jobs, const Arguments& arguments) {
  for (Job& job : jobs) job.arguments.set("--variant", {""});
  for (const std::string& name : options::split(arguments.text("--variant"), ',')) {
    bool is_known = false;
    for (Job& job : jobs) {
      if (contenders_named(job.arguments.command, name).empty()) continue;
      const std::string earlier = job.arguments.text("--variant");
      job.arguments.set("--variant", {earlier.empty() ? name : earlier + "," + name});
      is_known = true;
    }
    if (!is_known) options::refuse(arguments, "--variant", "from `kernel-compare list`");
  }
  std::erase_if(jobs, [](const Job& job) { return job.arguments.text("--variant").empty(); });
}

}  // namespace

std::vector<Job> built_in_jobs(const Arguments& arguments, const DeviceInfo& device) {
  const std::int64_t elements = elements_for(arguments, device);
  const std::string_view lines = arguments.command == "grid"   ? kGrid
                                 : arguments.command == "tune" ? kTune
                                                               : kStandard;
  const std::int64_t queries = elements / (device.kind == DeviceKind::cpu ? 2048 : 1024);
  const std::string text = fmt::format(
      fmt::runtime(lines), fmt::arg("all", elements), fmt::arg("long", elements / 16),
      fmt::arg("wide", fmt::format("{}x4096", std::max<std::int64_t>(elements / 4096, 1))),
      fmt::arg("queries", queries));
  std::vector<Job> jobs = parse_jobs(text, "the suite", arguments);
  for (Job& job : jobs) job.line = 0;
  if (arguments.has("--op")) {
    const auto names = options::split(arguments.text("--op"), ',');
    for (const std::string& name : names) {
      if (job_flags(name).empty())
        options::refuse(arguments, "--op", "operations, such as sort,match");
    }
    std::erase_if(jobs, [&](const Job& job) {
      return std::find(names.begin(), names.end(), job.arguments.command) == names.end();
    });
  }
  if (arguments.has("--variant")) keep_named_variants(jobs, arguments);
  return jobs;
}

}  // namespace clsift::compare
