// The outputs of a filter.
#pragma once

#include <clsift/filter.hpp>
#include <string>
#include <vector>

#include "reference/row.hpp"
#include "reference/statistic.hpp"

namespace clsift::reference {

// Output `index` of one signal, straight from its definition. These two take no `quantiles`.
Expected filter_output(const Row& signal, std::int64_t index, const FilterOptions& options);

// All outputs of one signal, but for ranges, the MAD and the biweight in a time that hardly grows
// with the window.
std::vector<Expected> filter_outputs(const Row& signal, const FilterOptions& options);

// The first wrong value in `output`, in words; empty if every one is right.
std::string filter_fault(const ConstView& input, const ConstView& output,
                         const FilterOptions& options);

// The sample that stands at any position of a signal of `size`; none for a fill value or a gap.
std::optional<std::int64_t> source_of(std::int64_t position, std::int64_t size, Edge edge);

// One rounded subtraction of any statistic that is within the tolerance.
Expected residual_of(double sample, const Expected& statistic, DType working);

Edge edge_of(const FilterOptions& options);

// How many samples of its window come before an output's own.
std::int64_t before_of(const FilterOptions& options);

// Whether the ranges leave it out of every window.
bool is_left_out(std::int64_t sample, const FilterOptions& options);

// The sample that output `index` belongs to.
std::int64_t sample_of_output(std::int64_t index, const FilterOptions& options);

}  // namespace clsift::reference
