// The source of cl_kernels/sorted/whole.h, for which the operation `sort` sorts the rows.
#include "runtime/launching/copier.hpp"
#include "sort/operation.hpp"
#include "sorted/ways.hpp"

namespace clsift::core::sorted {
namespace {

constexpr std::int64_t kGroupSize = 512;

Cost cost(const Device& device, const Rows& rows, double asking) {
  constexpr double kLaunches = 4;
  const double levels = 1 + log2_of(ceil_power_of_two(rows.length));
  return {kLaunches * device.launch_seconds +
          seconds_for(device, rows.size(), 0.4 * levels + asking / 16)};
}

// Lines are gathered where the sorted rows go, and sorted there.
std::unique_ptr<Launcher> make_sorter(const Runtime& runtime, const WholeRows& input,
                                      const Rows& sorted) {
  std::optional<Copier> gatherer;
  if (input.lines().count() > 1) gatherer.emplace(runtime, input.array, input.array.row_by_row());
  sort::Job job;
  job.layouts[sort::KEYS] = gatherer ? sorted : input.rows();
  job.layouts[sort::SORTED_KEYS] = sorted;
  const std::shared_ptr<const Launcher> sorter =
      choose(runtime, sort::table(), job, "auto", Use::plan).make(runtime, job);
  Workspace parts(sorted.bytes());
  const std::int64_t scratch = parts.add(sorter->workspace().bytes());
  return launcher_of(parts, [=](Chain& chain, const Buffers& given, DeviceMem workspace) {
    if (gatherer) gatherer->enqueue(chain, given.front(), workspace);
    Buffers buffers{};
    buffers[sort::KEYS] = gatherer ? workspace : given.front();
    buffers[sort::SORTED_KEYS] = workspace;
    sorter->enqueue(chain, buffers, workspace + scratch);
  });
}

Source source(const Runtime& runtime, const WholeRows& input, const Settings&) {
  const Device& device = runtime.device();
  const Rows sorted = input.rows().row_by_row();
  const std::int64_t group_size =
      device.vector_cpu ? 1
                        : device.group_size(kGroupSize, 2 * bytes_of(working_type(sorted.dtype)));
  const std::int64_t lanes = device.vector_cpu ? device.lanes_for(sorted.dtype) : 1;
  Source source{.defines = way_defines("SORTS_WHOLE", sorted.dtype, lanes, group_size),
                .group_size = group_size,
                .groups = sorted.count(),
                .rows = sorted};
  source.defines.set("SHORT_BLOCKS", !device.vector_cpu && device.quirks.slow_on_long_blocks);
  if (sorted.size() == 0) return source;
  source.sorter = make_sorter(runtime, input, sorted);
  source.workspace_bytes = source.sorter->workspace().bytes();
  return source;
}

}  // namespace

Way whole_way() {
  return {"sort-whole", Devices::all, [](const Device&, DType) { return INT64_MAX; }, cost, source};
}

}  // namespace clsift::core::sorted
