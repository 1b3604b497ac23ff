#include "sort/network.hpp"

#include "sort/grid.hpp"

namespace clsift::core::sort {

Program network_program(const Runtime& runtime, Network network, const NetworkShape& shape) {
  constexpr std::array kFiles{"sort/bitonic.cl", "sort/odd_even.cl", "sort/transpose.cl"};
  return {runtime, kFiles.at(static_cast<std::size_t>(network)), shape.defines};
}

std::unique_ptr<Launcher> network_sort(const Runtime& runtime, const Job& job, std::int64_t run,
                                       Network network, const Settings& settings) {
  if (job.keys().size() == 0) return nothing_to_do();
  const NetworkShape shape = network_shape(runtime.device(), job, run, network, settings);
  const Kernel kernel =
      network_program(runtime, network, shape).kernel("sort_rows", shape.group_size);
  const std::int64_t group_rows = shape.group_rows;
  const Grid grid(job);
  const std::int64_t rest = job.keys().length % run;
  // Runs of one length, and the position at which they start.
  std::vector<std::pair<shared::SortJob, std::int64_t>> parts{
      {grid.runs(job.keys().length / run, run).for_kernel(group_rows), 0}};
  if (rest > 0)
    parts.emplace_back(grid.runs(1, rest).for_kernel(group_rows), job.keys().length - rest);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    for (const auto& [runs, first] : parts) {
      Buffers at = buffers;
      for (int array = 0; array < kMaxArrays; ++array) {
        if (job.has(array)) at[array].offset += first * job.layouts[array]->step * job.bytes(array);
      }
      chain.launch(kernel, groups_for(runs, group_rows), at[KEYS], at[VALUES], at[SORTED_KEYS],
                   at[SORTED_VALUES], at[INDICES], runs, first, group_rows);
    }
  });
}

}  // namespace clsift::core::sort
