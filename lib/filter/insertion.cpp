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

class InsertionLauncher : public Launcher {
 public:
  InsertionLauncher(const Runtime& runtime, const SlidingJob& job, const Settings& settings)
      : job_(job),
        segment_(settings.at("run")),
        kernel_(program_for(runtime, job, settings)
                    .kernel("insertion", group_size_for(runtime.device()))) {}

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    const std::int64_t segments = ceil_div(job_.output.length, segment_);
    chain.launch(kernel_, ceil_div(segments * job_.output.count(), kernel_.group_size),
                 buffers[kInput], job_.input, buffers[kOutput], job_.output, buffers[kGaps],
                 job_.for_kernel(), segment_, segments, std::int32_t{job_.input.interleaved()});
  }

 private:
  SlidingJob job_;
  std::int64_t segment_;
  Kernel kernel_;
};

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
          .make = make<InsertionLauncher, SlidingJob>};
}

}  // namespace clsift::core::filter
