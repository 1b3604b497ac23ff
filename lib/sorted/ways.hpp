// The four ways of cl_kernels/sorted to sort whole rows, which stats and clip share.
#pragma once

#include "runtime/arrays/whole_rows.hpp"
#include "runtime/tuning/choice.hpp"

namespace clsift::core::shared {
#include "sorted/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::sorted {

// How a job's rows get to a kernel that starts with SOURCE_PARAMETERS.
struct Source {
  Defines defines;
  std::int64_t group_size = 1;
  std::int64_t groups = 0;
  Rows rows{};
  Rows lines{};
  shared::Sharing sharing{};
  std::int64_t workspace_bytes = 0;
  // If there is one, it sorts the input into the start of the workspace, which is then the input.
  std::shared_ptr<const Launcher> sorter{};

  template <class... Arguments>
  void launch(Chain& chain, const Kernel& kernel, DeviceMem input, DeviceMem workspace,
              const Arguments&... arguments) const {
    if (sorter) sorter->enqueue(chain, {input}, workspace);
    chain.launch(kernel, groups, sorter ? workspace : input, workspace, rows, lines, sharing,
                 arguments...);
  }
};

struct Way {
  const char* name;
  Devices devices;
  std::int64_t (*longest_row)(const Device&, DType);
  // With so many nanoseconds of one compute unit for what is then asked of each value.
  Cost (*cost)(const Device&, const Rows&, double asking);
  Source (*source)(const Runtime&, const WholeRows&, const Settings&);
};

// With so many spare vectors after each work-item's bundles.
Source lanes_source(const Runtime& runtime, const WholeRows& input, const Settings& settings,
                    std::int64_t spare);

Way lanes_way();
Way items_way();
Way teams_way();
Way whole_way();

// The constants that all ways have. `macro` names the way.
Defines way_defines(const char* macro, DType input, std::int64_t lanes, std::int64_t group_size);

inline Variant variant() { return {"sort", {{"group", {128, 64, 256}}, {"waves", {4, 1, 2, 8}}}}; }

// What an operation does with its sorted rows.
template <class Job>
struct Asker {
  Abilities takes;
  double (*nanoseconds)(const Job&);  // For each value, in a CPU's vector of 16.
  Program (*program)(const Runtime&, const Job&, const Defines&);
  std::unique_ptr<Launcher> (*make)(const Runtime&, const Job&, const Source&, const Program&);
};

template <class Job>
KernelEntry<Job> entry_of(const Way& way, const Asker<Job>& asker) {
  KernelEntry<Job> entry{
      .names = {"sort", way.name}, .takes = asker.takes, .program = {}, .make = {}};
  entry.takes.devices = way.devices;
  entry.limits = [=](const Device& device, const Job& job, const Settings&) {
    const Rows rows = job.whole_input().rows();
    return Limits{{"rows", rows.length, way.longest_row(device, rows.dtype)}};
  };
  entry.cost = [=](const Device& device, const Job& job, const Settings&) {
    return way.cost(device, job.whole_input().rows(), asker.nanoseconds(job));
  };
  entry.program = [=](const Runtime& runtime, const Job& job, const Settings& settings) {
    return asker.program(runtime, job, way.source(runtime, job.whole_input(), settings).defines);
  };
  entry.make = [=](const Runtime& runtime, const Job& job, const Settings& settings) {
    if (job.whole_input().rows().count() == 0) return nothing_to_do();
    const Source source = way.source(runtime, job.whole_input(), settings);
    return asker.make(runtime, job, source, asker.program(runtime, job, source.defines));
  };
  return entry;
}

// Adds an entry for each way.
template <class Job>
std::vector<KernelEntry<Job>> with_entries(std::vector<KernelEntry<Job>> entries,
                                           const Asker<Job>& asker) {
  for (const Way& way : {lanes_way(), items_way(), teams_way(), whole_way()})
    entries.push_back(entry_of(way, asker));
  return entries;
}

// Such as "256-many-along": the row's length rounded up, and how many rows lie which way.
std::string job_class(const Rows& rows);

}  // namespace clsift::core::sorted
