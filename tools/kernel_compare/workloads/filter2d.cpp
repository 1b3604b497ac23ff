#include "reference/filter2d.hpp"

#include <algorithm>

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/near_values.hpp"
#include "options/axes.hpp"
#include "options/operations.hpp"

namespace clsift::compare {
namespace {

class Filter2dWorkload : public OneToOneWorkload<Filter2dOptions, Filter2dPlan, filter2d> {
 public:
  Filter2dWorkload(const HostArray& input, const Filter2dOptions& options)
      : OneToOneWorkload(input, filter2d_output_layout(input.layout, options), options) {
    items = static_cast<double>(outputs[0].size());
    unit = "outputs";
  }

  Check check(const Fetch& fetch) override {
    Check check = OneToOneWorkload::check(fetch);
    // A window spans many rows.
    check.row = -1;
    return check;
  }

  // Cuts the first dimension that has outputs enough.
  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    const Extents shape = outputs[0].shape();
    auto cut = std::ranges::find_if(shape, [&](std::int64_t size) { return size >= divisor; });
    if (cut == shape.end()) cut = std::ranges::max_element(shape);
    const auto dimension = static_cast<int>(cut - shape.begin());
    const std::int64_t margin = inputs[0].layout.shape()[dimension] - *cut;
    return std::make_unique<Filter2dWorkload>(
        inputs[0].cut(dimension, margin + (*cut + divisor - 1) / divisor), options_);
  }

  // Bands of hard rows, each higher than the window.
  std::vector<HardSet> hard_sets() const override {
    const Layout& layout = inputs[0].layout;
    const int count = static_cast<int>(layout.shape().size());
    const int across = (options_.axes[1] + count) % count;
    const auto [height, width] = options_.window;
    const auto signals = hard_signals(layout.dtype(), layout.shape()[across], height * width);
    const HardRow bands = {"",
                           [signals, band = height + 1](std::int64_t row, std::int64_t position) {
                             return signals[row / band % signals.size()].bits(row, position);
                           }};
    const auto job = [this, shape = layout.shape()](const HostArray& image, int along) {
      Filter2dOptions options = options_;
      if (image.layout.shape() != shape) options.axes = {1 - along, along};
      return std::make_unique<Filter2dWorkload>(image, options);
    };
    return {{.layout = layout,
             .axis = across,
             .rows = {bands},
             .job = job,
             .fewest_rows = std::min((height + 1) * std::ssize(signals), 4 * height + 64)}};
  }

 private:
  void run_reference() override {
    // In samples that the reference reads.
    constexpr std::int64_t kSmallJob = 1 << 25;
    constexpr std::int64_t kSample = 1 << 23;
    const std::int64_t size = outputs[0].size();
    if (size == 0) return;
    const RowIndex rows(outputs[0], static_cast<int>(outputs[0].shape().size()) - 1);
    const std::int64_t cost = std::max<std::int64_t>(options_.window[0] * options_.window[1], 32);
    const bool is_small = size <= kSmallJob / cost;
    const std::int64_t wanted = std::max<std::int64_t>(kSample / cost, 256);
    const auto numbers = sample(
        rows.count,
        is_small ? size
                 : std::max<std::int64_t>(16, wanted / std::min<std::int64_t>(rows.length, 512)));
    for (const std::int64_t row : numbers) {
      for (const std::int64_t position :
           sample(rows.length, is_small ? size : wanted / std::ssize(numbers), row))
        expected_.places.push_back({row, position, rows.offset(row, position)});
    }
    const ConstView input = inputs[0].view();
    expected_.compute([&](const Place& place) {
      return reference::filter2d_output(input, place.row * rows.length + place.position, options_);
    });
  }
};

}  // namespace

std::unique_ptr<Workload> load_filter2d(const options::Arguments& arguments, Generator& generator) {
  const Filter2dOptions options = options::filter2d_options(arguments);
  const Signals images = load_signals(arguments, generator);
  if (images.is_binary_file)
    options::require_plain_axes(arguments, images.array.layout, options.window);
  return std::make_unique<Filter2dWorkload>(images.array, options);
}

}  // namespace clsift::compare
