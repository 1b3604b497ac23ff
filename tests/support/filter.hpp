// Runs filters and holds them against the reference.
#pragma once

#include <clsift/filter.hpp>

#include "support/call.hpp"

namespace clsift::test {

// Draws the alignment, edge, fill, NaN rule, min_count and residual, which need no new program, for
// signals of `length`. `options.window` must be set.
void draw_run_time_options(FilterOptions& options, std::int64_t length, Random& random);

Statistic draw_statistic(std::int64_t window, Random& random);

QuantileMethod draw_method(Random& random);

Biweight draw_biweight(Random& random);

std::vector<double> draw_quantiles(std::int64_t count, Random& random);

// Ranges of up to `longest` of the samples, with any strides: sliding, in steps, growing or empty.
Array draw_ranges(std::int64_t count, std::int64_t samples, std::int64_t longest, Random& random);

// Ranges that share no sample.
Array draw_blocks(std::int64_t samples, std::int64_t longest, Random& random);

std::string describe(const FilterOptions& options);

// With a `distance`, the two arrays are columns of one table.
Report check_filter(const Caller& caller, const Array& input, Array& output,
                    const FilterOptions& options, std::optional<std::int64_t> distance = {});
// Into an output with random strides. It narrows integers where it must.
Report check_filter(const Caller& caller, Array input, const FilterOptions& options,
                    Random& random);

}  // namespace clsift::test
