#include "outcome.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "reference/events.hpp"
#include "reference/filter.hpp"
#include "reference/outliers.hpp"
#include "reference/row.hpp"
#include "support/filter.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

Array strided(DType dtype, const Extents& shape, std::uint64_t seed) {
  Random random(seed);
  return Array::with_random_strides(dtype, shape, random);
}

Array one_a_row(const Array& input, int axis, std::uint64_t seed) {
  return strided(working_dtype(input.layout().dtype()), reference::row_shape(input.layout(), axis),
                 seed);
}

}  // namespace

Outcome::Outcome(const Array& input, const OutliersOptions& options, std::int64_t capacity)
    : hits(strided(DType::int64, {capacity, 2}, capacity)),
      scores(strided(working_dtype(input.layout().dtype()), {capacity}, capacity + 1)),
      centers(one_a_row(input, options.baseline.axis, capacity + 2)),
      scales(one_a_row(input, options.baseline.axis, capacity + 3)) {}

OutliersResults<View> Outcome::views() {
  return {hits.view(), scores.view(), centers.view(), scales.view()};
}

void Outcome::check(const Array& input, const OutliersOptions& options, std::int64_t total) const {
  REQUIRE(total <= scores.size());
  std::int64_t hit = 0;
  for (std::int64_t row = 0; row < centers.size(); ++row) {
    reference::RowOutliers computed{{}, centers.get(row), scales.get(row), std::vector<Number>{}};
    for (; hit < total && hits.get(2 * hit) == row; ++hit) {
      computed.positions.push_back(static_cast<std::int64_t>(hits.get(2 * hit + 1)));
      computed.scores->push_back(scores.get(hit));
    }
    INFO("row ", row, ", m ", computed.center, ", s ", computed.scale);
    REQUIRE(reference::outliers_fault(input.view(), row, options, computed) == "");
  }
  CHECK(hit == total);
  for (const Array* array : {&hits, &scores, &centers, &scales}) CHECK(array->gaps_untouched());
}

Extras::Extras(const Array& input, const OutliersOptions& options, std::int64_t capacity)
    : deviations(strided(working_dtype(input.layout().dtype()), {capacity}, capacity + 4)),
      mask(strided(DType::uint8, input.layout().shape(), capacity + 5)),
      cleaned(strided(deviations.layout().dtype(), input.layout().shape(), capacity + 6)),
      difference_scales(one_a_row(input, options.baseline.axis, capacity + 7)),
      counts(strided(DType::int64, difference_scales.layout().shape(), capacity + 8)) {}

void Extras::check(const Array& input, const OutliersOptions& options, const Outcome& outcome,
                   std::int64_t total) const {
  using reference::Expected, reference::Row;
  FilterOptions baseline = reference::baseline_of(options);
  const DType working = cleaned.layout().dtype();
  const std::int64_t first = reference::sample_of_output(0, baseline);
  std::int64_t hit = 0;
  for (std::int64_t row = 0; row < counts.size(); ++row) {
    INFO("row ", row);
    const Row signal(input.view(), baseline.axis, row);
    const Row marks(mask.view(), baseline.axis, row), clean(cleaned.view(), baseline.axis, row);
    baseline.residual = true;
    const std::vector<Expected> residuals = reference::filter_outputs(signal, baseline);
    baseline.residual = false;
    REQUIRE(counts.get(row) ==
            std::ranges::count_if(residuals, [](Expected r) { return !std::isnan(r.value); }));
    REQUIRE(reference::difference_scale(signal, baseline).accepts(difference_scales.get(row)));
    for (std::int64_t i = 0; i < signal.size(); ++i) {
      const bool is_hit =
          hit < total && outcome.hits.get(2 * hit) == row && outcome.hits.get(2 * hit + 1) == i;
      const bool is_replaced = is_hit || reference::is_left_out(i, baseline);
      const Expected expected = is_replaced ? reference::filter_output(signal, i - first, baseline)
                                            : Expected{reference::rounded(signal[i], working)};
      if (marks[i] != (is_hit ? 1 : 0) || !expected.accepts(clean[i]))
        FAIL("sample ", i, " is wrong");
      if (!is_hit) continue;
      const auto center = static_cast<double>(outcome.centers.get(row));
      const auto deviation = static_cast<double>(deviations.get(hit++));
      const auto from = [&](double r) {
        return reference::rounded(reference::rounded(r, working) - center, working);
      };
      if (deviation < from(residuals[i - first].least()) ||
          deviation > from(residuals[i - first].most()))
        FAIL("sample ", i, " has a wrong deviation");
    }
  }
}

std::vector<Number> events_among(const Array& hits, const Array& deviations, std::int64_t total,
                                 std::int64_t merge_gap) {
  std::vector<Number> entries;
  for (std::int64_t hit = 0; hit < total;) {
    const auto row = static_cast<std::int64_t>(hits.get(2 * hit));
    std::vector<std::int64_t> positions;
    std::vector<double> strengths;
    for (; hit < total && hits.get(2 * hit) == row; ++hit) {
      positions.push_back(static_cast<std::int64_t>(hits.get(2 * hit + 1)));
      strengths.push_back(std::abs(static_cast<double>(deviations.get(hit))));
    }
    reference::append_events(entries, row, positions, strengths, merge_gap);
  }
  return entries;
}

Call outliers_call(const Caller& caller, const OutliersOptions& options) {
  return {caller, options.baseline.variant,
          text_of(describe(options.baseline), ", sigma ", options.sigma, ", side ",
                  static_cast<int>(options.side), ", noise ", static_cast<int>(options.noise))};
}

Report run_outliers(const Caller& caller, const Array& input, const OutliersOptions& options,
                    Outcome& outcome, Wanted wanted, Extras* extras) {
  Call call = outliers_call(caller, options);
  const Operand& in = call.reads("input", &input);
  const Operand& hits = call.writes("hits", &outcome.hits);
  const Operand& scores = call.writes("scores", wanted.scores ? &outcome.scores : nullptr);
  const Operand& centers = call.writes("centers", wanted.centers ? &outcome.centers : nullptr);
  const Operand& scales = call.writes("scales", wanted.scales ? &outcome.scales : nullptr);
  const auto extra = [&](const char* name, Array Extras::*array) -> const Operand& {
    return call.writes(name, extras != nullptr ? &(extras->*array) : nullptr);
  };
  const Operand& deviations = extra("deviations", &Extras::deviations);
  const Operand& mask = extra("mask", &Extras::mask);
  const Operand& cleaned = extra("cleaned", &Extras::cleaned);
  const Operand& differences = extra("difference_scales", &Extras::difference_scales);
  const Operand& counts = extra("counts", &Extras::counts);
  return call.run_listing(
      [&] {
        return outliers(caller.context, *in.view,
                        {*hits.view, scores.view, centers.view, scales.view, deviations.view,
                         mask.view, cleaned.view, differences.view, counts.view},
                        options);
      },
      [&](Mem total) {
        const OutliersPlan plan(
            caller.context, *in.layout,
            {*hits.layout, scores.layout, centers.layout, scales.layout, deviations.layout,
             mask.layout, cleaned.layout, differences.layout, counts.layout},
            options);
        plan.enqueue(caller.context.queue(),
                     {in.mem, hits.mem, total, scores.mem, centers.mem, scales.mem, deviations.mem,
                      mask.mem, cleaned.mem, differences.mem, counts.mem},
                     call.workspace_for(plan))
            .wait();
      });
}

Report check_outliers(const Caller& caller, const Array& input, const OutliersOptions& options) {
  Outcome outcome(input, options, input.size());
  const Report report = run_outliers(caller, input, options, outcome);
  outcome.check(input, options, static_cast<std::int64_t>(report.hits));
  return report;
}

}  // namespace clsift::test
