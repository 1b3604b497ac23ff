#include "options/common.hpp"

#include <algorithm>

#include "options/tables.hpp"
#include "options/times.hpp"
#include "options/values.hpp"

namespace clsift::options {

std::vector<Flag> common_flags() {
  std::vector<Flag> flags = {
      {"-o", "FILE",
       "The result: .npy, .csv, .tsv or .bin; - pipes .npy; default CSV on standard output"},
      {"--axis", "N", "Default: the last of a binary file, and down the columns of a table"},
      {"--device", "D", "A number from `clsift devices`, cpu, gpu or part of a name"},
      {"--variant", "V", "A variant or a kernel by name; default auto"},
      {"--dtype", "T", "The type of a raw file or a table, such as float32 or int16"},
      {"--shape", "AxB", "The shape of a raw file; its size gives a length of -1"},
      {"--offset", "BYTES", "Where the data of a raw file starts"},
      {"--columns", "A,B", "The columns of a table, by name or zero-based number"},
      {"--max-memory", "SIZE", "The most device memory to use, such as 64M"},
      {"--threads", "N", "The most threads of the host to use; by default one a core"},
  };
  for (const Flag& flag : table_flags()) flags.push_back(flag);
  return flags;
}

io::ReadOptions read_options(const Arguments& arguments) {
  const std::string& command = arguments.command;
  io::ReadOptions options = {
      .time_format = arguments.text_or("--time-format", ""),
      .table = read_table_flags(arguments),
      .takes_times = (command == "filter" || command == "detect" || command == "outliers") &&
                     !arguments.has("--time-file") && arguments.text_or("--axis", "0") == "0",
      .has_span = arguments.has("--span")};
  if (arguments.has("--dtype")) {
    options.dtype = io::parse_dtype(arguments.text("--dtype"));
    if (!options.dtype) refuse(arguments, "--dtype", "one of " + io::dtype_names());
  }
  if (arguments.has("--shape")) options.shape = shape(arguments, "--shape", true);
  if (arguments.has("--offset")) {
    options.offset = static_cast<std::uint64_t>(integer(arguments, "--offset", 0));
  }
  if (arguments.has("--columns")) options.columns = split(arguments.text("--columns"), ',');
  const std::string_view times = at_most_one(arguments, {"--time", "--time-file"});
  if (times == "--time") options.time_column = arguments.text("--time");
  if (times.empty() && arguments.has("--time-format"))
    wrong_call("--time-format goes with --time or --time-file");
  return options;
}

ContextOptions context_options(const Arguments& arguments) {
  return {.device = arguments.text_or("--device", ""),
          .max_memory = arguments.has("--max-memory") ? byte_size(arguments, "--max-memory") : 0,
          .threads = threads(arguments)};
}

std::uint64_t threads(const Arguments& arguments) {
  return arguments.has("--threads") ? integer(arguments, "--threads", 1) : 0;
}

std::optional<int> axis(const Arguments& arguments) {
  if (!arguments.has("--axis")) return std::nullopt;
  return static_cast<int>(
      integer(arguments, "--axis", -CLSIFT_MAX_DIMENSIONS, CLSIFT_MAX_DIMENSIONS - 1));
}

std::vector<int> row_axes(const Arguments& arguments) {
  std::vector<int> axes;
  if (arguments.command.starts_with("filter") ||
      at_most_one(arguments, {"--axis", "--axes"}) != "--axes")
    return axes;
  for (const std::string& part : split(arguments.text("--axes"), ',')) {
    const std::optional<int> one = to_number<int>(part);
    if (!one || std::ranges::count(axes, *one) > 0)
      refuse(arguments, "--axes", "different axes joined by commas, such as 1,3");
    axes.push_back(*one);
  }
  return axes;
}

io::Signals read_input(const Arguments& arguments, const io::ReadOptions& options) {
  const std::string& path = arguments.text("IN");
  const std::vector<int> axes = row_axes(arguments);
  io::Signals input = axes.empty() ? io::read_signals(path, axis(arguments), options)
                                   : io::read_whole_rows(path, axes, options);
  add_time_file(arguments, path, options, input);
  return input;
}

}  // namespace clsift::options
