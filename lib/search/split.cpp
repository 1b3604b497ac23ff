#include "search/split.hpp"

#include <algorithm>

namespace clsift::core {
namespace {

constexpr std::int64_t kTalliesPerItem = 4;
constexpr std::int64_t kSumBytes = sizeof(cl_long2);

Kernel combine_kernel(const Runtime& runtime, std::int64_t most_segments) {
  const Device& device = runtime.device();
  // A line has one work-group at most, so very long ones want it large.
  const std::int64_t wanted = most_segments > 4096 ? 1024 : 256;
  const std::int64_t group = device.vector_cpu ? 1 : device.group_size(wanted, kSumBytes);
  return Program(runtime, "common/search/combine.cl", Defines().set("GROUP_SIZE", group))
      .kernel("combine", group);
}

}  // namespace

void Split::cut(std::int64_t line_length, std::int64_t wanted_segment_length) {
  length = line_length;
  segment_length = static_cast<std::int32_t>(std::min(wanted_segment_length, kMaxSegmentLength));
  segments = std::max<std::int64_t>(ceil_div(length, segment_length), 1);
}

Combiner::Combiner(const Runtime& runtime, std::int64_t most_segments)
    : kernel_(combine_kernel(runtime, most_segments)) {}

void Combiner::enqueue(Chain& chain, const Split& split, DeviceMem tallies, DeviceMem output,
                       const shared::Rows& output_rows) const {
  if (split.segments == 1) return;
  const std::int64_t team =
      std::min(ceil_power_of_two(ceil_div(split.segments, kTalliesPerItem)), kernel_.group_size);
  chain.launch(kernel_, ceil_div(split.lines * team, kernel_.group_size), split, log2_of(team),
               tallies, output, output_rows);
}

}  // namespace clsift::core
