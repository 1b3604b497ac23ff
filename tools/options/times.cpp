#include "options/times.hpp"

#include <fmt/format.h>

#include "io/ranges.hpp"
#include "options/common.hpp"
#include "options/values.hpp"

namespace clsift::options {
namespace {

// Where the newest sample comes first, those that are earlier in time come after an output's own.
void look_back_in_time(const io::Times& times, FilterOptions& options) {
  const std::int64_t earlier = options.samples_before(), later = options.window - 1 - earlier;
  if (earlier == later || !io::are_newest_first(times)) return;
  if (options.trailing) options.edge = options.edge.value_or(Edge::shrink);
  options.trailing = false;
  options.before = later;
}

}  // namespace

void add_time_file(const Arguments& arguments, const std::string& path,
                   const io::ReadOptions& read_options, io::Signals& signals) {
  if (!arguments.has("--time-file")) return;
  const auto times =
      std::make_shared<io::Times>(io::read_times(arguments.text("--time-file"), read_options));
  const std::int64_t samples = signals.array.layout.shape().at(signals.axis);
  if (times->size() != samples) {
    wrong_call(fmt::format("--time-file {} holds {} times, but {} has {} samples along axis {}",
                           times->file, times->size(), path, samples, signals.axis));
  }
  signals.array.times = times;
}

io::Memory read_ranges(const Arguments& arguments, const io::Times* times,
                       const io::ReadOptions& read_options, FilterOptions& options) {
  if (!arguments.has("--span")) {
    if (times != nullptr) look_back_in_time(*times, options);
    return {};
  }
  if (times == nullptr) wrong_call("--span needs the samples' times: --time or --time-file");
  const auto closed =
      static_cast<Closed>(choice(arguments, "--closed", {"right", "left", "both", "neither"}));
  const io::Array ranges = io::ranges_in_time(
      *times, arguments.text("--span"),
      {.closed = closed, .trailing = arguments.has("--trailing"), .threads = threads(arguments)},
      options.min_count, read_options.warn);
  options.ranges = ranges.view();
  return ranges.memory;
}

}  // namespace clsift::options
