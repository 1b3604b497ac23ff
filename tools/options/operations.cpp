#include "options/operations.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "options/values.hpp"

namespace clsift::options {
namespace {

using Names = std::initializer_list<std::string_view>;

// The library holds the limits of the numbers below. It is asked at once, with an input that any
// window fits, so that nobody waits for a large file to be read before hearing of a slip.
Layout any_input() { return {DType::float32, {CLSIFT_MAX_WINDOW, CLSIFT_MAX_WINDOW}}; }

std::array<std::int64_t, 2> pair(const Arguments& arguments, std::string_view flag, char separator,
                                 std::string_view form) {
  const auto parts = split(arguments.text(flag), separator);
  const auto first = to_number<std::int64_t>(parts.front());
  const auto second = to_number<std::int64_t>(parts.back());
  if (parts.size() != 2 || !first || !second) refuse(arguments, flag, form);
  return {*first, *second};
}

// `own` lists the operation's further statistics.
Statistic statistic(const Arguments& arguments, std::string_view own) {
  const auto flag = at_most_one(arguments, {"--median", "--quantile", "--trim", "--ranks", "--mad",
                                            "--quantiles", "--biweight", "--own-rank"});
  if (arguments.has("--method") && flag != "--median" && !flag.starts_with("--quantile"))
    wrong_call("--method goes with --median, --quantile or --quantiles");
  if (arguments.has("--steps") && flag != "--biweight") wrong_call("--steps goes with --biweight");
  if (arguments.has("--ties") && flag != "--own-rank") wrong_call("--ties goes with --own-rank");
  if (flag == "--biweight")
    return Biweight{real(arguments, flag),
                    arguments.has("--steps") ? integer(arguments, "--steps") : 1};
  if (flag == "--own-rank")
    return OwnRank{static_cast<Ties>(choice(arguments, "--ties", {"average", "min", "max"}))};
  if (flag == "--median" || flag == "--quantiles") return Median{};
  if (flag == "--quantile") return Quantile{real(arguments, flag)};
  if (flag == "--mad") return Mad{};
  if (flag == "--trim") return TrimmedMean{real(arguments, flag)};
  if (flag == "--ranks") {
    const auto [first, last] = pair(arguments, flag, '-', "A-B, such as 2-4");
    return RankMean{first, last};
  }
  wrong_call(
      fmt::format("a statistic is required: --median, --quantile, --trim, --biweight{}", own));
}

std::vector<double> quantiles(const Arguments& arguments) {
  std::vector<double> all;
  if (!arguments.has("--quantiles")) return all;
  for (const std::string& part : split(arguments.text("--quantiles"), ',')) {
    const std::optional<double> quantile = to_number<double>(part);
    if (!quantile) refuse(arguments, "--quantiles", "numbers joined by commas");
    all.push_back(*quantile);
  }
  return all;
}

QuantileMethod method(const Arguments& arguments) {
  return static_cast<QuantileMethod>(
      choice(arguments, "--method",
             {"linear", "lower", "higher", "nearest", "midpoint", "hazen", "weibull",
              "median_unbiased", "normal_unbiased", "interpolated_inverted_cdf"}));
}

// The samples of a window; 0 for a span of time.
std::int64_t window(const Arguments& arguments) {
  const std::string_view flag = at_most_one(arguments, {"--window", "--span"});
  if (flag.empty()) wrong_call("--window is required, or --span for a window in time");
  if (flag == "--window") {
    if (arguments.has("--closed")) wrong_call("--closed goes with --span");
    return integer(arguments, flag);
  }
  for (const std::string other : {"--before", "--ranks"}) {
    if (arguments.has(other))
      wrong_call(other + " counts samples, so it goes with --window, not --span");
  }
  if (arguments.text_or("--edge", "shrink") != "shrink")
    refuse(arguments, "--edge", "shrink with --span");
  return 0;
}

std::int64_t merge_gap(const Arguments& arguments, bool has_events) {
  if (!arguments.has("--merge-gap")) return 0;
  if (!has_events) wrong_call("--merge-gap goes with --output events");
  return integer(arguments, "--merge-gap", 0);
}

std::optional<double> sigma(const Arguments& arguments, std::string_view flag) {
  if (!arguments.has(flag)) return std::nullopt;
  const double value = real(arguments, flag);
  if (!std::isfinite(value) || value <= 0) refuse(arguments, flag, "finite and above 0");
  return value;
}

NanRule nan_rule(const Arguments& arguments) {
  return static_cast<NanRule>(choice(arguments, "--nan", {"propagate", "omit"}));
}

std::string variant(const Arguments& arguments) { return arguments.text_or("--variant", "auto"); }

// The flags that windows of any shape share.
template <class Options>
void read_window_rules(const Arguments& arguments, Options& options) {
  options.method = method(arguments);
  if (arguments.has("--edge")) {
    const Names modes = {"reflect",  "mirror", "nearest", "wrap",
                         "constant", "shrink", "valid",   "hold"};
    options.edge = static_cast<Edge>(CLSIFT_EDGE_REFLECT + choice(arguments, "--edge", modes));
  }
  if (arguments.has("--fill")) {
    if (options.edge != Edge::constant) wrong_call("--fill goes with --edge constant");
    options.fill = real(arguments, "--fill");
  }
  options.nan = nan_rule(arguments);
  if (arguments.has("--min-count")) options.min_count = integer(arguments, "--min-count");
  options.residual = arguments.has("--residual");
  options.keep_type = arguments.has("--keep-type");
  options.variant = variant(arguments);
}

// Whole numbers stay whole, so that they are rounded only once, to the input's type.
Threshold threshold(const Arguments& arguments, std::string_view flag) {
  if (!arguments.has(flag)) return {};
  if (const auto whole = to_number<std::int64_t>(arguments.text(flag))) return *whole;
  if (const auto whole = to_number<std::uint64_t>(arguments.text(flag))) return *whole;
  const double value = real(arguments, flag);
  if (std::isnan(value)) refuse(arguments, flag, "a number, not NaN");
  return value;
}

}  // namespace

bool takes_differences(const Statistic& statistic) {
  struct {
    bool operator()(const std::variant<Median, Quantile, TrimmedMean, RankMean, Biweight>&) {
      return false;
    }
    bool operator()(const std::variant<Mad, OwnRank>&) { return true; }
  } of_kind;
  return std::visit(of_kind, statistic);
}

FilterOptions filter_options(const Arguments& arguments) {
  FilterOptions options;
  options.window = window(arguments);
  options.statistic = statistic(arguments, arguments.command == "outliers"
                                               ? " or --ranks"
                                               : ", --ranks, --quantiles, --mad or --own-rank");
  options.quantiles = quantiles(arguments);
  // A span's ranges say where it lies.
  options.trailing =
      at_most_one(arguments, {"--before", "--trailing"}) == "--trailing" && options.window > 0;
  if (arguments.has("--before")) options.before = integer(arguments, "--before");
  read_window_rules(arguments, options);
  options.ratio = at_most_one(arguments, {"--residual", "--ratio"}) == "--ratio";
  FilterOptions counted = options;
  if (arguments.has("--span")) counted.window = CLSIFT_MAX_WINDOW;
  filter_output_layout(any_input(), counted);
  return options;
}

template <std::size_t Axes>
OwnFootprintOptions<Axes> footprint_options(const Arguments& arguments) {
  const char* const statistics = "--median, --quantile or one rank, as --ranks R-R";
  for (const char* flag : {"--trim", "--mad", "--biweight", "--own-rank"}) {
    if (arguments.has(flag))
      wrong_call(fmt::format("{} is for filter; {} takes {}", flag, arguments.command, statistics));
  }
  if (arguments.has("--axis")) {
    wrong_call(fmt::format("--axis names one axis; {} takes {}", arguments.command,
                           Axes == 2 ? "two, as --axes A,B" : "three, as --axes A,B,C"));
  }
  OwnFootprintOptions<Axes> options = read_window<Axes>(arguments);
  if (at_most_one(arguments, {"--median", "--quantile", "--ranks"}).empty())
    wrong_call(fmt::format("a statistic is required: {}", statistics));
  options.statistic = statistic(arguments, "");
  read_window_rules(arguments, options);
  // What depends on the input waits for it.
  FootprintOptions<Axes> alone = options;
  alone.axes = FootprintOptions<Axes>{}.axes;
  if (alone.edge == Edge::valid) alone.edge = Edge::nearest;
  detail::footprint_output_layout({DType::float32, std::vector<std::int64_t>(Axes, 1)}, alone);
  return options;
}

template OwnFootprintOptions<2> footprint_options(const Arguments&);
template OwnFootprintOptions<3> footprint_options(const Arguments&);

StatsOptions stats_options(const Arguments& arguments) {
  StatsOptions options{.statistic = statistic(arguments, ", --quantiles or --mad"),
                       .nan = nan_rule(arguments),
                       .variant = variant(arguments),
                       .quantiles = quantiles(arguments),
                       .method = method(arguments)};
  filter_output_layout(
      any_input(), {.window = 1, .statistic = options.statistic, .quantiles = options.quantiles});
  return options;
}

ClipOptions clip_options(const Arguments& arguments) {
  ClipOptions options{
      .sigma_low = sigma(arguments, "--sigma-low"),
      .sigma_high = sigma(arguments, "--sigma-high"),
      .center = static_cast<Center>(choice(arguments, "--center", {"median", "mean"})),
      .spread = static_cast<Spread>(choice(arguments, "--spread", {"std", "mad"})),
      .variant = variant(arguments)};
  options.sigma = sigma(arguments, "--sigma").value_or(options.sigma);
  if (arguments.has("--rounds")) options.rounds = integer(arguments, "--rounds", 0);
  return options;
}

ClipOutput clip_output(const Arguments& arguments) {
  return static_cast<ClipOutput>(
      choice(arguments, "--output", {"mean", "median", "std", "count", "low", "high", "mask"}));
}

Layout clip_layout(ClipOutput output, const Layout& input, const Extents& row_shape) {
  if (output == ClipOutput::mask) return {DType::uint8, input.shape()};
  return {output == ClipOutput::count ? DType::int64 : working_dtype(input.dtype()), row_shape};
}

OutliersOutput outliers_output(const Arguments& arguments) {
  return static_cast<OutliersOutput>(
      choice(arguments, "--output", {"hits", "events", "mask", "cleaned"}));
}

OutliersOptions outliers_options(const Arguments& arguments) {
  const FilterOptions baseline = filter_options(arguments);
  if (arguments.text_or("--nan", "omit") != "omit")
    refuse(arguments, "--nan", "omit, since a NaN in the baseline could only hide hits");
  const auto noise =
      static_cast<Noise>(choice(arguments, "--noise", {"residual", "difference", "window"}));
  if (noise == Noise::window &&
      (!arguments.has("--median") || baseline.method != QuantileMethod::linear))
    wrong_call("--noise window needs --median, by the linear method");
  const bool has_events = outliers_output(arguments) == OutliersOutput::events;
  return {.baseline = baseline,
          .sigma = real(arguments, "--sigma"),
          .side = static_cast<Side>(choice(arguments, "--side", {"above", "below", "both"})),
          .noise = noise,
          .events = has_events,
          .merge_gap = merge_gap(arguments, has_events)};
}

SortOptions sort_options(const Arguments& arguments) {
  return {.descending = arguments.has("--descending"), .variant = variant(arguments)};
}

DetectOptions detect_options(const Arguments& arguments) {
  const auto above = at_most_one(arguments, {"--above", "--above-file"});
  const auto below = at_most_one(arguments, {"--below", "--below-file"});
  if (above.empty() && below.empty()) {
    wrong_call("a threshold is required: --above, --above-file, --below or --below-file");
  }
  const auto output = static_cast<Output>(
      choice(arguments, "--output", {"any", "count", "first", "hits", "events"}));
  if (arguments.has("--skip") && output != Output::any) wrong_call("--skip goes with --output any");
  return {.above = threshold(arguments, "--above"),
          .below = threshold(arguments, "--below"),
          .output = output,
          .carry_flags = arguments.has("--skip"),
          .assume_finite = arguments.has("--assume-finite"),
          .variant = variant(arguments),
          .merge_gap = merge_gap(arguments, output == Output::events)};
}

MatchOptions match_options(const Arguments& arguments) {
  MatchOptions options;
  if (arguments.has("--at-least")) options.at_least = integer(arguments, "--at-least", 1);
  options.output = static_cast<Output>(choice(arguments, "--output", {"any", "count", "first"}));
  if (arguments.has("--range")) {
    const auto [begin, end] = pair(arguments, "--range", ':', "A:B, such as 0:100");
    options.range = RowRange{begin, end};
  }
  options.variant = variant(arguments);
  return options;
}

}  // namespace clsift::options
