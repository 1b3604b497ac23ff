// One call of sort, checked.
#pragma once

#include <optional>

#include "runtime/arrays/rows.hpp"
#include "runtime/device/memory.hpp"

namespace clsift::core {

struct SortJob {
  Rows keys;
  std::optional<Rows> values;  // Present just when sorted_values is.
  std::optional<Rows> sorted_keys;
  std::optional<Rows> sorted_values;
  std::optional<Rows> indices;
  bool descending = false;

  // Whether anything shows the order of keys that tie.
  [[nodiscard]] bool is_stable() const { return values || indices; }
  // The first of the outputs.
  [[nodiscard]] const Rows& output() const;
};

struct SortMemory {
  DeviceMem keys;
  DeviceMem values;
  DeviceMem sorted_keys;
  DeviceMem sorted_values;
  DeviceMem indices;
};

// Null for an array that the call doesn't have.
struct SortLayouts {
  const clsift_layout* keys;
  const clsift_layout* values;
  const clsift_layout* sorted_keys;
  const clsift_layout* sorted_values;
  const clsift_layout* indices;
};

SortJob make_sort_job(const SortLayouts& layouts, const clsift_sort_options& options);

}  // namespace clsift::core
