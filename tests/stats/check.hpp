// Runs stats, and compares every row with the reference.
#pragma once

#include <clsift/stats.hpp>
#include <string>
#include <vector>

#include "support/call.hpp"
#include "support/targets.hpp"

namespace clsift::test {

// The variants that can do this job on the context's device. There are some, unless it lacks the
// working type, which is reported as skipped.
std::vector<std::string> able_variants(const Context& context, const Array& input,
                                       const StatsOptions& options = {});

// With random strides.
Array results_for(const Array& input, int axis, Random& random);

void check_results(const Array& input, const Array& results, const StatsOptions& options);

// With a `distance`, the two arrays are columns of one table.
Report check_stats(const Caller& caller, const Array& input, Array& results,
                   const StatsOptions& options, std::optional<std::int64_t> distance = {});
Report check_stats(const Caller& caller, const Array& input, const StatsOptions& options);

// Any statistic and either NaN rule.
StatsOptions draw_options(Random& random, int axis, const std::string& variant);

}  // namespace clsift::test
