#include "reference/filter.hpp"

#include <algorithm>

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/filter_signature.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/near_values.hpp"
#include "options/operations.hpp"
#include "reference/planes.hpp"

namespace clsift::compare {
namespace {

class FilterWorkload : public OneToOneWorkload<FilterOptions, FilterPlan, filter> {
 public:
  FilterWorkload(const HostArray& input, const FilterOptions& options, io::Memory ranges)
      : OneToOneWorkload(input, filter_output_layout(input.layout, options), options),
        ranges_(std::move(ranges)) {
    axis = options.axis;
    items = static_cast<double>(plane().size());
    unit = "outputs";
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    const RowIndex rows(inputs[0].layout, axis);
    const bool keeps_its_nature = !options_.ranges && rows.length / divisor >= 16 * options_.window;
    if (!keeps_its_nature) return fewer_rows<FilterWorkload>(divisor, options_, ranges_);
    return std::make_unique<FilterWorkload>(shortened(inputs[0], axis, divisor), options_, ranges_);
  }

  std::vector<HardSet> hard_sets() const override {
    return {signal_set(cost_of_an_output(options_), [this](const HostArray& rows, int along) {
      return std::make_unique<FilterWorkload>(rows, with_axis(options_, along), ranges_);
    })};
  }

  UserSignature user_signature() const override {
    return filter_signature(inputs[0].layout, outputs[0], options_);
  }

  std::unique_ptr<Workload> reflecting() const override {
    if (reference::edge_of(options_) == Edge::reflect) return nullptr;
    FilterOptions options = options_;
    options.edge = Edge::reflect;
    options.fill = {};
    return std::make_unique<FilterWorkload>(inputs[0], options, ranges_);
  }

 private:
  [[nodiscard]] Layout plane() const {
    return reference::plane_of({nullptr, outputs[0]}, options_, 0).layout();
  }

  void run_reference() override {
    // In samples that the reference reads.
    constexpr std::int64_t kSmallJob = 1 << 24;
    constexpr std::int64_t kSample = 1 << 22;
    const RowIndex rows(plane(), axis);
    if (outputs[0].size() == 0) return;
    const std::int64_t cost = cost_of_an_output(options_);
    const std::int64_t wanted = outputs[0].size() <= kSmallJob / cost
                                    ? outputs[0].size()
                                    : std::max<std::int64_t>(kSample / cost, 32);
    const std::int64_t fewest_rows = wanted > 1024 ? 16 : 1;
    const auto numbers =
        rows_to_check(rows.count, sample(rows.count, std::max(fewest_rows, wanted / rows.length)));
    for (const std::int64_t row : numbers) {
      for (const std::int64_t position :
           sample(rows.length, std::max<std::int64_t>(wanted / std::ssize(numbers), 8), row)) {
        expected_.places.push_back({row, position, rows.offset(row, position)});
      }
    }
    expected_.add_planes(options_.quantiles.size(), outputs[0]);
    const ConstView input = inputs[0].view();
    expected_.compute([&](const Place& place) {
      return reference::filter_output(reference::Row(input, axis, place.row), place.position,
                                      reference::options_of_plane(options_, place.plane));
    });
  }

  io::Memory ranges_;
};

}  // namespace

std::unique_ptr<Workload> load_filter(const options::Arguments& arguments, Generator& generator) {
  FilterOptions options = options::filter_options(arguments);
  const Signals signals = load_signals(arguments, generator);
  const io::Memory ranges = place_windows(arguments, signals, options);
  return std::make_unique<FilterWorkload>(signals.array, options, ranges);
}

}  // namespace clsift::compare
