#include "sort/merge_route.hpp"

#include <limits>

namespace clsift::core::sort {
namespace {

Place place_of(const Job& job, int array) { return {job.layouts[array], array}; }

// An output's memory as the home of elements of `dtype`, which are no wider than its own.
Place borrow(const Place& output, DType dtype, bool transposed) {
  const Rows& own = output.rows.value();
  if (transposed) return {own.with_dtype(dtype).row_by_row(), output.array, own.span().begin};
  const std::int64_t ratio = bytes_of(own.dtype) / bytes_of(dtype);
  Rows rows = own.with_dtype(dtype);
  if (rows.step != 1) rows.step *= ratio;
  for (std::int64_t& stride : rows.strides) stride *= ratio;
  return {rows, output.array};
}

Copy near_copy(const Job& job) {
  const bool short_positions = job.keys().length <= std::numeric_limits<std::uint32_t>::max();
  const Rows rows = job.keys().row_by_row();
  Copy copy{{rows}};
  if (job.has(VALUES)) copy.values.rows = rows.with_dtype(job.layouts[VALUES]->dtype);
  if (job.has(INDICES))
    copy.positions.rows = rows.with_dtype(short_positions ? DType::uint32 : DType::int64);
  return copy;
}

// The indices are written last of all, so until then keys may lie in them.
Copy far_copy(const Job& job, bool transposed) {
  const Copy outputs = outputs_of(job);
  Copy copy = near_copy(job);
  if (job.has(VALUES)) copy.values = borrow(outputs.values, outputs.values.rows->dtype, transposed);
  const Place& room = job.has(SORTED_KEYS) ? outputs.keys : outputs.positions;
  if (room.rows) copy.keys = borrow(room, job.keys().dtype, transposed);
  return copy;
}

// Lays the arrays that need it into the workspace, the widest types first, so that all are aligned
// with no gap. Returns its size.
std::int64_t place_in_workspace(std::initializer_list<Copy*> copies) {
  std::int64_t end = 0;
  for (const std::int64_t bytes : {8, 4, 2, 1}) {
    for (Copy* copy : copies) {
      for (Place* place : {&copy->keys, &copy->values, &copy->positions}) {
        if (!place->rows || place->array != kInWorkspace || bytes_of(place->rows->dtype) != bytes)
          continue;
        place->offset = end;
        end += place->rows->bytes();
      }
    }
  }
  return end;
}

}  // namespace

DeviceMem Place::in(const Buffers& buffers, DeviceMem workspace) const {
  if (!rows) return {};
  return (array != kInWorkspace ? buffers[array] : workspace) + offset;
}

Copy inputs_of(const Job& job) { return {place_of(job, KEYS), place_of(job, VALUES)}; }

Copy outputs_of(const Job& job) {
  return {place_of(job, SORTED_KEYS), place_of(job, SORTED_VALUES), place_of(job, INDICES)};
}

bool can_transpose(const Job& job) {
  const auto has_gaps = [&](int array) {
    return job.has(array) && job.layouts[array]->span().bytes() != job.layouts[array]->bytes();
  };
  return job.output().interleaved() && !has_gaps(SORTED_KEYS) && !has_gaps(SORTED_VALUES) &&
         !has_gaps(INDICES);
}

MergeRoute merge_route(const Job& job, int passes, bool transposed) {
  Copy near = passes > 0 || transposed ? near_copy(job) : Copy{};
  Copy far = passes > (transposed ? 0 : 1) ? far_copy(job, transposed) : Copy{};
  MergeRoute route{{}, place_in_workspace({&near, &far})};
  route.stops.push_back(transposed ? near : inputs_of(job));
  for (int to_go = passes; to_go > 0; --to_go) {
    route.stops.push_back((to_go % 2 == 0) == transposed ? near : far);
  }
  route.stops.push_back(transposed ? near : outputs_of(job));
  if (!job.has(SORTED_KEYS)) route.stops.back().keys = {};
  return route;
}

}  // namespace clsift::core::sort
