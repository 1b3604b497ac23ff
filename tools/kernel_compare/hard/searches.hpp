// Hard inputs for the two operations that search.
#pragma once

#include <clsift/match.hpp>
#include <optional>
#include <vector>

#include "kernel_compare/hard/batches.hpp"
#include "reference/number.hpp"

namespace clsift::compare {

struct Bounds {
  std::optional<reference::Number> above{};
  std::optional<reference::Number> below{};
};

// For detect: lone hits, and near misses.
std::vector<HardRow> hard_rows_for(Bounds bounds, DType dtype, std::int64_t length,
                                   bool assumes_finite);

struct HardMatch {
  HostArray table;
  MatchOptions options;
  std::vector<HardRow> queries;
};

// Small tables in which one row, at an awkward place, is unlike all others. Their values stay
// within `lowest` to `highest`, on which a kernel may rely.
std::vector<HardMatch> hard_matches(const Layout& table, std::int64_t query_values,
                                    const MatchOptions& options, std::uint32_t lowest,
                                    std::uint32_t highest);

}  // namespace clsift::compare
