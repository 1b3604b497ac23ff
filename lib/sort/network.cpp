#include "sort/network.hpp"

namespace clsift::core::sort {

Program network_program(const Runtime& runtime, Network network, const NetworkShape& shape) {
  constexpr std::array kFiles{"sort/bitonic.cl", "sort/odd_even.cl", "sort/transpose.cl"};
  return {runtime, kFiles.at(static_cast<std::size_t>(network)), shape.defines};
}

NetworkSort::NetworkSort(const Runtime& runtime, const Job& job, std::int64_t run, Network network,
                         const Settings& settings)
    : job_(job) {
  const NetworkShape shape = network_shape(runtime.device(), job, run, network, settings);
  kernel_ = network_program(runtime, network, shape).kernel("sort_rows", shape.group_size);
  group_rows_ = shape.group_rows;
  if (job.keys().size() == 0) return;

  const Grid grid(job);
  const std::int64_t rest = job.keys().length % run;
  parts_.push_back({grid.runs(job.keys().length / run, run).for_kernel(group_rows_), 0});
  if (rest > 0) {
    parts_.push_back({grid.runs(1, rest).for_kernel(group_rows_), job.keys().length - rest});
  }
}

void NetworkSort::enqueue(Chain& chain, const Buffers& buffers, DeviceMem /*workspace*/) const {
  for (const Part& part : parts_) {
    Buffers at = buffers;
    for (int array = 0; array < kMaxArrays; ++array) {
      if (job_.has(array))
        at[array].offset += part.first_position * job_.layouts[array]->step * job_.bytes(array);
    }
    chain.launch(kernel_, groups_for(part.kernel_job, group_rows_), at[KEYS], at[VALUES],
                 at[SORTED_KEYS], at[SORTED_VALUES], at[INDICES], part.kernel_job,
                 part.first_position, group_rows_);
  }
}

}  // namespace clsift::core::sort
