#include "sort/job.hpp"

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"

namespace clsift::core {

const Rows& SortJob::output() const {
  if (sorted_keys) return *sorted_keys;
  return sorted_values ? *sorted_values : indices.value();
}

SortJob make_sort_job(const SortLayouts& layouts, const clsift_sort_options& options) {
  if (layouts.keys == nullptr) reject("keys is null");
  if (layouts.values != nullptr && layouts.sorted_values == nullptr) {
    reject("values is given without sorted_values; give both or neither");
  }
  if (layouts.values == nullptr && layouts.sorted_values != nullptr) {
    reject("sorted_values is given without values; give both or neither");
  }
  if (layouts.sorted_keys == nullptr && layouts.values == nullptr && layouts.indices == nullptr) {
    reject("there is no output; give sorted_keys, sorted_values or indices");
  }

  SortJob job;
  job.keys = rows_along("keys", *layouts.keys, options.axis);
  job.descending = options.descending != 0;
  const auto output = [&](const char* name, const clsift_layout* layout,
                          DType dtype) -> std::optional<Rows> {
    if (layout == nullptr) return std::nullopt;
    const Rows rows = rows_shaped_as(name, *layout, options.axis, job.keys);
    require_dtype(name, rows, dtype);
    check_distinct_elements(name, rows);
    return rows;
  };
  if (layouts.values != nullptr) {
    job.values = rows_shaped_as("values", *layouts.values, options.axis, job.keys);
    const DType dtype = job.values->dtype;
    if (bytes_of(dtype) < 4) {
      reject("values has the type ", name_of(dtype), "; it must have 4 or 8 bytes");
    }
    job.sorted_values = output("sorted_values", layouts.sorted_values, dtype);
  }
  job.sorted_keys = output("sorted_keys", layouts.sorted_keys, job.keys.dtype);
  job.indices = output("indices", layouts.indices, DType::int64);
  return job;
}

}  // namespace clsift::core
