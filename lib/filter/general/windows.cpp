// Launches apart.cl and direct.cl of cl_kernels/filter/general, which read each window where it
// lies.
#include "filter/costs.hpp"

namespace clsift::core::filter {
namespace {

// For a kernel that starts with the JOB_PARAMETERS of windows.h.
template <class... Arguments>
void launch(Chain& chain, const Kernel& kernel, std::int64_t items, const SlidingJob& job,
            const Buffers& buffers, std::int64_t item_outputs, const Arguments&... arguments) {
  chain.launch(kernel, ceil_div(items, kernel.group_size), buffers[kInput], buffers[kOutput],
               buffers[kRanges], job.input, job.output, job.for_kernel(), job.statistic,
               job.queries(), item_outputs, std::int32_t{job.input.interleaved()}, arguments...);
}

// A CPU's work-item takes whole vectors of outputs, with about so many samples in their windows.
std::int64_t outputs_of_an_item(const Device& device, const SlidingJob& job) {
  constexpr std::int64_t kSamples = 1 << 15;
  return round_up(ceil_div(kSamples, job.window + 100), device.lanes_for(job.output.dtype));
}

Program apart_program(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  return {runtime, "filter/general/apart.cl",
          type_defines(job.input.dtype).set("LANES", runtime.device().lanes_for(job.output.dtype))};
}

std::unique_ptr<Launcher> make_apart(const Runtime& runtime, const SlidingJob& job,
                                     const Settings& settings) {
  const Kernel kernel = apart_program(runtime, job, settings).kernel("sort_windows", 1);
  const std::int64_t outputs = outputs_of_an_item(runtime.device(), job);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    launch(chain, kernel, ceil_div(job.output.size(), outputs), job, buffers, outputs);
  });
}

Limits apart_limits(const Device&, const SlidingJob& job, const Settings&) {
  return {windows_up_to(shared::WIDEST_WINDOW_APART, job),
          needs("another statistic than a mean of ranks", job.statistic.kind != shared::RANK_MEAN)};
}

std::int64_t direct_group_size(const Device& device) {
  return device.vector_cpu ? 1 : device.group_size(128);
}

Program direct_program(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  const Device& device = runtime.device();
  return {runtime, "filter/general/direct.cl",
          type_defines(job.input.dtype)
              .set("LANES", device.vector_cpu ? device.lanes_for(job.output.dtype) : 1)
              .set("GROUP_SIZE", direct_group_size(device))
              .set("STATISTIC_KIND", job.statistic.kind)};
}

// For the biweight, its workspace holds the output of spreads_job.
std::unique_ptr<Launcher> make_direct(const Runtime& runtime, const SlidingJob& job,
                                      const Settings& settings) {
  const Device& device = runtime.device();
  const Kernel kernel = direct_program(runtime, job, settings)
                            .kernel("go_through_windows", direct_group_size(device));
  const std::int64_t segment = device.vector_cpu ? outputs_of_an_item(device, job) : 1;
  const std::int64_t items = job.output.count() * ceil_div(job.output.length, segment);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    launch(chain, kernel, items, job, buffers, segment, workspace, job.output.packed(),
           job.output.size());
  });
}

}  // namespace

Entry apart_entry() {
  return {.names = {"general", "general-apart"},
          .takes = {Devices::cpus, kQuantile | kMeanOfRanks | kMad | kSums, Gaps::taken, true,
                    CLSIFT_MAX_QUANTILES},
          .limits = apart_limits,
          .cost = apart_cost,
          .program = apart_program,
          .make = make_apart};
}

Entry direct_entry() {
  return {.names = {"general", "general-direct"},
          .takes = {Devices::all, kSums | kStanding, Gaps::taken, true},
          .cost = direct_cost,
          .program = direct_program,
          .make = make_direct};
}

}  // namespace clsift::core::filter
