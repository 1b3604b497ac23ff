// A call of detect, with its arguments checked.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>
#include <optional>
#include <variant>

#include "runtime/arrays/roles.hpp"

namespace clsift::core::shared {
#include "detect/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::detect {

// A threshold of any type, exactly.
using Number = std::variant<double, std::int64_t, std::uint64_t>;

struct Thresholds {
  std::optional<Number> above{};
  std::optional<Number> below{};
};

// The output is one value a row, or the list of hits. Only a list has a total.
enum { kInput, kAbove, kBelow, kOutput, kTotal };

struct Job : JobBase {
  static constexpr Role kRoles[] = {
      reads("input", Cut::by_rows), reads("above", Cut::whole),  reads("below", Cut::whole),
      writes("output", Cut::whole), writes("total", Cut::whole),
  };

  Output output = Output::any;
  Thresholds shared{};
  bool is_two_sided = false;  // Its limits (see limits.hpp) may need a lower one.
  // The host has turned the rows' thresholds into limits, which come in the place of `above`.
  bool limits_are_ready = false;
  bool carry = false;  // The result holds what earlier positions gave, to be added to.
  bool assume_finite = false;
  std::optional<std::int64_t> merge_gap{};  // Set if the host joins the hits into events.

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& result() const { return *layouts[kOutput]; }
  // One threshold a row, of any type.
  [[nodiscard]] const std::optional<Rows>& above() const { return layouts[kAbove]; }
  [[nodiscard]] const std::optional<Rows>& below() const { return layouts[kBelow]; }
  [[nodiscard]] bool has_row_thresholds() const { return above() || below(); }
};

inline constexpr Rows kOneTotal{DType::int64, 1};

Job make_job(const CallersLayouts& given, const clsift_detect_options& options);

// Checks that an array is int64 [capacity][2], or [capacity][4] for events, and gives it as rows.
Rows hit_list(const char* name, const clsift_layout& layout, bool has_events);

// For Job::merge_gap.
std::optional<std::int64_t> checked_merge_gap(std::int64_t merge_gap, bool has_events);

// Refuses a plan of events.
void require_plannable(std::optional<std::int64_t> merge_gap);

}  // namespace clsift::core::detect
