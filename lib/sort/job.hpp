// One call of sort, checked.
#pragma once

#include "runtime/arrays/roles.hpp"

namespace clsift::core::shared {
#include "sort/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::sort {

using enum shared::SortArray;

struct Job : JobBase {
  static constexpr Role kRoles[] = {
      reads("keys", Cut::by_rows),
      reads("values", Cut::by_rows),
      writes("sorted_keys", Cut::by_rows, KEYS),
      writes("sorted_values", Cut::by_rows, VALUES),
      writes("indices", Cut::by_rows),
  };

  bool descending = false;

  [[nodiscard]] const Rows& keys() const { return *layouts[KEYS]; }
  [[nodiscard]] bool has(int array) const { return layouts[array].has_value(); }
  // Of an array's elements; 0 if the job doesn't have it.
  [[nodiscard]] std::int64_t bytes(int array) const {
    return has(array) ? bytes_of(layouts[array]->dtype) : 0;
  }
  // Whether anything shows the order of keys that tie.
  [[nodiscard]] bool is_stable() const { return has(VALUES) || has(INDICES); }
  [[nodiscard]] int first_output() const {
    return has(SORTED_KEYS) ? SORTED_KEYS : (has(SORTED_VALUES) ? SORTED_VALUES : INDICES);
  }
  [[nodiscard]] const Rows& output() const { return *layouts[first_output()]; }
};

Job make_job(const CallersLayouts& given, const clsift_sort_options& options);

}  // namespace clsift::core::sort
