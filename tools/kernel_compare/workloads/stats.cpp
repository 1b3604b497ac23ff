#include "reference/stats.hpp"

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/near_values.hpp"
#include "options/operations.hpp"
#include "reference/planes.hpp"
#include "reference/whole_rows.hpp"

namespace clsift::compare {
namespace {

Layout stats_layout(const Layout& input, const StatsOptions& options) {
  Extents shape = reference::WholeRows(input, options).shape();
  if (!options.quantiles.empty()) shape.insert(shape.begin(), std::ssize(options.quantiles));
  return {working_dtype(input.dtype()), shape};
}

class StatsWorkload : public OneToOneWorkload<StatsOptions, StatsPlan, stats> {
 public:
  StatsWorkload(const HostArray& input, const StatsOptions& options)
      : OneToOneWorkload(input, stats_layout(input.layout, options), options) {
    axis = options.axis;
    axes = options.axes;
    items = static_cast<double>(input.layout.size());
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return fewer_rows<StatsWorkload>(divisor, options_);
  }

  std::vector<HardSet> hard_sets() const override {
    return {signal_set(reference::WholeRows(inputs[0].layout, options_).length(),
                       [this](const HostArray& rows, int along) {
                         return std::make_unique<StatsWorkload>(rows, with_axis(options_, along));
                       })};
  }

 private:
  void run_reference() override {
    constexpr std::int64_t kValues = 1 << 22;
    const reference::WholeRows rows(inputs[0].layout, options_);
    for (const std::int64_t row :
         rows_to_check(rows.count(), sample_rows(rows.count(), rows.length(), kValues))) {
      expected_.places.push_back({.row = row, .offset = row});
    }
    expected_.add_planes(options_.quantiles.size(), outputs[0]);
    const ConstView input = inputs[0].view();
    expected_.compute([&](const Place& place) {
      return reference::stats(input, place.row, reference::options_of_plane(options_, place.plane));
    });
  }
};

}  // namespace

std::unique_ptr<Workload> load_stats(const options::Arguments& arguments, Generator& generator) {
  StatsOptions options = options::stats_options(arguments);
  const Signals signals = load_signals(arguments, generator);
  options::set_axes(signals, options);
  return std::make_unique<StatsWorkload>(signals.array, options);
}

}  // namespace clsift::compare
