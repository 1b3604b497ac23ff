// The changes since an earlier run.
#pragma once

#include <string>

#include "kernel_compare/results.hpp"

namespace clsift::compare {

struct Changes {
  std::string text{};
  int compared{};
  int regressions{};  // Results that are slower, or were timed before and no longer run.
};

// Pairs the results that have the same device, job and variant, and the two choices of `auto`
// where they differ. One is slower if the spreads lie apart by more than the fraction `tolerance`.
Changes changes_since(const Run& before, const Run& now, double tolerance);

}  // namespace clsift::compare
