#include "sort/network.hpp"

namespace clsift::core {

NetworkSort::NetworkSort(Runtime& runtime, const SortJob& job, std::int64_t run,
                         SortNetwork network, const Settings& settings)
    : job_(job) {
  const NetworkShape shape = network_shape(runtime.device(), job, run, network, settings);
  constexpr std::array kFiles{"sort/bitonic.cl", "sort/odd_even.cl", "sort/transpose.cl"};
  const char* file = kFiles.at(static_cast<std::size_t>(network));
  kernel_ = Program(runtime, file, shape.defines).kernel("sort_rows", shape.group_size);
  group_rows_ = shape.group_rows;
  if (job.keys.size() == 0) return;

  const SortGrid grid(job);
  const std::int64_t rest = job.keys.length % run;
  parts_.push_back({grid.runs(job.keys.length / run, run).for_kernel(group_rows_), 0});
  if (rest > 0) {
    parts_.push_back({grid.runs(1, rest).for_kernel(group_rows_), job.keys.length - rest});
  }
}

void NetworkSort::enqueue(Chain& chain, const SortMemory& memory, DeviceMem /*workspace*/) const {
  for (const Part& part : parts_) {
    const auto start = [&](DeviceMem mem, const std::optional<Rows>& rows) {
      return rows ? mem + part.first_position * rows->step * bytes_of(rows->dtype) : mem;
    };
    chain.launch(kernel_, part.kernel_job.groups(group_rows_), start(memory.keys, job_.keys),
                 start(memory.values, job_.values), start(memory.sorted_keys, job_.sorted_keys),
                 start(memory.sorted_values, job_.sorted_values),
                 start(memory.indices, job_.indices), part.kernel_job, part.first_position,
                 group_rows_);
  }
}

}  // namespace clsift::core
