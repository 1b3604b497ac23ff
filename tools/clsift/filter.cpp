#include <clsift/filter.hpp>

#include "commands.hpp"
#include "job.hpp"
#include "options/operations.hpp"

namespace clsift::program {

void run_filter(const options::Arguments& arguments) {
  FilterOptions options = options::filter_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type();
  options.axis = input.axis;
  const Layout layout =
      job.naming_flags([&] { return filter_output_layout(input.array.layout, options); });
  const View output = job.destination().allocate(layout.dtype(), layout.shape());
  job.compute(
      [&](const Context& context) { return filter(context, input.array.view(), output, options); });
  job.destination().commit(input.array.column_names);
}

}  // namespace clsift::program
