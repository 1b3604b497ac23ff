#include "sort/job.hpp"

#include "runtime/arrays/layouts.hpp"

namespace clsift::core::sort {

Job make_job(const CallersLayouts& given, const clsift_sort_options& options) {
  const clsift_layout& keys = required("keys", given[KEYS]);
  if (given[VALUES] != nullptr && given[SORTED_VALUES] == nullptr) {
    reject("values", " is given without sorted_values; give both or neither");
  }
  if (given[VALUES] == nullptr && given[SORTED_VALUES] != nullptr) {
    reject("sorted_values", " is given without values; give both or neither");
  }
  if (given[SORTED_KEYS] == nullptr && given[VALUES] == nullptr && given[INDICES] == nullptr) {
    reject_call("there is no output; give sorted_keys, sorted_values or indices");
  }
  Job job{{{rows_along("keys", keys, options.axis)}, text_of(options.variant)},
          options.descending != 0};
  for (int array = VALUES; array < std::ssize(Job::kRoles); ++array) {
    if (given[array] == nullptr) continue;
    const Role& role = Job::kRoles[array];
    const Rows rows = rows_shaped_as(role.name, *given[array], options.axis, job.keys());
    if (array == VALUES && bytes_of(rows.dtype) < 4) {
      reject("values", " has the type ", name_of(rows.dtype), "; it must have 4 or 8 bytes");
    }
    const DType wanted =
        role.in_place_of >= 0 ? job.layouts[role.in_place_of]->dtype : DType::int64;
    job.layouts[array] = role.is_written ? of_dtype(role.name, rows, wanted) : rows;
  }
  return job;
}

}  // namespace clsift::core::sort
