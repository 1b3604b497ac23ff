// Decides how the work-items of detect share out an array, so that they read memory in order.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "detect/job.hpp"
#include "runtime/tuning/table.hpp"
#include "search/split.hpp"

namespace clsift::core::detect {

struct Geometry {
  shared::Rows rows{};     // The input's rows, in the order in which they lie in memory.
  shared::Rows numbers{};  // Their numbers, in that order.
  Split split;
  std::optional<shared::Abreast> abreast{};  // Set for across.h, else it is along.h.
  std::int64_t lanes = 1;
  std::int64_t burst = 1;  // Vectors that a work-item loads at once.
  std::int64_t group = 1;
  bool teamwork = false;
  bool is_flat = false;  // No array has more than one batch dimension.

  // Whether the job repays a program of its own, which does less for each row.
  [[nodiscard]] bool has_many_whole_rows() const;
  [[nodiscard]] std::int64_t groups() const;
};

std::vector<Parameter> geometry_parameters();

Geometry tuned_geometry(const Device& device, const Job& job, const Settings& settings);

// One work-item a row, and one value at a time.
Geometry serial_geometry(const Device& device, const Job& job);

}  // namespace clsift::core::detect
