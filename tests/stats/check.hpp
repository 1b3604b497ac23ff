// Runs stats, and compares every row with the reference.
#pragma once

#include <clsift/stats.hpp>
#include <string>
#include <vector>

#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {

// The variants that can do this job on the context's device. There are some, unless it lacks the
// working type, which is reported as skipped.
std::vector<std::string> able_variants(const Context& context, const Array& input, int axis = -1);

// With random strides.
Array results_for(const Array& input, int axis, Random& random);

void check_results(const Array& input, const Array& results, const StatsOptions& options);

// As a call on host memory.
Report check_stats(const Context& context, const Array& input, const StatsOptions& options);

// Any statistic and either NaN rule.
StatsOptions draw_options(Random& random, int axis, const std::string& variant);

// A MAD, which takes two quantiles, and a trimmed mean, of random rows in both layouts.
void check_each_statistic(const Context& context, DType dtype, std::int64_t rows,
                          std::int64_t length, const std::string& variant);

}  // namespace clsift::test
