#include "check.hpp"

#include <doctest/doctest.h>

#include "reference/planes.hpp"
#include "reference/row.hpp"
#include "reference/stats.hpp"
#include "reference/whole_rows.hpp"
#include "stats/table.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

Layout layout_of_results(const Array& input, const StatsOptions& options) {
  Extents shape = reference::WholeRows(input.layout(), options).shape();
  if (!options.quantiles.empty()) shape.insert(shape.begin(), std::ssize(options.quantiles));
  return {working_dtype(input.layout().dtype()), shape};
}

}  // namespace

std::vector<std::string> able_variants(const Context& context, const Array& input,
                                       const StatsOptions& options) {
  const Layout results = layout_of_results(input, options);
  const auto job =
      core::stats::make_job({input.layout().get(), results.get()}, detail::to_c(options));
  std::vector<std::string> names;
  if (skips_type(context, results.dtype())) return names;
  for (const core::Variant& variant : core::stats::table().variants) {
    try {
      choose(runtime_of(context), core::stats::table(), job, variant.name, core::Use::plan);
      names.emplace_back(variant.name);
    } catch (const Error& error) {
      CHECK(error.status() == Status::unsupported);
    }
  }
  REQUIRE(!names.empty());
  return names;
}

Array results_for(const Array& input, int axis, Random& random) {
  return Array::with_random_strides(working_dtype(input.layout().dtype()),
                                    reference::row_shape(input.layout(), axis), random);
}

void check_results(const Array& input, const Array& results, const StatsOptions& options) {
  const std::int64_t rows = reference::WholeRows(input.layout(), options).count();
  for (std::int64_t i = 0; i < results.size(); ++i) {
    const reference::Expected expected =
        reference::stats(input.view(), i % rows, reference::options_of_plane(options, i / rows),
                         results.layout().dtype());
    if (expected.accepts(results.get(i))) continue;
    FAIL_CHECK("result ", i, " is ", results.get(i), ", not within ", expected.tolerance, " of ",
               expected.value);
    break;
  }
  CHECK(results.gaps_untouched());
}

Report check_stats(const Caller& caller, const Array& input, Array& results,
                   const StatsOptions& options, std::optional<std::int64_t> distance) {
  Call call(
      caller, options.variant,
      text_of(describe(options.statistic), ", method ", static_cast<int>(options.method), ", ",
              options.quantiles.size(), " quantiles, ", describe_axes(options.axis, options.axes),
              options.nan == NanRule::omit ? ", omit NaN" : ""));
  const Report report = call.run_one_to_one<StatsPlan, stats>(input, results, options, distance);
  INFO(call.text());
  check_results(input, results, options);
  return report;
}

Report check_stats(const Caller& caller, const Array& input, const StatsOptions& options) {
  Random random(input.size());
  const Layout dense = layout_of_results(input, options);
  Array results = Array::with_random_strides(dense.dtype(), dense.shape(), random);
  return check_stats(caller, input, results, options);
}

StatsOptions draw_options(Random& random, int axis, const std::string& variant) {
  const auto statistic = random.one_of<Statistic>({
      Median{},
      Mad{},
      Quantile{random.unit()},
      Quantile{random.one_of({0.0, 1.0, 0.1, 0.7, 1e-300})},
      TrimmedMean{random.unit() / 2},
      TrimmedMean{random.one_of({0.0, 0.25, 0.29, 0.499})},
  });
  return {statistic, axis, random.chance(0.7) ? NanRule::omit : NanRule::propagate, variant};
}

}  // namespace clsift::test
