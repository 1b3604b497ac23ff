#include "reference/filter2d.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reference/filter.hpp"

namespace clsift::reference {
namespace {

// One output's window along one axis, in elements from the image's first.
struct WindowSide {
  std::vector<std::optional<std::int64_t>> offsets;
  std::int64_t own_offset = 0;
};

WindowSide side_at(std::int64_t output, std::int64_t size, std::int64_t stride, int number,
                   const Filter2dOptions& options) {
  const std::int64_t window = options.window.at(number);
  const std::int64_t before = options.before ? options.before->at(number) : window / 2;
  const std::int64_t own = options.edge == Edge::valid ? output + before : output;
  WindowSide side{{}, own * stride};
  for (std::int64_t position = own - before; position < own - before + window; ++position) {
    const auto source = source_of(position, size, options.edge);
    side.offsets.push_back(source ? std::optional(*source * stride) : std::nullopt);
  }
  return side;
}

template <class T>
Expected output_of(const T* image, const std::array<WindowSide, 2>& sides, DType working,
                   const Filter2dOptions& options) {
  const auto value_at = [&](std::int64_t offset) { return rounded(image[offset], working); };
  std::vector<double> values;
  values.reserve(options.window[0] * options.window[1]);
  for (const auto& row : sides[0].offsets) {
    for (const auto& column : sides[1].offsets) {
      if (row && column) {
        values.push_back(value_at(*row + *column));
      } else if (options.edge == Edge::constant) {
        values.push_back(rounded(options.fill, working));
      }
    }
  }
  const std::int64_t least = std::holds_alternative<RankMean>(options.statistic)
                                 ? options.window[0] * options.window[1]
                                 : options.min_count;
  if (std::ranges::count_if(values, [](double value) { return !std::isnan(value); }) < least)
    values.clear();
  const Expected statistic =
      statistic_of(std::move(values), options.statistic, options.nan, working, options.method);
  if (!options.residual) return statistic;
  return residual_of(value_at(sides[0].own_offset + sides[1].own_offset), statistic, working);
}

}  // namespace

Expected filter2d_output(const ConstView& input, std::int64_t index,
                         const Filter2dOptions& options) {
  const clsift_layout& layout = input.get()->layout;
  std::array<WindowSide, 2> sides;
  std::int64_t image = 0;
  for (int d = layout.ndim - 1; d >= 0; --d) {
    const auto is_along = [&](int axis) { return (axis + layout.ndim) % layout.ndim == d; };
    const int number = is_along(options.axes[0]) ? 0 : is_along(options.axes[1]) ? 1 : -1;
    std::int64_t outputs = layout.shape[d];
    if (number >= 0 && options.edge == Edge::valid) outputs -= options.window.at(number) - 1;
    const std::int64_t position = index % outputs;
    index /= outputs;
    if (number < 0) {
      image += position * layout.strides[d];
    } else {
      sides.at(number) = side_at(position, layout.shape[d], layout.strides[d], number, options);
    }
  }
  const auto dtype = static_cast<DType>(layout.dtype);
  return with_type(dtype, [&]<class T>(T) {
    return output_of(static_cast<const T*>(input.data()) + image, sides, working_dtype(dtype),
                     options);
  });
}

std::string filter2d_fault(const ConstView& input, const ConstView& output,
                           const Filter2dOptions& options) {
  for (std::int64_t index = 0, size = output.layout().size(); index < size; ++index) {
    const Expected expected = filter2d_output(input, index, options);
    const Number found = element(output, index);
    if (!expected.accepts(found)) {
      return fmt::format("output {} is {}, not within {} of {}", index, found.text(),
                         expected.tolerance, expected.value);
    }
  }
  return {};
}

}  // namespace clsift::reference
