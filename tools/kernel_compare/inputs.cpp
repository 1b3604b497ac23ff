#include "kernel_compare/inputs.hpp"

#include <fmt/core.h>

#include <cmath>

#include "io/errors.hpp"
#include "io/input.hpp"
#include "io/rounding.hpp"
#include "kernel_compare/sample.hpp"
#include "options/axes.hpp"
#include "options/common.hpp"
#include "options/times.hpp"
#include "options/values.hpp"
#include "runtime/arrays/dtypes.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;

bool works_in_floats(const Arguments& arguments) {
  return arguments.command != "sort" && arguments.command != "detect";
}

Signals seeded_signals(const Arguments& arguments, Generator& generator,
                       const std::optional<Band>& band) {
  if (!arguments.has("--shape"))
    options::wrong_call("a file is required, or --shape for seeded data");
  Recipe recipe = {.dtype = seeded_dtype(arguments),
                   .shape = options::shape(arguments, "--shape"),
                   .seed = seed(arguments),
                   .pattern = static_cast<Pattern>(options::choice(
                       arguments, "--pattern", {"random", "sorted", "constant", "two-valued"})),
                   .band = band,
                   .fits_float64 = works_in_floats(arguments)};
  if (arguments.has("--nan-rate")) recipe.nan_rate = options::fraction(arguments, "--nan-rate");
  if (recipe.nan_rate > 0 && !core::is_float(recipe.dtype)) {
    options::refuse(arguments, "--nan-rate", "0 for integers");
  }
  if (const std::vector<int> named = options::row_axes(arguments); !named.empty()) {
    options::at_most_one(arguments, {"--axes", "--length"});
    const auto axes = io::checked_axes(named, Layout(recipe.dtype, recipe.shape), "--shape");
    return {.array = generator.make(recipe),
            .axis = axes[0],
            .axes = axes.size() > 1 ? axes : std::vector<int>{}};
  }
  const std::int64_t elements = Layout(recipe.dtype, recipe.shape).size();
  const std::int64_t dimensions = arguments.has("--length") ? 2 : std::ssize(recipe.shape);
  const std::int64_t given =
      arguments.has("--axis") ? options::integer(arguments, "--axis", -dimensions, dimensions - 1)
                              : -1;
  const int axis = static_cast<int>((given + dimensions) % dimensions);
  if (arguments.has("--length")) {
    const std::int64_t length = options::integer(arguments, "--length", 1, elements);
    recipe.shape = {elements / length, elements / length};
    recipe.shape[axis] = length;
  }
  return {generator.make(recipe), axis};
}

// Those of events that happen at random.
io::Times seeded_times(std::int64_t count, std::uint64_t seed) {
  const Layout layout(DType::float64, {count});
  io::Times times{
      .file = "the seeded times", .memory = io::allocate(layout.bytes()), .layout = layout};
  double time = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    time -= std::log1p(-std::ldexp(static_cast<double>(random_bits(seed, i) >> 11), -53));
    times.memory.as<double>()[i] = time;
  }
  return times;
}

}  // namespace

Signals load_signals(const Arguments& arguments, Generator& generator,
                     const std::optional<Band>& band) {
  if (!arguments.has("IN")) {
    if (arguments.has("--time") || arguments.has("--time-file"))
      options::wrong_call("--time and --time-file go with a file; seeded data has seeded times");
    return seeded_signals(arguments, generator, band);
  }
  for (const std::string flag : {"--length", "--pattern", "--nan-rate", "--hit-rate"}) {
    if (arguments.has(flag))
      options::wrong_call(flag + " shapes seeded data; it goes without a file");
  }
  const std::string& path = arguments.text("IN");
  const io::ReadOptions read = compare::read_options(arguments);
  const io::Signals signals = options::read_input(arguments, read);
  if (works_in_floats(arguments)) io::warn_of_working_type(signals.array, path, read);
  return {host_array(signals.array), signals.axis, signals.array.times, !signals.array.is_table,
          signals.axes};
}

Band noise_with_spikes(const Arguments& arguments, double usual_rate, bool are_low) {
  return {.low = 58,
          .high = 66,
          .hit = are_low ? 0.0 : 124.0,
          .hit_rate = arguments.has("--hit-rate") ? options::fraction(arguments, "--hit-rate")
                                                  : usual_rate};
}

io::Memory place_windows(const Arguments& arguments, const Signals& signals,
                         FilterOptions& options) {
  options.axis = signals.axis;
  if (signals.is_binary_file)
    options::require_plain_axis(arguments, signals.array.layout, options.window);
  if (arguments.has("IN") || !arguments.has("--span"))
    return options::read_ranges(arguments, signals.times.get(), compare::read_options(arguments),
                                options);
  const io::Times times =
      seeded_times(signals.array.layout.shape().at(signals.axis), seed(arguments));
  return options::read_ranges(arguments, &times, {}, options);
}

std::int64_t cost_of_an_output(const FilterOptions& options) {
  std::int64_t cost = std::max<std::int64_t>(options.window, 16);
  if (!options.ranges) return cost;
  const auto* bounds = static_cast<const std::int64_t*>(options.ranges->data());
  for (std::int64_t i = 0, end = options.ranges->layout().size(); i < end; i += 2)
    cost = std::max(cost, bounds[i + 1] - bounds[i]);
  return cost;
}

DType seeded_dtype(const Arguments& arguments) {
  const auto stored = options::read_options(arguments).dtype;
  if (stored && stored->is_half)
    options::refuse(arguments, "--dtype", "float32 or wider for seeded data");
  return stored ? stored->dtype : DType::float32;
}

std::uint64_t seed(const Arguments& arguments) {
  return arguments.has("--seed") ? options::integer(arguments, "--seed", 0) : 0;
}

io::ReadOptions read_options(const Arguments& arguments) {
  io::ReadOptions read = options::read_options(arguments);
  read.warn = [](const std::string& warning) {
    fmt::print(stderr, "kernel-compare: warning: {}\n", io::printable(warning));
  };
  return read;
}

HostArray host_array(const io::Array& array) { return {shared(array.memory), array.layout}; }

}  // namespace clsift::compare
