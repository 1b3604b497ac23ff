#include "reference/stats.hpp"

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/near_values.hpp"
#include "options/operations.hpp"
#include "reference/planes.hpp"

namespace clsift::compare {
namespace {

class StatsWorkload : public Workload {
 public:
  StatsWorkload(const HostArray& input, const StatsOptions& options) : options_(options) {
    inputs = {input};
    axis = options.axis;
    Extents shape = row_shape(input.layout, axis);
    if (!options.quantiles.empty()) shape.insert(shape.begin(), std::ssize(options.quantiles));
    outputs = {Layout(working_dtype(input.layout.dtype()), shape)};
    items = static_cast<double>(input.layout.size());
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const StatsPlan plan(bench.context(), inputs[0].layout, outputs[0],
                         with_variant(options_, variant));
    return launcher_of(bench, plan, [](const auto& launched, auto queue, const Buffers& buffers) {
      launched.enqueue(queue, buffers.inputs[0], buffers.outputs[0], buffers.workspace);
    });
  }

  void call(const Context& context, const std::string& variant,
            const std::vector<View>& results) const override {
    stats(context, inputs[0].view(), results[0], with_variant(options_, variant));
  }

  Check check(const Fetch& fetch) override {
    if (expected_.places.empty()) {
      constexpr std::int64_t kValues = 1 << 22;
      const RowIndex rows(inputs[0].layout, axis);
      for (const std::int64_t row :
           rows_to_check(rows.count, sample_rows(rows.count, rows.length, kValues))) {
        expected_.places.push_back({.row = row, .offset = row});
      }
      expected_.add_planes(options_.quantiles.size(), outputs[0]);
      const ConstView input = inputs[0].view();
      expected_.compute([&](const Place& place) {
        return reference::stats(input, place.row,
                                reference::options_of_plane(options_, place.plane));
      });
    }
    return expected_.check(outputs[0].dtype(), fetch);
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return fewer_rows<StatsWorkload>(divisor, options_);
  }

  std::vector<HardSet> hard_sets() const override {
    const Layout& layout = inputs[0].layout;
    const std::int64_t length = layout.shape()[axis];
    return {{layout, axis, hard_signals(layout.dtype(), length, length),
             [this](const HostArray& rows, int along) {
               return std::make_unique<StatsWorkload>(rows, with_axis(options_, along));
             }}};
  }

 private:
  StatsOptions options_;
  NearValues expected_;
};

}  // namespace

std::unique_ptr<Workload> load_stats(const options::Arguments& arguments, Generator& generator) {
  StatsOptions options = options::stats_options(arguments);
  const Signals signals = load_signals(arguments, generator);
  options.axis = signals.axis;
  return std::make_unique<StatsWorkload>(signals.array, options);
}

}  // namespace clsift::compare
