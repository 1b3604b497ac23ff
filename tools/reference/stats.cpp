#include "reference/stats.hpp"

#include "reference/whole_rows.hpp"

namespace clsift::reference {

Expected stats(const ConstView& input, std::int64_t row, const StatsOptions& options,
               std::optional<DType> output) {
  return statistic_of(WholeRows(input.layout(), options).values(input.data(), row),
                      options.statistic, options.nan,
                      output.value_or(working_dtype(input.layout().dtype())), options.method);
}

}  // namespace clsift::reference
