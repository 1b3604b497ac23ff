#include "filter/complete_windows.hpp"
#include "filter/costs.hpp"

namespace clsift::core::filter {
namespace {

constexpr std::int64_t kMaxWindow = 512;

std::int64_t group_size_for(const Device& device) {
  return device.vector_cpu ? 1 : device.group_size(64);
}

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  return {runtime, "filter/insertion.cl",
          complete_window_defines(job).set("GROUP_SIZE", group_size_for(runtime.device()))};
}

std::unique_ptr<Launcher> make_insertion(const Runtime& runtime, const SlidingJob& job,
                                         const Settings& settings) {
  const Kernel kernel =
      program_for(runtime, job, settings).kernel("insertion", group_size_for(runtime.device()));
  const std::int64_t segment = settings.at("run");
  const std::int64_t segments = ceil_div(job.output.length, segment);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    chain.launch(kernel, ceil_div(segments * job.output.count(), kernel.group_size),
                 buffers[kInput], job.input, buffers[kOutput], job.output, buffers[kGaps],
                 job.for_kernel(), segment, segments, std::int32_t{job.input.interleaved()});
  });
}

Limits limits(const Device&, const SlidingJob& job, const Settings&) {
  return {windows_up_to(kMaxWindow, job)};
}

Cost cost(const Device&, const SlidingJob& job, const Settings&) {
  return {kNever, job.output.size() > 0};
}

}  // namespace

Entry insertion_entry() {
  return {.names = {"insertion", "insertion"},
          .takes = {.statistics = kQuantile | kMeanOfRanks | kMad, .gaps = Gaps::marked},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_insertion,
          .is_shipped = kNeverShipped};
}

}  // namespace clsift::core::filter
