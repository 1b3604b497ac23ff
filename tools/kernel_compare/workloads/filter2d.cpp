#include "reference/filter2d.hpp"

#include <algorithm>

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/near_values.hpp"
#include "options/operations.hpp"

namespace clsift::compare {
namespace {

template <std::size_t Axes>
using FootprintBase = OneToOneWorkload<options::OwnFootprintOptions<Axes>, FootprintPlan<Axes>,
                                       detail::filter_footprint<Axes>>;

template <std::size_t Axes>
class FootprintWorkload : public FootprintBase<Axes> {
  using Base = FootprintBase<Axes>;
  using Base::expected_, Base::inputs, Base::options_, Base::outputs;

 public:
  FootprintWorkload(const HostArray& input, const options::OwnFootprintOptions<Axes>& options)
      : Base(input, detail::footprint_output_layout(input.layout, options), options),
        cells_(std::ssize(reference::cells_of(options))) {
    this->items = static_cast<double>(outputs[0].size());
    this->unit = "outputs";
  }

  Check check(const Fetch& fetch) override {
    Check check = Base::check(fetch);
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
    return std::make_unique<FootprintWorkload>(
        inputs[0].cut(dimension, margin + (*cut + divisor - 1) / divisor), options_);
  }

  // Bands of hard rows, each higher than the window.
  std::vector<HardSet> hard_sets() const override {
    const Layout& layout = inputs[0].layout;
    const int count = static_cast<int>(layout.shape().size());
    const int across = (options_.axes.back() + count) % count;
    const Extents sides = options_.sides();
    const std::int64_t height = sides.size() > 1 ? sides[sides.size() - 2] : 1;
    const auto signals = hard_signals(layout.dtype(), layout.shape()[across], cells_);
    const HardRow bands = {"",
                           [signals, band = height + 1](std::int64_t row, std::int64_t position) {
                             return signals[row / band % signals.size()].bits(row, position);
                           }};
    const auto job = [this, shape = layout.shape()](const HostArray& image, int along) {
      return image.layout.shape() == shape ? std::make_unique<FootprintWorkload>(image, options_)
                                           : on_rows(image, along);
    };
    return {{.layout = layout,
             .axis = across,
             .rows = {bands},
             .job = job,
             .fewest_rows = std::min((height + 1) * std::ssize(signals), 4 * height + 64)}};
  }

 private:
  // For rows in two dimensions. A volume's slices repeat them, each one row further on.
  [[nodiscard]] std::unique_ptr<FootprintWorkload> on_rows(HostArray rows, int along) const {
    auto options = options_;
    options.axes[Axes - 2] = -1 - along;
    options.axes[Axes - 1] = along - 2;
    if (const Extents sides = options.sides(); sides.size() == 3) {
      options.axes[0] = 0;
      Extents shape = rows.layout.shape(), strides = rows.layout.strides();
      const std::int64_t depth = sides[0] + 1;
      const bool has_room = shape[1 - along] >= sides[1] + depth;
      if (has_room) shape[1 - along] -= depth - 1;
      shape.insert(shape.begin(), depth);
      strides.insert(strides.begin(), has_room ? strides[1 - along] : 0);
      rows.layout = Layout(rows.layout.dtype(), shape, strides);
    }
    return std::make_unique<FootprintWorkload>(rows, options);
  }

  void run_reference() override {
    // In samples that the reference reads.
    constexpr std::int64_t kSmallJob = 1 << 25;
    constexpr std::int64_t kSample = 1 << 23;
    const std::int64_t size = outputs[0].size();
    if (size == 0) return;
    const RowIndex rows(outputs[0], static_cast<int>(outputs[0].shape().size()) - 1);
    const std::int64_t cost = std::max<std::int64_t>(cells_, 32);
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
    const reference::FootprintFilter<Axes> filter(inputs[0].view(), options_);
    expected_.compute([&](const Place& place) {
      return filter.output(place.row * rows.length + place.position);
    });
  }

  std::int64_t cells_;
};

template <std::size_t Axes>
std::unique_ptr<Workload> load_footprint(const options::Arguments& arguments,
                                         Generator& generator) {
  auto options = options::footprint_options<Axes>(arguments);
  const Signals images = load_signals(arguments, generator);
  if (arguments.has("IN"))
    options::settle_axes(arguments, images.array.layout, !images.is_binary_file, options);
  return std::make_unique<FootprintWorkload<Axes>>(images.array, options);
}

}  // namespace

std::unique_ptr<Workload> load_filter2d(const options::Arguments& arguments, Generator& generator) {
  return load_footprint<2>(arguments, generator);
}

std::unique_ptr<Workload> load_filter3d(const options::Arguments& arguments, Generator& generator) {
  return load_footprint<3>(arguments, generator);
}

}  // namespace clsift::compare
