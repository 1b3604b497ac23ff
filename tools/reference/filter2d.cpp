#include "reference/filter2d.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reference/filter.hpp"

namespace clsift::reference {

// One output's window along one axis, in elements from the first of its image or volume.
struct WindowSide {
  std::vector<std::optional<std::int64_t>> offsets{0};
  std::int64_t own_offset = 0;
};

namespace {

WindowSide side_at(std::int64_t output, std::int64_t size, std::int64_t stride, std::int64_t window,
                   std::int64_t before, Edge edge) {
  const std::int64_t own = edge == Edge::valid ? output + before : output;
  WindowSide side{{}, own * stride};
  for (std::int64_t position = own - before; position < own - before + window; ++position) {
    const auto source = source_of(position, size, edge);
    side.offsets.push_back(source ? std::optional(*source * stride) : std::nullopt);
  }
  return side;
}

template <class T, std::size_t Axes>
Expected output_of(const T* image, const std::array<WindowSide, Axes>& sides,
                   const std::vector<std::array<std::int64_t, Axes>>& cells, DType working,
                   const FootprintOptions<Axes>& options) {
  std::vector<double> values;
  values.reserve(cells.size());
  for (const auto& cell : cells) {
    std::int64_t offset = 0;
    bool is_inside = true;
    for (std::size_t side = 0; side < Axes; ++side) {
      const std::optional<std::int64_t>& along = sides[side].offsets[cell[side]];
      is_inside &= along.has_value();
      offset += along.value_or(0);
    }
    if (is_inside) {
      values.push_back(rounded(image[offset], working));
    } else if (options.edge == Edge::constant) {
      values.push_back(rounded(options.fill, working));
    }
  }
  const std::int64_t least =
      std::holds_alternative<RankMean>(options.statistic) ? std::ssize(cells) : options.min_count;
  if (std::ranges::count_if(values, [](double value) { return !std::isnan(value); }) < least)
    values.clear();
  const Expected statistic =
      statistic_of(std::move(values), options.statistic, options.nan, working, options.method);
  if (!options.residual) return statistic;
  for (const WindowSide& side : sides) image += side.own_offset;
  return residual_of(rounded(*image, working), statistic, working);
}

}  // namespace

template <std::size_t Axes>
std::vector<std::array<std::int64_t, Axes>> cells_of(const FootprintOptions<Axes>& options) {
  const Extents sides = options.sides();
  std::vector<std::array<std::int64_t, Axes>> cells;
  for (std::int64_t number = 0, count = Layout(DType::uint8, sides).size(); number < count;
       ++number) {
    if (options.footprint && element(*options.footprint, number) == Number(0)) continue;
    auto& cell = cells.emplace_back();
    std::int64_t rest = number;
    for (std::size_t side = sides.size(); side-- > 0; rest /= sides[side])
      cell.at(Axes - sides.size() + side) = rest % sides[side];
  }
  return cells;
}

template <std::size_t Axes>
Expected FootprintFilter<Axes>::output(std::int64_t index) const {
  const clsift_layout& layout = input_.get()->layout;
  const Extents windows = options_.sides();
  const std::size_t first = Axes - windows.size();
  std::array<WindowSide, Axes> sides;
  std::int64_t image = 0;
  for (int d = layout.ndim - 1; d >= 0; --d) {
    std::size_t side = first;
    while (side < Axes && (options_.axes.at(side) + layout.ndim) % layout.ndim != d) ++side;
    const std::int64_t window = side < Axes ? windows[side - first] : 1;
    const std::int64_t outputs = layout.shape[d] - (options_.edge == Edge::valid ? window - 1 : 0);
    const std::int64_t position = index % outputs;
    index /= outputs;
    if (side == Axes) {
      image += position * layout.strides[d];
    } else {
      sides.at(side) =
          side_at(position, layout.shape[d], layout.strides[d], window,
                  options_.before ? options_.before->at(side) : window / 2, options_.edge);
    }
  }
  const auto dtype = static_cast<DType>(layout.dtype);
  return with_type(dtype, [&]<class T>(T) {
    return output_of(static_cast<const T*>(input_.data()) + image, sides, cells_,
                     working_dtype(dtype), options_);
  });
}

template <std::size_t Axes>
std::string FootprintFilter<Axes>::fault_in(const ConstView& result) const {
  for (std::int64_t index = 0, size = result.layout().size(); index < size; ++index) {
    const Expected expected = output(index);
    const Number found = element(result, index);
    if (!expected.accepts(found)) {
      return fmt::format("output {} is {}, not within {} of {}", index, found.text(),
                         expected.tolerance, expected.value);
    }
  }
  return {};
}

template std::vector<std::array<std::int64_t, 2>> cells_of(const Filter2dOptions&);
template std::vector<std::array<std::int64_t, 3>> cells_of(const Filter3dOptions&);
template class FootprintFilter<2>;
template class FootprintFilter<3>;

}  // namespace clsift::reference
