#include <clsift/filter2d.hpp>

#include "commands.hpp"
#include "doubts.hpp"
#include "job.hpp"
#include "options/operations.hpp"

namespace clsift::program {
namespace {

// With the edge `valid`, a table loses columns at both sides.
template <std::size_t Axes>
std::vector<std::string> names_left(const std::vector<std::string>& names, std::int64_t columns,
                                    const FootprintOptions<Axes>& options) {
  if (std::ssize(names) <= columns) return names;
  const std::size_t side = options.axes.back() % 2 != 0 ? Axes - 1 : Axes - 2;
  const std::int64_t window = std::ssize(names) - columns + 1;
  const auto first =
      names.begin() + (options.before ? options.before->at(side) : default_before(window));
  return {first, first + columns};
}

template <std::size_t Axes>
void run_footprint(const options::Arguments& arguments) {
  auto options = options::footprint_options<Axes>(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type(options.residual || options.keep_type);
  options::settle_axes(arguments, input.array.layout, input.array.is_table, options);
  const Layout layout = detail::footprint_output_layout(input.array.layout, options);
  const View output = job.destination().allocate(layout.dtype(), layout.shape());
  job.compute([&](const Context& context) {
    return detail::filter_footprint(context, input.array.view(), output, options);
  });
  doubt_nans(job, input, output);
  doubt_next_axes(job, layout, std::span(options.axes).last(options.sides().size()));
  job.destination().commit(names_left(input.array.column_names, layout.shape().back(), options));
}

}  // namespace

void run_filter2d(const options::Arguments& arguments) { run_footprint<2>(arguments); }
void run_filter3d(const options::Arguments& arguments) { run_footprint<3>(arguments); }

}  // namespace clsift::program
