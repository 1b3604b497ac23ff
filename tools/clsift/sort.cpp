#include <clsift/sort.hpp>

#include "commands.hpp"
#include "doubts.hpp"
#include "options/operations.hpp"

namespace clsift::program {

void run_sort(const options::Arguments& arguments) {
  SortOptions options = options::sort_options(arguments);
  const bool indices = arguments.has("--indices");
  Job job(arguments);
  const io::Signals input = job.read_input();
  options.axis = input.axis;
  const ConstView keys = input.array.view();
  const View output = job.destination().allocate(indices ? DType::int64 : keys.layout().dtype(),
                                                 keys.layout().shape());
  job.compute([&](const Context& context) {
    return indices ? argsort(context, keys, output, options) : sort(context, keys, output, options);
  });
  doubt_next_axis(job, input.axis, keys.layout());
  // Sorting along a line moves values out from under their columns' names.
  job.destination().commit(io::row_names(input));
}

}  // namespace clsift::program
