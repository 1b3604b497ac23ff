#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "options/operations.hpp"
#include "options/values.hpp"
#include "reference/filter.hpp"

namespace clsift::compare {
namespace {

using reference::Expected;
using Hit = std::pair<std::int64_t, std::int64_t>;

constexpr long double kMadToSigma = 1.4826L;

enum OutputNumber : std::size_t { kHits, kTotal, kCenters, kScales };

// The reference's residuals at some positions of a row.
struct RowSample {
  std::vector<std::int64_t> positions;
  std::vector<Expected> residuals;
  // Only where the positions are the whole row.
  std::optional<Expected> center{};
  std::optional<Expected> scale{};
};

class OutliersWorkload : public Workload {
 public:
  OutliersWorkload(const HostArray& input, const OutliersOptions& options)
      : options_(options), working_(working_dtype(input.layout.dtype())) {
    options_.baseline.residual = true;
    inputs = {input};
    axis = options.baseline.axis;
    items = static_cast<double>(input.layout.size());
    leaves_gaps = true;
    const std::int64_t capacity = std::max<std::int64_t>(input.layout.size() / 64, 1 << 16);
    const Layout by_row(working_, row_shape(input.layout, axis));
    outputs = {Layout(DType::int64, {capacity, 2}), Layout(DType::int64, {1}), by_row, by_row};
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const OutliersPlan plan(
        bench.context(), inputs[0].layout,
        {.hits = outputs[kHits], .centers = outputs[kCenters], .scales = outputs[kScales]},
        options_with(variant));
    return launcher_of(bench, plan, [](const auto& launched, auto queue, const Buffers& buffers) {
      const auto& to = buffers.outputs;
      launched.enqueue(queue,
                       {.input = buffers.inputs[0],
                        .hits = to[kHits],
                        .total = to[kTotal],
                        .centers = to[kCenters],
                        .scales = to[kScales]},
                       buffers.workspace);
    });
  }

  void call(const Context& context, const std::string& variant,
            const std::vector<View>& results) const override {
    const Report report =
        outliers(context, inputs[0].view(),
                 {.hits = results[kHits], .centers = results[kCenters], .scales = results[kScales]},
                 options_with(variant));
    std::memcpy(results[kTotal].data(), &report.hits, sizeof report.hits);
  }

  Check check(const Fetch& fetch) override {
    if (numbers_.empty()) run_reference();
    const std::uint64_t total = fetch(kTotal, {0})[0];
    if (total > static_cast<std::uint64_t>(items))
      return {1, fmt::format("it counts {} hits", total)};
    const auto listed = std::min(static_cast<std::int64_t>(total), outputs[kHits].shape()[0]);
    const auto list = fetch(kHits, sample(2 * listed, 2 * listed));
    std::vector<Hit> hits;
    for (std::size_t i = 0; i < list.size(); i += 2) hits.emplace_back(list[i], list[i + 1]);
    if (std::adjacent_find(hits.begin(), hits.end(), std::greater_equal()) != hits.end()) {
      return {listed, "the hits are out of order"};
    }
    const auto centers = fetch(kCenters, numbers_);
    const auto scales = fetch(kScales, numbers_);
    Check check;
    for (std::size_t i = 0; i < numbers_.size() && check.fault.empty(); ++i) {
      check.checked += std::ssize(rows_[i].positions);
      check.fault = row_fault(i, value_of(centers[i], working_), value_of(scales[i], working_),
                              hits, std::cmp_less(listed, total));
    }
    return check;
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return fewer_rows<OutliersWorkload>(divisor, options_);
  }

 private:
  OutliersOptions options_with(const std::string& variant) const {
    return {with_variant(options_.baseline, variant), options_.sigma, options_.side};
  }

  // A sample within the accuracy of its threshold may count either way.
  std::string row_fault(std::size_t index, double center, double scale,
                        const std::vector<Hit>& hits, bool is_cut_short) const {
    const RowSample& row = rows_[index];
    if (row.center && !(row.center->accepts(center) && row.scale->accepts(scale))) {
      return fmt::format("row {} has m = {} and s = {}; the reference has {} and {}",
                         numbers_[index], center, scale, static_cast<double>(row.center->value),
                         static_cast<double>(row.scale->value));
    }
    for (std::size_t i = 0; i < row.positions.size(); ++i) {
      const Hit place = {numbers_[index],
                         reference::sample_of_output(row.positions[i], options_.baseline)};
      if (is_cut_short && place > hits.back()) break;
      const long double deviation = row.residuals[i].value - center;
      const long double size = options_.side == Side::above   ? deviation
                               : options_.side == Side::below ? -deviation
                                                              : std::abs(deviation);
      const long double limit = options_.sigma * static_cast<long double>(scale);
      const long double slack = row.residuals[i].tolerance + rounding(std::abs(center) + limit);
      const bool is_listed = std::binary_search(hits.begin(), hits.end(), place);
      if (is_listed == (size > limit) || std::abs(size - limit) <= slack) continue;
      return fmt::format("sample {} of row {} is {}", place.second, place.first,
                         is_listed ? "listed, but no hit" : "a hit, but not listed");
    }
    return "";
  }

  long double rounding(long double magnitude) const {
    return std::isfinite(magnitude) ? magnitude * (working_ == DType::float32 ? 4e-6L : 1e-14L) : 0;
  }

  // No rank moves further than the worst residual does, and a deviation twice as far.
  void expect_noise(RowSample& row) const {
    std::vector<double> values;
    long double worst = 0;
    for (const Expected& residual : row.residuals) {
      values.push_back(static_cast<double>(reference::rounded(residual.value, working_)));
      worst = std::max(worst, residual.tolerance);
    }
    row.center = reference::statistic_of(values, Median{}, NanRule::omit, working_);
    row.center->tolerance += worst;
    const Expected mad = reference::statistic_of(values, Mad{}, NanRule::omit, working_);
    row.scale = {kMadToSigma * mad.value,
                 kMadToSigma * (mad.tolerance + 2 * worst) + rounding(mad.value)};
  }

  void run_reference() {
    // In samples that the reference reads.
    constexpr std::int64_t kSamples = 1 << 23;
    const FilterOptions& filter = options_.baseline;
    const RowIndex rows(filter_output_layout(inputs[0].layout, filter), axis);
    const std::int64_t cost = std::max<std::int64_t>(filter.window, 16);
    const ConstView input = inputs[0].view();
    numbers_ = sample_rows(rows.count, rows.length * cost, kSamples);
    for (const std::int64_t number : numbers_) {
      RowSample& row = rows_.emplace_back();
      row.positions = sample(rows.length, std::max<std::int64_t>(kSamples / cost, 32), number);
      row.residuals.resize(row.positions.size());
    }
    const std::int64_t parts = numbers_.size() < 64 ? 64 : 1;
    parallel_for(std::ssize(rows_) * parts, [&](std::int64_t task) {
      RowSample& row = rows_[task / parts];
      const reference::Row signal(input, axis, numbers_[task / parts]);
      for (auto i = task % parts; i < std::ssize(row.positions); i += parts) {
        row.residuals[i] = reference::filter_output(signal, row.positions[i], filter);
      }
    });
    for (RowSample& row : rows_) {
      if (std::ssize(row.positions) == rows.length) expect_noise(row);
    }
  }

  OutliersOptions options_;
  DType working_;
  std::vector<std::int64_t> numbers_;
  std::vector<RowSample> rows_;
};

}  // namespace

std::unique_ptr<Workload> load_outliers(const options::Arguments& arguments, Generator& generator) {
  OutliersOptions options = options::outliers_options(arguments);
  // Noise with spikes, in a range that every type holds.
  const Band band = {
      .low = 58,
      .high = 66,
      .hit = options.side == Side::below ? 0.0 : 124.0,
      .hit_rate = arguments.has("--hit-rate") ? options::fraction(arguments, "--hit-rate") : 0.001};
  const Signals signals = load_signals(arguments, generator, band);
  options.baseline.axis = signals.axis;
  return std::make_unique<OutliersWorkload>(signals.array, options);
}

}  // namespace clsift::compare
