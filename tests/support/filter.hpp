// Runs filters and holds them against the reference.
#pragma once

#include <clsift/filter.hpp>

#include "support/array.hpp"

namespace clsift::test {

// Draws the alignment, edge, fill, NaN rule, min_count and residual, which need no new program, for
// signals of `length`. `options.window` must be set.
void draw_run_time_options(FilterOptions& options, std::int64_t length, Random& random);

Statistic draw_statistic(std::int64_t window, Random& random);

// Checks every output, and the gaps between them.
void check_filter_output(const Array& input, const Array& output, const FilterOptions& options);

// Both run into an output with random strides, and check it and its gaps.
Report check_filter_on_host(const Context& context, const Array& input,
                            const FilterOptions& options, Random& random);
void check_filter_plan(const Context& context, const Array& input, const FilterOptions& options,
                       Random& random);

}  // namespace clsift::test
