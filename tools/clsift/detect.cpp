#include <clsift/detect.hpp>
#include <optional>

#include "commands.hpp"
#include "hit_list.hpp"
#include "job.hpp"
#include "options/operations.hpp"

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
  const auto read = [&](const std::string& flag) -> std::optional<io::Array> {
    if (!arguments.has(flag)) return std::nullopt;
    return io::read_row_values(flag, arguments.text(flag), input, job.read_options());
  };
  const auto above = read("--above-file");
  const auto below = read("--below-file");
  const auto search = [&](const View& output) {
    return job.compute([&](const Context& context) {
      return detect(context, input.array.view(), output, options, {view_of(above), view_of(below)});
    });
  };
  if (options.output == Output::hits) {
    const HitList hits(input);
    return hits.write(job.destination(), search(hits.view()).hits);
  }
  const View output =
      job.destination().allocate(output_dtype(options.output), io::row_shape(input));
  if (const auto skip = read("--skip")) {
    io::copy_flags(*skip, "--skip " + arguments.text("--skip"),
                   static_cast<std::uint8_t*>(output.data()));
  }
  search(output);
  job.destination().commit(io::row_names(input));
}

}  // namespace clsift::program
