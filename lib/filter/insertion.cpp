#include <algorithm>

#include "filter/complete_windows.hpp"
#include "filter/variants.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kMaxWindow = 512;

class InsertionLauncher : public FilterLauncher {
 public:
  InsertionLauncher(Runtime& runtime, const SlidingJob& job, const Settings& settings)
      : job_(job), run_(settings.at("run")) {
    const Device& device = runtime.device();
    const std::int64_t group_size = device.vector_cpu ? 1 : device.group_size(64);
    kernel_ = Program(runtime, "filter/insertion.cl",
                      complete_window_defines(job).set("GROUP_SIZE", group_size))
                  .kernel("insertion", group_size);
  }

  void enqueue(Chain& chain, const FilterBuffers& buffers, DeviceMem) const override {
    const std::int64_t runs = ceil_div(job_.output.length, run_);
    chain.launch(kernel_, ceil_div(runs * job_.output.count(), kernel_.group_size), buffers.input,
                 job_.input, buffers.output, job_.output, buffers.gaps, job_.for_kernel(), run_,
                 runs, std::int32_t{job_.input.interleaved()});
  }

 private:
  SlidingJob job_;
  std::int64_t run_;
  Kernel kernel_;
};

std::unique_ptr<FilterLauncher> make(Runtime& runtime, const SlidingJob& job,
                                     const Settings& settings) {
  return with_gaps_mended(runtime, job,
                          std::make_unique<InsertionLauncher>(runtime, job, settings));
}

std::string obstacle(const Device&, const SlidingJob& job) {
  if (job.window <= kMaxWindow) return {};
  return concat("it takes windows of up to ", kMaxWindow, ", not ", job.window);
}

}  // namespace

FilterVariant insertion_variant() {
  return {{"insertion", {{"run", {512, 128, 2048}}}}, make, obstacle};
}

}  // namespace clsift::core
