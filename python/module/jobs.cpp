// Each operation's options, and its three calls, as a Job.
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <clsift/clsift.hpp>

#include "job.hpp"
#include "module.hpp"

namespace clsift::python {
namespace {

using Views = Arrays<View>;
using Layouts = Arrays<Layout>;

enum class StatisticKind { median, quantile, trimmed_mean, rank_mean, mad };
// The kind, the fraction, the first and the last rank, the method, and several quantiles.
using StatisticFields = std::tuple<StatisticKind, double, std::int64_t, std::int64_t,
                                   QuantileMethod, std::vector<double>>;
template <class Element>
using RangeArray = nb::ndarray<Element, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
template <class Element>
using Column = nb::ndarray<const Element, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Pair = std::array<std::int64_t, 2>;
using Number = std::variant<std::int64_t, std::uint64_t, double>;

Statistic statistic_of(const StatisticFields& fields) {
  const auto& [kind, fraction, first, last, method, quantiles] = fields;
  switch (kind) {
    case StatisticKind::quantile: return Quantile{fraction};
    case StatisticKind::trimmed_mean: return TrimmedMean{fraction};
    case StatisticKind::rank_mean: return RankMean{first, last};
    case StatisticKind::mad: return Mad{};
    default: return Median{};
  }
}

Threshold threshold_of(const std::optional<Number>& number) {
  return number ? std::visit([](auto value) { return Threshold(value); }, *number) : Threshold();
}

// For the plans that have one input and one output.
template <class OneToOnePlan>
Planned one_to_one(const OneToOnePlan& plan) {
  return {plan, [plan](const Launch& at) {
            return plan.enqueue(at.queue, at.inputs.at(0), at.outputs.at(0), at.workspace,
                                at.wait_list);
          }};
}

// The ranges must outlive the options, and every job that is made of them.
FilterOptions filter_options(std::int64_t window, const StatisticFields& statistic, int axis,
                             std::optional<std::int64_t> before, bool trailing,
                             std::optional<Edge> edge, double fill, NanRule nan,
                             std::int64_t min_count, bool residual, const std::string& variant,
                             bool ratio,
                             const std::optional<RangeArray<const std::int64_t>>& ranges) {
  return {window,
          statistic_of(statistic),
          axis,
          before,
          trailing,
          edge,
          fill,
          nan,
          min_count,
          residual,
          variant,
          ranges ? std::optional(view(ranges->data(), {ranges->shape(0), 2})) : std::nullopt,
          std::get<std::vector<double>>(statistic),
          std::get<QuantileMethod>(statistic),
          ratio};
}

template <class Time>
std::int64_t write_time_ranges(const Column<Time>& times,
                               const std::optional<Column<bool>>& missing,
                               const RangeArray<std::int64_t>& ranges,
                               decltype(TimeWindow::span) span, Closed closed, bool trailing) {
  TimeWindow window{span, closed, trailing};
  if (missing) window.missing = ConstView(missing->data(), Layout(DType::uint8, {missing->size()}));
  return time_ranges(view(times.data(), {times.size()}), view(ranges.data(), {ranges.shape(0), 2}),
                     window);
}

std::pair<std::int64_t, std::int64_t> seconds_and_attoseconds(const std::string& text) {
  const TimeSpan span = parse_span(text);
  return {span.seconds, span.attoseconds};
}

std::int64_t filtered_length(const FilterOptions& options, std::int64_t length) {
  FilterOptions of_one_row = options;
  of_one_row.axis = 0;
  return filter_output_layout({DType::float32, {length}}, of_one_row).shape().back();
}

Job filter_job(const FilterOptions& options) {
  return {[options](const Context& context, const Views& views) {
            return filter(context, views.input(0), views.output(0), options);
          },
          [options](const Context& context, const Layouts& layouts, Mem) {
            return one_to_one(FilterPlan(context, layouts.input(0), layouts.output(0), options));
          }};
}

Filter2dOptions filter2d_options(const Pair& window, const StatisticFields& statistic,
                                 const std::array<std::int32_t, 2>& axes, const Pair& before,
                                 Edge edge, double fill, NanRule nan, std::int64_t min_count,
                                 bool residual, const std::string& variant) {
  return {window,
          statistic_of(statistic),
          axes,
          before,
          edge,
          fill,
          nan,
          min_count,
          std::get<QuantileMethod>(statistic),
          residual,
          variant};
}

Pair filtered_size(const Filter2dOptions& options, std::int64_t height, std::int64_t width) {
  Filter2dOptions of_one_image = options;
  of_one_image.axes = {0, 1};
  const Extents size =
      filter2d_output_layout({DType::float32, {height, width}}, of_one_image).shape();
  return {size[0], size[1]};
}

Job filter2d_job(const Filter2dOptions& options) {
  return {[options](const Context& context, const Views& views) {
            return filter2d(context, views.input(0), views.output(0), options);
          },
          [options](const Context& context, const Layouts& layouts, Mem) {
            return one_to_one(Filter2dPlan(context, layouts.input(0), layouts.output(0), options));
          }};
}

Job stats_job(const StatisticFields& statistic, int axis, NanRule nan, const std::string& variant) {
  const StatsOptions options{statistic_of(statistic),
                             axis,
                             nan,
                             variant,
                             std::get<std::vector<double>>(statistic),
                             std::get<QuantileMethod>(statistic)};
  return {[options](const Context& context, const Views& views) {
            return stats(context, views.input(0), views.output(0), options);
          },
          [options](const Context& context, const Layouts& layouts, Mem) {
            return one_to_one(StatsPlan(context, layouts.input(0), layouts.output(0), options));
          }};
}

Job detect_job(const std::optional<Number>& above, const std::optional<Number>& below,
               Output output, int axis, bool carry_flags, bool assume_finite,
               const std::string& variant, std::int64_t merge_gap) {
  const DetectOptions options{threshold_of(above), threshold_of(below), output,  axis,
                              carry_flags,         assume_finite,       variant, merge_gap};
  return {[options](const Context& context, const Views& views) {
            return detect(context, views.input(0), views.output(0), options,
                          {views.inputs.at(1), views.inputs.at(2)});
          },
          [options](const Context& context, const Layouts& layouts, Mem) {
            const DetectPlan plan(context, layouts.input(0), layouts.output(0), options,
                                  {layouts.inputs.at(1), layouts.inputs.at(2)});
            return Planned{plan, [plan](const Launch& at) {
                             const DetectBuffers buffers{at.inputs.at(0), at.inputs.at(1),
                                                         at.inputs.at(2), at.outputs.at(0),
                                                         at.total};
                             return plan.enqueue(at.queue, buffers, at.workspace, at.wait_list);
                           }};
          }};
}

enum { kHits, kScores, kDeviations, kMask, kCleaned, kCenters, kScales };

template <class Array>
OutliersResults<Array> listed(const std::vector<std::optional<Array>>& all) {
  return {all.at(kHits).value(), all.at(kScores), all.at(kCenters), all.at(kScales),
          all.at(kDeviations),   all.at(kMask),   all.at(kCleaned)};
}

template <class Array>
UnlistedOutliers<Array> unlisted(const std::vector<std::optional<Array>>& all) {
  return {all.at(kMask), all.at(kCleaned), all.at(kCenters), all.at(kScales)};
}

Job outliers_job(const FilterOptions& baseline, double sigma, Side side, Noise noise) {
  const OutliersOptions options{baseline, sigma, side, noise};
  return {[options](const Context& context, const Views& views) {
            return views.outputs.at(kHits)
                       ? outliers(context, views.input(0), listed(views.outputs), options)
                       : mark_outliers(context, views.input(0), unlisted(views.outputs), options);
          },
          [options](const Context& context, const Layouts& layouts, Mem) {
            const Layout& input = layouts.input(0);
            const OutliersPlan plan =
                layouts.outputs.at(kHits)
                    ? OutliersPlan(context, input, listed(layouts.outputs), options)
                    : OutliersPlan::marking(context, input, unlisted(layouts.outputs), options);
            return Planned{plan, [plan](const Launch& at) {
                             const std::vector<Mem>& to = at.outputs;
                             const OutliersBuffers buffers{
                                 at.inputs.at(0),    to.at(kHits),    at.total,
                                 to.at(kScores),     to.at(kCenters), to.at(kScales),
                                 to.at(kDeviations), to.at(kMask),    to.at(kCleaned)};
                             return plan.enqueue(at.queue, buffers, at.workspace, at.wait_list);
                           }};
          }};
}

template <class Input, class Result>
SortArrays<Input, Result> sort_arrays(const Arrays<Result>& arrays) {
  return {arrays.input(0), arrays.inputs.at(1), arrays.outputs.at(0), arrays.outputs.at(1),
          arrays.outputs.at(2)};
}

Job sort_job(int axis, bool descending, const std::string& variant) {
  const SortOptions options{axis, descending, variant};
  return {[options](const Context& context, const Views& views) {
            return sort(context, sort_arrays<ConstView>(views), options);
          },
          [options](const Context& context, const Layouts& layouts, Mem) {
            const SortPlan plan(context, sort_arrays<Layout>(layouts), options);
            return Planned{plan, [plan](const Launch& at) {
                             const SortBuffers buffers{at.inputs.at(0), at.inputs.at(1),
                                                       at.outputs.at(0), at.outputs.at(1),
                                                       at.outputs.at(2)};
                             return plan.enqueue(at.queue, buffers, at.workspace, at.wait_list);
                           }};
          }};
}

Job match_job(std::int64_t at_least, Output output,
              const std::optional<std::pair<std::int64_t, std::int64_t>>& range,
              const std::string& variant) {
  MatchOptions options{at_least, output, std::nullopt, variant};
  if (range) options.range = {range->first, range->second};
  return {[options](const Context& context, const Views& views) {
            return match(context, views.input(0), views.input(1), views.output(0), options,
                         views.inputs.at(2));
          },
          [options](const Context& context, const Layouts& layouts, Mem rows) {
            const MatchPlan plan(context, layouts.input(0), rows, layouts.input(1),
                                 layouts.output(0), options, layouts.inputs.at(2));
            const std::int64_t queries = layouts.output(0).size();
            return Planned{
                plan, [plan, queries](const Launch& at) {
                  const MatchBuffers buffers{at.inputs.at(1), at.inputs.at(2), at.outputs.at(0)};
                  return plan.enqueue(at.queue, queries, buffers, at.workspace, at.wait_list);
                }};
          }};
}

void bind_choices(nb::module_& module) {
  nb::enum_<StatisticKind>(module, "StatisticKind")
      .value("median", StatisticKind::median)
      .value("quantile", StatisticKind::quantile)
      .value("trimmed_mean", StatisticKind::trimmed_mean)
      .value("rank_mean", StatisticKind::rank_mean)
      .value("mad", StatisticKind::mad);
  nb::enum_<Edge>(module, "Edge")
      .value("reflect", Edge::reflect)
      .value("mirror", Edge::mirror)
      .value("nearest", Edge::nearest)
      .value("wrap", Edge::wrap)
      .value("constant", Edge::constant)
      .value("shrink", Edge::shrink)
      .value("valid", Edge::valid)
      .value("hold", Edge::hold);
  nb::enum_<NanRule>(module, "NanRule")
      .value("propagate", NanRule::propagate)
      .value("omit", NanRule::omit);
  nb::enum_<Output>(module, "Output")
      .value("any", Output::any)
      .value("count", Output::count)
      .value("first", Output::first)
      .value("hits", Output::hits)
      .value("events", Output::events);
  nb::enum_<QuantileMethod>(module, "QuantileMethod")
      .value("linear", QuantileMethod::linear)
      .value("lower", QuantileMethod::lower)
      .value("higher", QuantileMethod::higher)
      .value("nearest", QuantileMethod::nearest)
      .value("midpoint", QuantileMethod::midpoint);
  nb::enum_<Closed>(module, "Closed")
      .value("right", Closed::right)
      .value("left", Closed::left)
      .value("both", Closed::both)
      .value("neither", Closed::neither);
  nb::enum_<Noise>(module, "Noise")
      .value("residual", Noise::residual)
      .value("difference", Noise::difference)
      .value("window", Noise::window);
  nb::enum_<Side>(module, "Side")
      .value("above", Side::above)
      .value("below", Side::below)
      .value("both", Side::both);
}

}  // namespace

void bind_jobs(nb::module_& module) {
  bind_choices(module);
  nb::class_<FilterOptions>(module, "FilterOptions").def("filtered_length", filtered_length);
  module.def("filter_options", filter_options);
  module.def("time_ranges", write_time_ranges<std::int64_t>, WithoutGil());
  module.def("time_ranges", write_time_ranges<float>, WithoutGil());
  module.def("time_ranges", write_time_ranges<double>, WithoutGil());
  module.def("parse_span", seconds_and_attoseconds);
  module.def("filter_job", filter_job);
  nb::class_<Filter2dOptions>(module, "Filter2dOptions").def("filtered_size", filtered_size);
  module.def("filter2d_options", filter2d_options);
  module.def("filter2d_job", filter2d_job);
  module.def("stats_job", stats_job);
  module.def("detect_job", detect_job);
  module.def("outliers_job", outliers_job);
  module.def("sort_job", sort_job);
  module.def("match_job", match_job);
}

}  // namespace clsift::python
