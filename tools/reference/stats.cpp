#include "reference/stats.hpp"

#include <utility>
#include <vector>

#include "reference/row.hpp"

namespace clsift::reference {

Expected stats(const ConstView& input, std::int64_t row, const StatsOptions& options) {
  const Row source(input, options.axis, row);
  std::vector<double> values(source.size());
  for (std::int64_t i = 0; i < source.size(); ++i) values[i] = static_cast<double>(source[i]);
  return statistic_of(std::move(values), options.statistic, options.nan,
                      working_dtype(source.dtype()), options.method);
}

}  // namespace clsift::reference
