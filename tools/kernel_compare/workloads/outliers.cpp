#include "reference/outliers.hpp"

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

using options::OutliersOutput;
using Hit = std::pair<std::int64_t, std::int64_t>;

enum OutputNumber : std::size_t { kHits, kTotal, kCenters, kScales, kMarks };

// How many samples the reference may read for one check.
constexpr std::int64_t kSamples = 1 << 23;

class OutliersWorkload : public Workload {
 public:
  OutliersWorkload(const HostArray& input, const OutliersOptions& options, OutliersOutput output,
                   io::Memory ranges)
      : options_(options),
        output_(output),
        ranges_(std::move(ranges)),
        working_(working_dtype(input.layout.dtype())) {
    options_.baseline = reference::baseline_of(options);
    inputs = {input};
    axis = options.baseline.axis;
    items = static_cast<double>(input.layout.size());
    leaves_gaps = true;
    const std::int64_t capacity = std::max<std::int64_t>(
        input.layout.size() / 64, std::min<std::int64_t>(input.layout.size(), 1 << 20));
    const Layout by_row(working_, row_shape(input.layout, axis));
    outputs = {Layout(DType::int64, {capacity, 2}), Layout(DType::int64, {1}), by_row, by_row};
    if (output == OutliersOutput::mask || output == OutliersOutput::cleaned) {
      outputs.emplace_back(output == OutliersOutput::mask ? DType::uint8 : working_,
                           input.layout.shape());
    }
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const OutliersPlan plan(bench.context(), inputs[0].layout, as_results(outputs),
                            options_with(variant));
    return launcher_of(
        bench, plan, [output = output_](const auto& launched, auto queue, const Buffers& buffers) {
          const auto& to = buffers.outputs;
          launched.enqueue(queue,
                           {.input = buffers.inputs[0],
                            .hits = to[kHits],
                            .total = to[kTotal],
                            .centers = to[kCenters],
                            .scales = to[kScales],
                            .mask = output == OutliersOutput::mask ? to[kMarks] : Mem(),
                            .cleaned = output == OutliersOutput::cleaned ? to[kMarks] : Mem()},
                           buffers.workspace);
        });
  }

  Report call(const Context& context, const std::string& variant,
              const std::vector<View>& results) const override {
    const Report report =
        outliers(context, inputs[0].view(), as_results(results), options_with(variant));
    std::memcpy(results[kTotal].data(), &report.hits, sizeof report.hits);
    return report;
  }

  Check check(const Fetch& fetch) override {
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
    const RowIndex rows(filter_output_layout(inputs[0].layout, options_.baseline), axis);
    const std::int64_t cost = cost_of_an_output(options_.baseline);
    // Where the list is cut short, so may the hits of its last row be.
    const std::int64_t complete_rows =
        std::cmp_less(listed, total) ? std::clamp<std::int64_t>(hits.back().first, 0, rows.count)
                                     : rows.count;
    const auto numbers =
        rows_to_check(complete_rows, sample_rows(complete_rows, rows.length * cost, kSamples));
    const auto centers = fetch(kCenters, numbers);
    const auto scales = fetch(kScales, numbers);
    const auto positions =
        sample(rows.length,
               std::max<std::int64_t>(kSamples / cost / std::max<std::int64_t>(hard_rows, 1), 32));
    std::vector<std::string> faults(numbers.size());
    const std::vector<std::uint64_t> marks = fetch_marks(fetch, numbers, positions);
    parallel_for(std::ssize(numbers), [&](std::int64_t i) {
      reference::RowOutliers row = {.center = value_of(centers[i], working_),
                                    .scale = value_of(scales[i], working_)};
      for (auto hit = std::lower_bound(hits.begin(), hits.end(), Hit{numbers[i], INT64_MIN});
           hit != hits.end() && hit->first == numbers[i]; ++hit) {
        row.positions.push_back(hit->second);
      }
      faults[i] = std::ssize(positions) == rows.length
                      ? reference::outliers_fault(inputs[0].view(), numbers[i], options_, row)
                      : fault_among(positions, numbers[i], row);
      if (faults[i].empty() && !marks.empty())
        faults[i] = marks_fault(positions, numbers[i], row, &marks[i * positions.size()]);
    });
    Check check = {.checked = std::ssize(numbers) * std::ssize(positions)};
    for (std::size_t i = 0; i < numbers.size() && check.fault.empty(); ++i) {
      if (!faults[i].empty())
        check = {check.checked, fmt::format("in row {}, {}", numbers[i], faults[i]), numbers[i]};
    }
    return check;
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return fewer_rows<OutliersWorkload>(divisor, options_, output_, ranges_);
  }

  std::vector<HardSet> hard_sets() const override {
    const std::int64_t reach = cost_of_an_output(options_.baseline);
    return {signal_set(reach, [this](const HostArray& rows, int along) {
      OutliersOptions options = options_;
      options.baseline.axis = along;
      return std::make_unique<OutliersWorkload>(rows, options, output_, ranges_);
    })};
  }

 private:
  OutliersOptions options_with(const std::string& variant) const {
    // No kernel joins hits into events.
    return {with_variant(options_.baseline, variant), options_.sigma, options_.side,
            options_.noise};
  }

  template <class Array>
  [[nodiscard]] OutliersResults<Array> as_results(const std::vector<Array>& all) const {
    OutliersResults<Array> results{
        .hits = all[kHits], .centers = all[kCenters], .scales = all[kScales]};
    if (all.size() > kMarks)
      (output_ == OutliersOutput::mask ? results.mask : results.cleaned) = all[kMarks];
    return results;
  }

  // Of the mask or the cleaned signal, row by row.
  [[nodiscard]] std::vector<std::uint64_t> fetch_marks(
      const Fetch& fetch, const std::vector<std::int64_t>& rows,
      const std::vector<std::int64_t>& outputs_to_check) const {
    if (outputs.size() <= kMarks) return {};
    const RowIndex index(outputs[kMarks], axis);
    std::vector<std::int64_t> offsets;
    for (const std::int64_t row : rows) {
      for (const std::int64_t output : outputs_to_check)
        offsets.push_back(
            index.offset(row, reference::sample_of_output(output, options_.baseline)));
    }
    return fetch(kMarks, offsets);
  }

  // They must agree with the row's list of hits.
  [[nodiscard]] std::string marks_fault(const std::vector<std::int64_t>& outputs_to_check,
                                        std::int64_t number, const reference::RowOutliers& row,
                                        const std::uint64_t* marks) const {
    const reference::Row signal(inputs[0].view(), axis, number);
    FilterOptions baseline = options_.baseline;
    baseline.residual = false;
    for (const std::int64_t output : outputs_to_check) {
      const std::int64_t position = reference::sample_of_output(output, baseline);
      const bool is_hit = std::ranges::binary_search(row.positions, position);
      reference::Expected expected{is_hit ? 1.0 : 0.0};
      if (output_ == OutliersOutput::cleaned) {
        const bool is_replaced = is_hit || reference::is_left_out(position, baseline);
        expected = is_replaced
                       ? reference::filter_output(signal, output, baseline)
                       : reference::Expected{reference::rounded(signal[position], working_)};
      }
      if (!expected.accepts(value_of(*marks++, outputs[kMarks].dtype())))
        return fmt::format("sample {} is marked wrongly", position);
    }
    return "";
  }

  // For a row that is too long for the reference, whose m and s must then be taken as computed.
  [[nodiscard]] std::string fault_among(const std::vector<std::int64_t>& outputs_to_check,
                                        std::int64_t number,
                                        const reference::RowOutliers& row) const {
    const reference::Row signal(inputs[0].view(), axis, number);
    const auto center = static_cast<double>(row.center);
    const bool by_window = options_.noise == Noise::window;
    const auto step =
        by_window ? reference::step_level(signal, options_.baseline) : reference::Expected{};
    for (const std::int64_t output : outputs_to_check) {
      const reference::Expected scale =
          by_window ? reference::window_scale(signal, output, options_.baseline, step)
                    : reference::Expected{static_cast<double>(row.scale)};
      const reference::Expected at_end = reference::least_deviation(signal, output, options_);
      const double limit =
          std::isnan(at_end.value) ? NAN : std::max(options_.sigma * scale.value, at_end.value);
      const double rounding = 1e-6 * std::abs(center) + (std::isinf(limit) ? 0 : 1e-6 * limit) +
                              options_.sigma * scale.tolerance + at_end.tolerance;
      const auto residual = reference::filter_output(signal, output, options_.baseline);
      const double deviation = residual.value - center;
      const double size = options_.side == Side::above   ? deviation
                          : options_.side == Side::below ? -deviation
                                                         : std::abs(deviation);
      const std::int64_t position = reference::sample_of_output(output, options_.baseline);
      const bool is_listed =
          std::binary_search(row.positions.begin(), row.positions.end(), position);
      const bool is_borderline = std::abs(size - limit) <= residual.tolerance + rounding;
      if (is_listed == (size > limit) || is_borderline) continue;
      return fmt::format("sample {} is {}", position, is_listed ? "no hit" : "missed");
    }
    return "";
  }

  OutliersOptions options_;
  OutliersOutput output_;
  io::Memory ranges_;
  DType working_;
};

}  // namespace

std::unique_ptr<Workload> load_outliers(const options::Arguments& arguments, Generator& generator) {
  OutliersOptions options = options::outliers_options(arguments);
  const Band band = noise_with_spikes(arguments, 0.001, options.side == Side::below);
  const Signals signals = load_signals(arguments, generator, band);
  const io::Memory ranges = place_windows(arguments, signals, options.baseline);
  return std::make_unique<OutliersWorkload>(signals.array, options,
                                            options::outliers_output(arguments), ranges);
}

}  // namespace clsift::compare
