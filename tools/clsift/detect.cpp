#include <clsift/detect.hpp>
#include <optional>

#include "commands.hpp"
#include "hit_list.hpp"
#include "job.hpp"
#include "options/operations.hpp"
#include "options/thresholds.hpp"

namespace clsift::program {
namespace {

std::optional<ConstView> view_of(const std::optional<io::Array>& array) {
  return array ? std::optional(array->view()) : std::nullopt;
}

}  // namespace

void run_detect(const options::Arguments& arguments) {
  DetectOptions options = options::detect_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input();
  options.axis = input.axis;
  const auto by_row = options::read_thresholds(arguments, input, job.read_options(), options);
  const auto search = [&](const Context& context, const View& output) {
    return detect(context, input.array.view(), output, options,
                  {view_of(by_row.above), view_of(by_row.below)});
  };
  if (options.output == Output::hits || options.output == Output::events) {
    HitList hits(input, options.output == Output::events);
    job.compute([&](const Context& context) {
      return hits.fill([&] { return search(context, hits.entries()); });
    });
    return hits.write(job.destination());
  }
  const View output =
      job.destination().allocate(output_dtype(options.output), io::row_shape(input));
  if (arguments.has("--skip")) {
    const std::string& path = arguments.text("--skip");
    io::copy_flags(io::read_row_values("--skip", path, input, job.read_options()), "--skip " + path,
                   static_cast<std::uint8_t*>(output.data()));
  }
  job.compute([&](const Context& context) { return search(context, output); });
  job.destination().commit(io::row_names(input));
}

}  // namespace clsift::program
