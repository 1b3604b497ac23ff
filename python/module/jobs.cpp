// From each operation's task to its options, and to its three calls as a Job.
#include <nanobind/stl/variant.h>

#include "fields.hpp"
#include "job.hpp"
#include "module.hpp"

namespace clsift::python {
namespace {

using Views = Arrays<View>;
using Layouts = Arrays<Layout>;
using Buffers = Arrays<Mem>;

Statistic statistic_of(nb::handle given) {
  const auto fraction = [&] { return nb::cast<double>(given.attr("fraction")); };
  const auto rank = [&](const char* name) { return nb::cast<std::int64_t>(given.attr(name)); };
  const auto kind = nb::cast<std::string>(given.attr("kind"));
  if (kind == "median") return Median{};
  if (kind == "quantile") return Quantile{fraction()};
  if (kind == "trimmed_mean") return TrimmedMean{fraction()};
  if (kind == "rank_mean") return RankMean{rank("first"), rank("last")};
  if (kind == "mad") return Mad{};
  if (kind == "biweight")
    return Biweight{nb::cast<double>(given.attr("c")), nb::cast<std::int64_t>(given.attr("steps"))};
  if (kind == "own_rank") return OwnRank{named<Ties>(nb::cast<std::string>(given.attr("ties")))};
  throw nb::value_error("the statistic's kind is unknown");
}

template <class Options>
Options statistic_options(nb::handle task) {
  const nb::object statistic = task.attr("statistic");
  Options options{.statistic = statistic_of(statistic)};
  read(statistic, "method", options.method);
  if constexpr (requires { options.quantiles; }) read(statistic, "quantiles", options.quantiles);
  read(task, "nan", options.nan);
  read(task, "variant", options.variant);
  return options;
}

// Those that a window has in any number of axes.
template <class Options>
Options window_options(nb::handle task) {
  auto options = statistic_options<Options>(task);
  read(task, "edge", options.edge);
  read(task, "fill", options.fill);
  read(task, "min_count", options.min_count);
  read(task, "residual", options.residual);
  read(task, "keep_type", options.keep_type);
  return options;
}

// For the fields that have an entry for each axis.
template <class Field>
void read_first(nb::handle task, const char* name, Field& field) {
  const nb::object by_axis = task.attr(name);
  if (!by_axis.is_none()) assign(field, by_axis[0]);
}

// They borrow the task's ranges.
FilterOptions filter_options(nb::handle task) {
  auto options = window_options<FilterOptions>(task);
  read_first(task, "window", options.window);
  read_first(task, "axes", options.axis);
  read_first(task, "before", options.before);
  read(task, "trailing", options.trailing);
  read(task, "ratio", options.ratio);
  if (const nb::object ranges = task.attr("ranges"); !ranges.is_none()) {
    const auto bounds = nb::cast<RangeArray<const std::int64_t>>(ranges.attr("bounds"), false);
    options.ranges = view(bounds.data(), {bounds.shape(0), 2});
  }
  return options;
}

// Fills a field's last entries from as many as the task has.
template <class Entry, std::size_t Axes>
void assign_last(std::array<Entry, Axes>& field, nb::handle given) {
  const nb::tuple entries(given);
  for (std::size_t i = 0; i < entries.size(); ++i)
    field.at(Axes - entries.size() + i) = nb::cast<Entry>(entries[i]);
}

// They borrow the task's footprint.
template <std::size_t Axes>
FootprintOptions<Axes> footprint_options(nb::handle task) {
  auto options = window_options<FootprintOptions<Axes>>(task);
  assign_last(options.axes, task.attr("axes"));
  if (const nb::object before = task.attr("before"); !before.is_none())
    assign_last(options.before.emplace(), before);
  if (const nb::object flags = task.attr("footprint"); flags.is_none()) {
    read(task, "window", options.window);
  } else {
    options.footprint = view(static_cast<const std::uint8_t*>(nb::bytes(flags).data()),
                             nb::cast<std::vector<std::int64_t>>(task.attr("window")));
  }
  return options;
}

// Gives `use` the options of the task's operation, with its layout, its call and its plan's type.
template <class Use>
auto with_filter(nb::handle task, const Use& use) {
  const std::size_t axes = nb::tuple(task.attr("axes")).size();
  if (axes == 1 && task.attr("footprint").is_none())
    return use(filter_options(task), filter_output_layout, filter,
               std::type_identity<FilterPlan>{});
  if (axes <= 2) {
    return use(footprint_options<2>(task), filter2d_output_layout, filter2d,
               std::type_identity<Filter2dPlan>{});
  }
  return use(footprint_options<3>(task), filter3d_output_layout, filter3d,
             std::type_identity<Filter3dPlan>{});
}

std::vector<std::int64_t> filtered_shape(nb::handle task, const std::vector<std::int64_t>& shape,
                                         char kind, std::size_t bytes) {
  return with_filter(task, [&](const auto& options, auto output_layout, auto, auto) {
    return output_layout(Layout(dtype_for(kind, bytes), shape), options).shape();
  });
}

// For the operations that have one input and one output.
template <class ItsPlan, class Options>
Job one_to_one(Report (*call)(const Context&, const ConstView&, const View&, const Options&),
               const Options& options) {
  return {[call, options](const Context& context, const Views& views) {
            return call(context, views.at("input"), views.at("output"), options);
          },
          [options](const Context& context, const Layouts& layouts, const Buffers&) {
            const ItsPlan plan(context, layouts.at("input"), layouts.at("output"), options);
            return Planned{plan, [plan](const Launch& at) {
                             return plan.enqueue(at.queue, at["input"], at["output"],
                                                 at["workspace"], at.wait_list);
                           }};
          }};
}

// For the plans that take their buffers as one struct.
template <class ItsPlan, class ItsBuffers>
Planned planned(const ItsPlan& plan, ItsBuffers (*buffers_of)(const Launch&)) {
  return {plan, [plan, buffers_of](const Launch& at) {
            return plan.enqueue(at.queue, buffers_of(at), at["workspace"], at.wait_list);
          }};
}

Job filter_job(nb::handle task) {
  return with_filter(
      task, []<class ItsPlan>(const auto& options, auto, auto call, std::type_identity<ItsPlan>) {
        return one_to_one<ItsPlan>(call, options);
      });
}

Layout with_last_axis(const Layout& given) {
  clsift_layout layout = *given.get();
  if (layout.ndim < CLSIFT_MAX_DIMENSIONS)  // The library refuses more.
    layout.shape[layout.ndim] = layout.strides[layout.ndim] = 1;
  ++layout.ndim;
  return Layout(layout);
}

View with_last_axis(const View& given) { return {given.data(), with_last_axis(given.layout())}; }

template <class Array>
Arrays<Array> with_last_axis(Arrays<Array> arrays) {
  for (auto& [role, array] : arrays.by_role) {
    if (role == "input" || role == "mask") array = with_last_axis(array);
  }
  return arrays;
}

// With no axes, each value is a row. The library then takes the last axis, so one is added.
Job along(const std::vector<int>& axes, const Job& job) {
  if (!axes.empty()) return job;
  return {[job](const Context& context, const Views& views) {
            return job.run(context, with_last_axis(views));
          },
          [job](const Context& context, const Layouts& layouts, const Buffers& ready) {
            return job.plan(context, with_last_axis(layouts), ready);
          }};
}

Job stats_job(nb::handle task) {
  auto options = statistic_options<StatsOptions>(task);
  read(task, "axes", options.axes);
  return along(options.axes, one_to_one<StatsPlan>(stats, options));
}

template <class Array>
ClipResults<Array> clip_results(const Arrays<Array>& arrays) {
  return {.mean = arrays.find("mean"),
          .median = arrays.find("median"),
          .std = arrays.find("std"),
          .count = arrays.find("count"),
          .low = arrays.find("low"),
          .high = arrays.find("high"),
          .mask = arrays.find("mask")};
}

ClipBuffers clip_buffers(const Launch& at) {
  return {.input = at["input"],
          .mean = at["mean"],
          .median = at["median"],
          .std = at["std"],
          .count = at["count"],
          .low = at["low"],
          .high = at["high"],
          .mask = at["mask"]};
}

Job clip_job(nb::handle task) {
  ClipOptions options;
  read(task, "sigma_low", options.sigma_low);
  read(task, "sigma_high", options.sigma_high);
  read(task, "rounds", options.rounds);
  read(task, "center", options.center);
  read(task, "spread", options.spread);
  read(task, "axes", options.axes);
  read(task, "variant", options.variant);
  const Job job{[options](const Context& context, const Views& views) {
                  return clip(context, views.at("input"), clip_results(views), options);
                },
                [options](const Context& context, const Layouts& layouts, const Buffers&) {
                  const ClipPlan plan(context, layouts.at("input"), clip_results(layouts), options);
                  return planned(plan, clip_buffers);
                }};
  return along(options.axes, job);
}

Threshold threshold_of(nb::handle number) {
  if (number.is_none()) return {};
  return std::visit([](auto value) { return Threshold(value); },
                    nb::cast<std::variant<std::int64_t, std::uint64_t, double>>(number));
}

DetectBuffers detect_buffers(const Launch& at) {
  return {.input = at["input"],
          .above = at["above"],
          .below = at["below"],
          .output = at["output"],
          .total = at["total"]};
}

Job detect_job(nb::handle task) {
  DetectOptions options{.above = threshold_of(task.attr("above")),
                        .below = threshold_of(task.attr("below"))};
  read(task, "output", options.output);
  read(task, "axis", options.axis);
  read(task, "carries_flags", options.carry_flags);
  read(task, "assume_finite", options.assume_finite);
  read(task, "variant", options.variant);
  read(task, "merge_gap", options.merge_gap);
  return {[options](const Context& context, const Views& views) {
            return detect(context, views.at("input"), views.at("output"), options,
                          {.above = views.find("above"), .below = views.find("below")});
          },
          [options](const Context& context, const Layouts& layouts, const Buffers&) {
            const DetectPlan plan(context, layouts.at("input"), layouts.at("output"), options,
                                  {.above = layouts.find("above"), .below = layouts.find("below")});
            return planned(plan, detect_buffers);
          }};
}

template <class Array>
OutliersResults<Array> listed(const Arrays<Array>& arrays) {
  return {.hits = arrays.at("hits"),
          .scores = arrays.find("scores"),
          .centers = arrays.find("centers"),
          .scales = arrays.find("scales"),
          .deviations = arrays.find("deviations")};
}

template <class Array>
UnlistedOutliers<Array> unlisted(const Arrays<Array>& arrays) {
  return {.mask = arrays.find("mask"),
          .cleaned = arrays.find("cleaned"),
          .scales = arrays.find("scales")};
}

OutliersBuffers outliers_buffers(const Launch& at) {
  return {.input = at["input"],
          .hits = at["hits"],
          .total = at["total"],
          .scores = at["scores"],
          .centers = at["centers"],
          .scales = at["scales"],
          .deviations = at["deviations"],
          .mask = at["mask"],
          .cleaned = at["cleaned"]};
}

Job outliers_job(nb::handle task) {
  OutliersOptions options{.baseline = filter_options(task.attr("baseline"))};
  read(task, "sigma", options.sigma);
  read(task, "side", options.side);
  read(task, "noise", options.noise);
  return {[options](const Context& context, const Views& views) {
            const View input = views.at("input");
            return views.find("hits") ? outliers(context, input, listed(views), options)
                                      : mark_outliers(context, input, unlisted(views), options);
          },
          [options](const Context& context, const Layouts& layouts, const Buffers&) {
            const Layout input = layouts.at("input");
            return planned(layouts.find("hits")
                               ? OutliersPlan(context, input, listed(layouts), options)
                               : OutliersPlan::marking(context, input, unlisted(layouts), options),
                           outliers_buffers);
          }};
}

template <class Input, class Result>
SortArrays<Input, Result> sort_arrays(const Arrays<Result>& arrays) {
  return {.keys = arrays.at("input"),
          .values = arrays.find("values"),
          .sorted_keys = arrays.find("output"),
          .sorted_values = arrays.find("sorted_values"),
          .indices = arrays.find("indices")};
}

SortBuffers sort_buffers(const Launch& at) {
  return {.keys = at["input"],
          .values = at["values"],
          .sorted_keys = at["output"],
          .sorted_values = at["sorted_values"],
          .indices = at["indices"]};
}

Job sort_job(nb::handle task) {
  SortOptions options;
  read(task, "axis", options.axis);
  read(task, "descending", options.descending);
  read(task, "variant", options.variant);
  return {[options](const Context& context, const Views& views) {
            return sort(context, sort_arrays<ConstView>(views), options);
          },
          [options](const Context& context, const Layouts& layouts, const Buffers&) {
            return planned(SortPlan(context, sort_arrays<Layout>(layouts), options), sort_buffers);
          }};
}

Job match_job(nb::handle task) {
  MatchOptions options;
  read(task, "at_least", options.at_least);
  read(task, "output", options.output);
  read(task, "variant", options.variant);
  if (const nb::object range = task.attr("range"); !range.is_none()) {
    options.range = {nb::cast<std::int64_t>(range[0]), nb::cast<std::int64_t>(range[1])};
  }
  return {[options](const Context& context, const Views& views) {
            return match(context, views.at("rows"), views.at("queries"), views.at("output"),
                         options, views.find("ranges"));
          },
          [options](const Context& context, const Layouts& layouts, const Buffers& ready) {
            const MatchPlan plan(context, layouts.at("rows"), ready.at("rows"),
                                 layouts.at("queries"), layouts.at("output"), options,
                                 layouts.find("ranges"));
            const std::int64_t queries = layouts.at("output").size();
            return Planned{
                plan, [plan, queries](const Launch& at) {
                  const MatchBuffers buffers{
                      .queries = at["queries"], .ranges = at["ranges"], .output = at["output"]};
                  return plan.enqueue(at.queue, queries, buffers, at["workspace"], at.wait_list);
                }};
          }};
}

}  // namespace

void bind_jobs(nb::module_& module) {
  module.def("filtered_shape", filtered_shape);
  module.def("filter_job", filter_job);
  module.def("stats_job", stats_job);
  module.def("clip_job", clip_job);
  module.def("detect_job", detect_job);
  module.def("outliers_job", outliers_job);
  module.def("sort_job", sort_job);
  module.def("match_job", match_job);
}

}  // namespace clsift::python
