// Runs filters and holds them against the reference.
#pragma once

#include <clsift/filter.hpp>

#include "support/array.hpp"

namespace clsift::test {

// Draws the alignment, edge, fill, NaN rule, min_count and residual, which need no new program, for
// signals of `length`. `options.window` must be set.
void draw_run_time_options(FilterOptions& options, std::int64_t length, Random& random);

Statistic draw_statistic(std::int64_t window, Random& random);

QuantileMethod draw_method(Random& random);

// Ranges of up to `longest` of the samples, with any strides: sliding, in steps, growing or empty.
Array draw_ranges(std::int64_t count, std::int64_t samples, std::int64_t longest, Random& random);

// Checks every output, and the gaps between them.
void check_filter_output(const Array& input, const Array& output, const FilterOptions& options);

// Both run into an output with random strides, and check it and its gaps. The first narrows
// integers where it must.
Report check_filter_on_host(const Context& context, Array input, const FilterOptions& options,
                            Random& random);
void check_filter_plan(const Context& context, const Array& input, const FilterOptions& options,
                       Random& random);

}  // namespace clsift::test
