#include <clsift/stats.hpp>

#include "columns.hpp"
#include "commands.hpp"
#include "doubts.hpp"
#include "options/operations.hpp"

namespace clsift::program {

void run_stats(const options::Arguments& arguments) {
  StatsOptions options = options::stats_options(arguments);
  Job job(arguments);
  const io::Signals input =
      job.read_input_for_working_type(options::takes_differences(options.statistic));
  options::set_axes(input, options);
  Extents shape = io::row_shape(input);
  if (!options.quantiles.empty()) shape.insert(shape.begin(), std::ssize(options.quantiles));
  const View output = job.destination().allocate(working_dtype(input.array.layout.dtype()), shape);
  job.compute(
      [&](const Context& context) { return stats(context, input.array.view(), output, options); });
  doubt_nans(job, input, output);
  commit_by_row(job.destination(), input, output, options.quantiles);
}

}  // namespace clsift::program
