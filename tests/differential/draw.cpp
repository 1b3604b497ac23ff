#include "draw.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "reference/hard_rows.hpp"
#include "reference/row.hpp"
#include "reference/whole_rows.hpp"

namespace clsift::test {
namespace {

// Each doubling is as likely as the next.
std::int64_t draw_magnitude(std::int64_t most, Random& random) {
  return static_cast<std::int64_t>(std::pow(static_cast<double>(most + 1), random.unit()));
}

}  // namespace

std::int64_t draw_size(Sizes sizes, Random& random, std::int64_t overlap) {
  const auto [least, most] = sizes;
  if (random.chance(0.1)) return random.one_of({least, std::min(least + 1, most), most});
  const std::int64_t size = random.chance(0.5)
                                ? random.between(least, most)
                                : least - 1 + draw_magnitude(most - least + 1, random);
  if (random.chance(0.4)) return size;
  const auto power = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(size + overlap));
  const std::int64_t tile = power >> random.between(0, 2);
  const std::int64_t step = tile > overlap && random.chance(0.5) ? tile - overlap : tile;
  const std::int64_t seam = step > 0 ? size / step * step : 0;
  const std::int64_t shift = random.one_of<std::int64_t>({0, 0, overlap, -overlap});
  const std::int64_t near = seam + shift + random.one_of({-2, -1, -1, 0, 0, 1, 1, 2});
  return near >= least && near <= most ? near : size;
}

DType draw_type(Random& random) {
  if (random.chance(0.3)) return random.one_of({DType::float32, DType::float64});
  return kAllTypes.at(random.between(0, std::ssize(kAllTypes) - 1));
}

int Shape::draw_axis(Random& random) const {
  return random.chance(0.5) ? axis : axis - static_cast<int>(extents.size());
}

Extents Shape::with_length(std::int64_t length) const {
  Extents changed = extents;
  changed[axis] = length;
  return changed;
}

Extents Shape::without_axis() const {
  return reference::row_shape(Layout(DType::uint8, extents), axis);
}

Extents Shape::draw_one_a_row(Random& random) const {
  if (random.chance(0.7)) return without_axis();
  return {reference::row_count(Layout(DType::uint8, extents), axis)};
}

Shape draw_shape(std::int64_t length, std::int64_t most_rows, Random& random) {
  const auto dimensions = random.one_of<std::int64_t>(
      {0, 1, 1, 1, 1, 2, 2, random.between(3, CLSIFT_MAX_DIMENSIONS - 1)});
  Extents extents;
  for (std::int64_t d = 0; d < dimensions; ++d) {
    most_rows = std::max<std::int64_t>(most_rows, 1);
    // Early dimensions leave some rows for the later ones.
    const std::int64_t most = std::max(most_rows >> 2 * (dimensions - 1 - d), std::int64_t{3});
    const std::int64_t size = draw_size({1, std::min(most, most_rows)}, random);
    extents.insert(extents.begin() + random.between(0, d), size);
    most_rows /= size;
  }
  if (dimensions > 0 && random.chance(0.03)) extents[random.between(0, dimensions - 1)] = 0;
  const auto axis = static_cast<int>(random.between(0, dimensions));
  extents.insert(extents.begin() + axis, length);
  return {extents, axis};
}

Extents RowShape::draw_results(Random& random) const {
  const reference::WholeRows rows(Layout(DType::uint8, extents), axes);
  Extents kept = extents;
  for (const int one : axes) kept[one] = 1;
  return random.one_of<Extents>({rows.shape(), rows.shape(), kept, {rows.count()}});
}

RowShape draw_row_shape(std::int64_t length, Axes axes, Random& random) {
  constexpr std::int64_t kMostValues = 20000;
  const Shape shape =
      draw_shape(length, std::clamp<std::int64_t>(kMostValues / (length + 1), 3, 150), random);
  RowShape rows{shape, {shape.axis}};
  while (axes == Axes::any && rows.extents.size() < CLSIFT_MAX_DIMENSIONS && random.chance(0.4)) {
    std::int64_t& rest = rows.extents[rows.axis];
    std::int64_t factor = draw_size({1, std::max<std::int64_t>(rest / 2, 2)}, random);
    while (rest % factor != 0) --factor;
    rest /= factor;
    const auto place = static_cast<int>(random.between(0, std::ssize(rows.extents)));
    rows.extents.insert(rows.extents.begin() + place, factor);
    for (int& one : rows.axes) one += one >= place ? 1 : 0;
    rows.axes.push_back(place);
    rows.axis = rows.axes.front();
  }
  return rows;
}

Array draw_input(DType dtype, const Extents& shape, Random& random) {
  Array array = draw_output(dtype, shape, random);
  if (shape.empty() || random.chance(0.85)) return array;
  Extents strides = array.layout().strides();
  const std::int64_t dimension = random.between(0, std::ssize(shape) - 1);
  strides[dimension] = random.one_of({0, 0, 1, -1});
  return Array(Layout(dtype, shape, strides));
}

TwoColumns::TwoColumns(const Shape& shape, DType first, DType second, Random& random)
    : axis_(shape.axis), byte_strides_(Layout(DType::uint8, shape.extents).strides()) {
  const auto cell = static_cast<std::int64_t>(std::max(size_of(first), size_of(second)));
  const std::int64_t columns = random.one_of({2, 2, 3, 12});
  for (std::int64_t& stride : byte_strides_) {
    stride *= cell * columns * (random.chance(0.1) ? -1 : 1);
  }
  distance_ = cell * random.between(1, columns - 1);
  if (random.chance(0.5)) distance_ = -distance_;
}

Array TwoColumns::column(DType dtype, const Extents& shape) const {
  Extents strides = byte_strides_;
  if (shape.size() < strides.size()) strides.erase(strides.begin() + axis_);
  for (std::int64_t& stride : strides) stride /= static_cast<std::int64_t>(size_of(dtype));
  return Array(Layout(dtype, shape, strides));
}

void fill_with_signals(Array& array, int axis, std::int64_t reach, Random& random) {
  if (random.chance(0.7)) return fill_randomly(array, random, Troubles::draw(random));
  const Layout& layout = array.layout();
  const std::int64_t length = layout.shape()[axis];
  const auto hard_rows = reference::hard_signals(layout.dtype(), length, reach);
  const auto bytes = static_cast<std::int64_t>(size_of(layout.dtype()));
  const std::int64_t step = layout.strides()[axis] * bytes;
  for (std::int64_t row = 0, rows = reference::row_count(layout, axis); row < rows; ++row) {
    const reference::HardRow& hard = hard_rows[random.between(0, std::ssize(hard_rows) - 1)];
    const std::int64_t seed = random.between(0, INT32_MAX);
    auto* start = static_cast<std::byte*>(array.view().data()) +
                  reference::byte_offset(*layout.get(), row, axis);
    for (std::int64_t position = 0; position < length; ++position) {
      const std::uint64_t bits = hard.bits(seed, position);
      std::memcpy(start + position * step, &bits, bytes);
    }
  }
}

}  // namespace clsift::test
