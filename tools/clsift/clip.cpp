#include <clsift/clip.hpp>

#include "columns.hpp"
#include "commands.hpp"
#include "doubts.hpp"
#include "options/operations.hpp"

namespace clsift::program {

void run_clip(const options::Arguments& arguments) {
  ClipOptions options = options::clip_options(arguments);
  const options::ClipOutput output = options::clip_output(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type(true);
  options::set_axes(input, options);
  const Layout layout = options::clip_layout(output, input.array.layout, io::row_shape(input));
  const View result = job.destination().allocate(layout.dtype(), layout.shape());
  ClipResults<View> results;
  options::member_for(output, results) = result;
  job.compute(
      [&](const Context& context) { return clip(context, input.array.view(), results, options); });
  if (output != options::ClipOutput::mask)
    return commit_by_row(job.destination(), input, result, {});
  if (input.axes.empty()) doubt_next_axis(job, input.axis, layout);
  commit_by_sample(job.destination(), input, result);
}

}  // namespace clsift::program
