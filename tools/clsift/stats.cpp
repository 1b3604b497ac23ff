#include <clsift/stats.hpp>

#include "commands.hpp"
#include "job.hpp"
#include "options/operations.hpp"

namespace clsift::program {

void run_stats(const options::Arguments& arguments) {
  StatsOptions options = options::stats_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type();
  options.axis = input.axis;
  const View output =
      job.destination().allocate(working_dtype(input.array.layout.dtype()), io::row_shape(input));
  job.compute(
      [&](const Context& context) { return stats(context, input.array.view(), output, options); });
  job.destination().commit(io::row_names(input));
}

}  // namespace clsift::program
