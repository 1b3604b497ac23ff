// One call of sort, checked.
#pragma once

#include "runtime/arrays/roles.hpp"

namespace clsift::core::sort {

// Only a pass of the merge has kPositions, which it reads from the workspace.
enum { kKeys, kValues, kSortedKeys, kSortedValues, kIndices, kPositions };

struct Job : JobBase {
  static constexpr std::array kRoles{
      reads("keys", Cut::by_rows),
      reads("values", Cut::by_rows),
      writes("sorted_keys", Cut::by_rows, kKeys),
      writes("sorted_values", Cut::by_rows, kValues),
      writes("indices", Cut::by_rows),
  };

  bool descending = false;

  [[nodiscard]] const Rows& keys() const { return *layouts[kKeys]; }
  [[nodiscard]] bool has(int array) const { return layouts[array].has_value(); }
  // Of an array's elements; 0 if the job doesn't have it.
  [[nodiscard]] std::int64_t bytes(int array) const {
    return has(array) ? bytes_of(layouts[array]->dtype) : 0;
  }
  // Whether anything shows the order of keys that tie.
  [[nodiscard]] bool is_stable() const { return has(kValues) || has(kIndices); }
  [[nodiscard]] int first_output() const {
    return has(kSortedKeys) ? kSortedKeys : (has(kSortedValues) ? kSortedValues : kIndices);
  }
  [[nodiscard]] const Rows& output() const { return *layouts[first_output()]; }
};

Job make_job(const CallersLayouts& given, const clsift_sort_options& options);

}  // namespace clsift::core::sort
