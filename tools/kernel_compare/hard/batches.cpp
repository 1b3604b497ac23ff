#include "kernel_compare/hard/batches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "kernel_compare/parallel.hpp"
#include "kernel_compare/workload.hpp"

namespace clsift::compare {
namespace {

// In elements. A job up to this size keeps its layout, and with it all the kernels of its plan.
constexpr std::int64_t kSmallJob = 1 << 20;
constexpr std::int64_t kLargestBatch = 1 << 22;

std::pair<Layout, int> layout_of_batch(const HardSet& set) {
  const RowIndex rows(set.layout, set.axis);
  const auto power = [](std::int64_t count) {
    return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(count)));
  };
  const std::int64_t wanted =
      std::min(std::max<std::int64_t>(std::ssize(set.rows), 64), kLargestBatch / rows.length);
  const std::int64_t count = shrunk(rows.count, power(std::max(wanted, set.fewest_rows)));
  if (set.layout.size() <= kSmallJob || count == rows.count) return {set.layout, set.axis};
  return {with_rows(set.layout, set.axis, count), set.axis == 0 ? 0 : 1};
}

}  // namespace

std::string HardBatch::describe(std::int64_t row, const std::string& fault) const {
  if (row < 0) return fmt::format("on hard inputs{}, {}", set->remark, fault);
  return fmt::format("on hard inputs{}, {} {} {}: {}", set->remark, set->noun, row,
                     rows[row % rows.size()].trait, fault);
}

void for_each_hard_batch(const Workload& workload, bool thorough,
                         const std::function<bool(const HardBatch&)>& visit) {
  if (workload.items == 0) return;
  for (const HardSet& set : workload.hard_sets()) {
    const auto [layout, axis] = layout_of_batch(set);
    const std::int64_t each = RowIndex(layout, axis).count;
    const std::int64_t batches = std::clamp<std::int64_t>(
        (thorough ? 1 << 28 : 1 << 23) / layout.size(), 1, thorough ? 256 : 24);
    std::span<const HardRow> rest = set.rows;
    for (std::int64_t batch = 0; batch < batches && !rest.empty(); ++batch) {
      const auto rows = rest.first(std::min<std::size_t>(each, rest.size()));
      rest = rest.subspan(rows.size());
      const HardBatch hard = {set.job(filled(layout, axis, rows), axis), &set, rows};
      hard.job->hard_rows = std::ssize(rows);
      if (!visit(hard)) return;
    }
  }
}

std::int64_t shrunk(std::int64_t count, std::int64_t most) {
  return count <= most ? count : most + count % most;
}

Layout with_rows(const Layout& layout, int axis, std::int64_t rows) {
  const RowIndex given(layout, axis);
  Extents shape = {rows, given.length};
  Extents strides = given.step == 1 ? Extents{given.length, 1} : Extents{1, rows};
  if (axis == 0) {
    std::swap(shape[0], shape[1]);
    std::swap(strides[0], strides[1]);
  }
  return {layout.dtype(), shape, strides};
}

HostArray filled(const Layout& layout, int axis, std::span<const HardRow> rows) {
  constexpr std::int64_t kSegment = 1 << 16;
  const RowIndex index(layout, axis);
  const io::Memory memory = io::reserve(layout.bytes());
  const std::size_t bytes = size_of(layout.dtype());
  const std::int64_t segments = (index.length + kSegment - 1) / kSegment;
  parallel_for(index.count * segments, [&](std::int64_t task) {
    const std::int64_t row = task / segments, first = task % segments * kSegment;
    char* start = memory.data() + index.offset(row) * bytes;
    for (auto position = first; position < std::min(first + kSegment, index.length); ++position) {
      const std::uint64_t bits = rows[row % rows.size()].bits(row, position);
      std::memcpy(start + position * index.step * bytes, &bits, bytes);
    }
  });
  return {shared(memory), layout};
}

}  // namespace clsift::compare
