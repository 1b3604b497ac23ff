#include "sort/merge_route.hpp"

#include <limits>

namespace clsift::core {
namespace {

Rows row_by_row(const Rows& model, DType dtype) {
  Rows rows{dtype, model.length, 1, model.batch_dims, model.shape};
  std::int64_t stride = model.length;
  for (int d = model.batch_dims - 1; d >= 0; --d) {
    rows.strides[d] = stride;
    stride *= model.shape[d];
  }
  return rows;
}

// An output's memory as the home of elements of `dtype`, which are no wider than its own.
SortPlace borrow(const SortPlace& output, DType dtype, bool transposed) {
  const Rows& own = output.rows.value();
  if (transposed) return {row_by_row(own, dtype), output.array, own.span().begin};
  const std::int64_t ratio = bytes_of(own.dtype) / bytes_of(dtype);
  Rows rows = own.with_dtype(dtype);
  if (rows.step != 1) rows.step *= ratio;
  for (std::int64_t& stride : rows.strides) stride *= ratio;
  return {rows, output.array};
}

SortCopy near_copy(const SortJob& job) {
  const bool short_positions = job.keys.length <= std::numeric_limits<std::uint32_t>::max();
  SortCopy copy;
  copy.keys.rows = row_by_row(job.keys, job.keys.dtype);
  if (job.values) copy.values.rows = row_by_row(job.keys, job.values->dtype);
  if (job.indices) {
    copy.positions.rows = row_by_row(job.keys, short_positions ? DType::uint32 : DType::int64);
  }
  return copy;
}

// The indices are written last of all, so until then keys may lie in them.
SortCopy far_copy(const SortJob& job, bool transposed) {
  const SortCopy outputs = outputs_of(job);
  SortCopy copy = near_copy(job);
  if (job.values) copy.values = borrow(outputs.values, job.values->dtype, transposed);
  if (job.sorted_keys || job.indices) {
    copy.keys =
        borrow(job.sorted_keys ? outputs.keys : outputs.positions, job.keys.dtype, transposed);
  }
  return copy;
}

// Lays the arrays that need it into the workspace, the widest types first, so that all are aligned
// with no gap. Returns its size.
std::int64_t place_in_workspace(std::initializer_list<SortCopy*> copies) {
  std::int64_t end = 0;
  for (const std::int64_t bytes : {8, 4, 2, 1}) {
    for (SortCopy* copy : copies) {
      for (SortPlace* place : {&copy->keys, &copy->values, &copy->positions}) {
        if (!place->rows || place->array != nullptr || bytes_of(place->rows->dtype) != bytes)
          continue;
        place->offset = end;
        end += place->rows->bytes();
      }
    }
  }
  return end;
}

}  // namespace

DeviceMem SortPlace::in(const SortMemory& memory, DeviceMem workspace) const {
  if (!rows) return {};
  return (array != nullptr ? memory.*array : workspace) + offset;
}

SortCopy inputs_of(const SortJob& job) {
  return {{job.keys, &SortMemory::keys}, {job.values, &SortMemory::values}};
}

SortCopy outputs_of(const SortJob& job) {
  return {{job.sorted_keys, &SortMemory::sorted_keys},
          {job.sorted_values, &SortMemory::sorted_values},
          {job.indices, &SortMemory::indices}};
}

bool can_transpose(const SortJob& job) {
  const auto has_gaps = [](const std::optional<Rows>& rows) {
    return rows && rows->span().bytes() != rows->bytes();
  };
  return job.output().interleaved() && !has_gaps(job.sorted_keys) && !has_gaps(job.sorted_values) &&
         !has_gaps(job.indices);
}

MergeRoute merge_route(const SortJob& job, int passes, bool transposed) {
  SortCopy near = near_copy(job);
  SortCopy far = passes > (transposed ? 0 : 1) ? far_copy(job, transposed) : SortCopy{};
  MergeRoute route{{}, place_in_workspace({&near, &far})};
  route.stops.push_back(transposed ? near : inputs_of(job));
  for (int to_go = passes; to_go > 0; --to_go) {
    route.stops.push_back((to_go % 2 == 0) == transposed ? near : far);
  }
  route.stops.push_back(transposed ? near : outputs_of(job));
  if (!job.sorted_keys) route.stops.back().keys = {};
  return route;
}

}  // namespace clsift::core
