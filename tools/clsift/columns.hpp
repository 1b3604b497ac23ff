// Finishes a result that, as text, has the columns of the input's table.
#pragma once

#include <vector>

#include "io/destination.hpp"
#include "io/input.hpp"

namespace clsift::program {

// `result` is what the destination has allocated. With `quantiles` it has a first axis for them.

// For a result of each sample, from `first_sample` on. Text gets the column of --time first.
void commit_by_sample(io::Destination& destination, const io::Signals& input,
                      const ConstView& result, std::int64_t first_sample = 0,
                      const std::vector<double>& quantiles = {});

// For a result of each row.
void commit_by_row(io::Destination& destination, const io::Signals& input, const ConstView& result,
                   const std::vector<double>& quantiles);

}  // namespace clsift::program
