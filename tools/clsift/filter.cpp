#include <clsift/filter.hpp>

#include "columns.hpp"
#include "commands.hpp"
#include "doubts.hpp"
#include "options/operations.hpp"
#include "options/times.hpp"

namespace clsift::program {

void run_filter(const options::Arguments& arguments) {
  FilterOptions options = options::filter_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type();
  options.axis = input.axis;
  const io::Memory ranges =
      options::read_ranges(arguments, input.array.times.get(), job.read_options(), options);
  doubt_axis(job, input, options);
  const Layout layout =
      job.naming_flags([&] { return filter_output_layout(input.array.layout, options); });
  const View output = job.destination().allocate(layout.dtype(), layout.shape());
  job.compute(
      [&](const Context& context) { return filter(context, input.array.view(), output, options); });
  doubt_nans(job, input, output);
  doubt_next_axis(job, input.axis + (options.quantiles.empty() ? 0 : 1), layout);
  const std::int64_t before =
      options.before.value_or(options.trailing ? options.window - 1 : options.window / 2);
  commit_by_sample(job.destination(), input, output, options.edge == Edge::valid ? before : 0,
                   options.quantiles);
}

}  // namespace clsift::program
