// Limits are thresholds in the input's own type, which give exactly the same hits. Kernels compare
// with nothing else; see cl_kernels/detect/values.h.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "detect/job.hpp"
#include "runtime/arrays/host_rows.hpp"
#include "runtime/programs/program.hpp"

namespace clsift::core {

// The upper limit, and right after it the lower one. The twin of SharedLimits in values.h.
struct alignas(8) SharedLimits {
  std::array<std::byte, 16> bytes{};
};

SharedLimits make_limits(DType input, const Thresholds& thresholds);

// Whether the job's limits may need a lower one.
bool is_two_sided(const DetectJob& job);

// The constants that values.h needs.
Defines value_defines(DType input, std::int64_t lanes, bool two_sided, bool is_flat);

// One threshold a row, for either side or both.
struct HostThresholds {
  std::optional<HostRows> above;
  std::optional<HostRows> below;

  [[nodiscard]] HostThresholds block(const RowBlock& block) const;
  // Refuses a NaN.
  void check() const;
  // The two limits of each row.
  [[nodiscard]] std::vector<std::byte> limits(DType input, Thresholds shared) const;
};

}  // namespace clsift::core
