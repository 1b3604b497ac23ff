// A call of detect, with its arguments checked.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>
#include <optional>
#include <variant>

#include "runtime/arrays/rows.hpp"
#include "runtime/device/memory.hpp"

namespace clsift::core {

// A threshold of any type, exactly.
using Number = std::variant<double, std::int64_t, std::uint64_t>;

struct Thresholds {
  std::optional<Number> above{};
  std::optional<Number> below{};
};

struct DetectJob {
  Rows input{};
  Output output = Output::any;
  Rows result{};  // One value a row, or the list of hits.
  Thresholds shared{};
  std::optional<Rows> above{};  // One threshold a row, of any type.
  std::optional<Rows> below{};
  // The host has turned those into limits (see limits.hpp), which come in the buffer `above`.
  bool limits_are_ready = false;
  bool carry = false;  // The result holds what earlier positions gave, to be added to.
  bool assume_finite = false;

  [[nodiscard]] bool has_row_thresholds() const { return above || below; }
};

struct DetectBuffers {
  DeviceMem input{};
  DeviceMem above{};
  DeviceMem below{};
  DeviceMem output{};
  DeviceMem total{};
  // If not 0, the workspace is as the last launch left it, and the list gets the hits that follow
  // this many.
  std::int64_t listed = 0;
};

// `above` and `below` may be null.
DetectJob make_detect_job(const clsift_layout& input, const clsift_layout* above,
                          const clsift_layout* below, const clsift_layout& output,
                          const clsift_detect_options& options);

// One value for each of the rows, at an offset that is its number.
Rows numbered_in_order(const Rows& rows);

// Checks that an array is int64 [capacity][2], and gives it as rows of 2.
Rows hit_list(const char* name, const clsift_layout& layout);

}  // namespace clsift::core
