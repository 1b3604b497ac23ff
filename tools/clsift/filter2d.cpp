#include <clsift/filter2d.hpp>

#include "commands.hpp"
#include "doubts.hpp"
#include "job.hpp"
#include "options/axes.hpp"
#include "options/operations.hpp"

namespace clsift::program {
namespace {

// With the edge `valid`, a table loses columns at both sides.
std::vector<std::string> names_left(const std::vector<std::string>& names, std::int64_t columns,
                                    const Filter2dOptions& options) {
  if (std::ssize(names) <= columns) return names;
  const int side = options.axes[1] % 2 != 0 ? 1 : 0;
  const auto first = names.begin() + (options.before ? options.before->at(side)
                                                     : default_before(options.window.at(side)));
  return {first, first + columns};
}

}  // namespace

void run_filter2d(const options::Arguments& arguments) {
  const Filter2dOptions options = options::filter2d_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type(options.residual);
  options::require_plain_axes(arguments, input.array.layout, options.window);
  const Layout layout = filter2d_output_layout(input.array.layout, options);
  const View output = job.destination().allocate(layout.dtype(), layout.shape());
  job.compute([&](const Context& context) {
    return filter2d(context, input.array.view(), output, options);
  });
  doubt_nans(job, input, output);
  doubt_next_axes(job, layout, options);
  job.destination().commit(names_left(input.array.column_names, layout.shape().back(), options));
}

}  // namespace clsift::program
