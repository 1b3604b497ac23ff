#include <clsift/filter.hpp>

#include "columns.hpp"
#include "commands.hpp"
#include "doubts.hpp"
#include "options/axes.hpp"
#include "options/operations.hpp"
#include "options/times.hpp"

namespace clsift::program {

void run_filter(const options::Arguments& arguments) {
  FilterOptions options = options::filter_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type(
      options.residual || options.keep_type || options::takes_differences(options.statistic));
  options.axis = input.axis;
  const io::Memory ranges =
      options::read_ranges(arguments, input.array.times.get(), job.read_options(), options);
  if (!input.array.is_table)
    options::require_plain_axis(arguments, input.array.layout, options.window);
  const Layout layout = filter_output_layout(input.array.layout, options);
  const View output = job.destination().allocate(layout.dtype(), layout.shape());
  job.compute(
      [&](const Context& context) { return filter(context, input.array.view(), output, options); });
  doubt_nans(job, input, output, options);
  doubt_next_axis(job, input.axis + (options.quantiles.empty() ? 0 : 1), layout);
  commit_by_sample(job.destination(), input, output,
                   options.edge == Edge::valid ? options.samples_before() : 0, options.quantiles);
}

}  // namespace clsift::program
