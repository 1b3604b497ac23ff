// Decides how the work-items of detect share out an array, so that they read memory in order.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "detect/job.hpp"
#include "runtime/tuning/table.hpp"
#include "search/split.hpp"

namespace clsift::core::detect {

// No segment is cut shorter, which bounds the workspace.
inline constexpr std::int64_t kMinSegmentLength = 128;
// The most rows that a work-item of across.h takes.
inline constexpr std::int64_t kTileRows = 1024;

// The twin of Tiling in cl_kernels/detect/across.h.
struct Tiling {
  std::int64_t run = 1;  // Rows that are adjacent in memory.
  std::int64_t tiles_per_run = 1;
  std::int64_t fold = 1;  // Positions in a memory line.
};

struct Geometry {
  KernelRows rows{};     // The input's rows, in the order in which they lie in memory.
  KernelRows numbers{};  // Their numbers, in that order.
  Split split{};
  std::optional<Tiling> tiling{};  // Set for across.h, else it is along.h.
  std::int64_t lanes = 1;
  std::int64_t block = 1;  // Vectors that a work-item loads at once.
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
