#include "support/array.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "reference/bits.hpp"
#include "reference/row.hpp"

namespace clsift::test {
namespace {

constexpr std::byte kPoison{0xA5};
constexpr std::int64_t kMarginElements = 16;

template <class T>
Number random_value(Random& random, const Troubles& troubles) {
  using Limits = std::numeric_limits<T>;
  const double sign = Limits::is_signed && random.chance(0.5) ? -1 : 1;
  if (random.chance(troubles.ties)) return sign * static_cast<double>(random.between(0, 3));
  const bool spike = random.chance(troubles.spikes);
  if constexpr (Limits::is_integer) {
    if (spike) return random.chance(0.5) ? Limits::min() : Limits::max();
    return static_cast<T>(random.bits());
  } else {
    if (random.chance(troubles.infinities)) return sign * Limits::infinity();
    if (!spike) return random.unit() * 2000 - 700;
    if (random.chance(0.3)) return sign * Limits::max();
    const auto exponent = random.between(Limits::min_exponent, Limits::max_exponent - 2);
    return sign * std::ldexp(1 + random.unit(), static_cast<int>(exponent));
  }
}

}  // namespace

std::uint64_t Random::bits() { return reference::scrambled(state_ += reference::kCounterStep); }

std::int64_t Random::between(std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(most - least + 1));
}

double Random::unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

Array::Array(const Layout& layout) : layout_(layout) {
  const clsift_layout& c = *layout.get();
  std::int64_t before = kMarginElements;
  std::int64_t after = kMarginElements;
  for (int d = 0; d < c.ndim && layout.size() > 0; ++d) {
    (c.strides[d] < 0 ? before : after) += (c.shape[d] - 1) * std::abs(c.strides[d]);
  }
  origin_ = before * size_of(layout.dtype());
  bytes_.resize((before + after) * size_of(layout.dtype()));
  std::memset(bytes_.data(), static_cast<int>(kPoison), bytes_.size());
}

Array Array::of(DType dtype, const std::vector<Number>& values) {
  return generated(dtype, {values.size()}, [&](std::int64_t index) { return values[index]; });
}

Array Array::generated(DType dtype, const Extents& shape,
                       const std::function<Number(std::int64_t index)>& value_at) {
  Array array(dtype, shape);
  for (std::int64_t index = 0; index < array.size(); ++index) array.set(index, value_at(index));
  return array;
}

Array Array::with_random_strides(DType dtype, const Extents& shape, Random& random) {
  std::vector<std::size_t> order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::int64_t d = 1; d < std::ssize(order); ++d)
    std::swap(order[d], order[random.between(0, d)]);
  Extents strides = shape;
  std::int64_t stride = random.chance(0.2) ? 2 : 1;
  for (const std::size_t d : order) {
    strides[d] = random.chance(0.15) ? -stride : stride;
    stride = stride * std::max<std::int64_t>(shape[d], 1) +
             (random.chance(0.3) ? random.between(1, 5) : 0);
  }
  return Array(Layout(dtype, shape, strides));
}

std::size_t Array::offset_of(std::int64_t index) const {
  return origin_ + reference::byte_offset(*layout_.get(), index);
}

Number Array::get(std::int64_t index) const { return reference::element(view(), index); }

void Array::set(std::int64_t index, Number value) {
  reference::with_type(layout_.dtype(), [&](auto element) {
    element = static_cast<decltype(element)>(value);
    std::memcpy(&bytes_[offset_of(index)], &element, sizeof element);
  });
}

std::vector<Number> Array::values() const {
  std::vector<Number> all(size());
  for (std::int64_t index = 0; index < size(); ++index) all[index] = get(index);
  return all;
}

bool Array::gaps_untouched() const {
  Array blanked = *this;
  for (std::int64_t index = 0, count = size(); index < count; ++index) {
    std::memset(&blanked.bytes_[offset_of(index)], static_cast<int>(kPoison),
                size_of(layout_.dtype()));
  }
  return blanked.untouched();
}

bool Array::untouched() const {
  return std::count(bytes_.begin(), bytes_.end(), kPoison) == std::ssize(bytes_);
}

Buffer Array::to_device(const Context& context) const {
  Buffer buffer(context, bytes_.size());
  buffer.write(bytes_);
  return buffer;
}

Array draw_output(DType dtype, const Extents& shape, Random& random) {
  return random.chance(0.4) ? Array(dtype, shape)
                            : Array::with_random_strides(dtype, shape, random);
}

Troubles Troubles::draw(Random& random) {
  return {random.one_of({0.0, 0.0, 0.002, 0.03, 0.4}), random.one_of({0.0, 0.0, 0.005, 0.2}),
          random.one_of({0.0, 0.01, 0.3}), random.one_of({0.0, 0.0, 0.3, 1.0})};
}

void fill_randomly(Array& array, Random& random, const Troubles& troubles) {
  reference::with_type(array.layout().dtype(), [&]<class T>(T) {
    std::int64_t nans_to_come = 0;
    for (std::int64_t index = 0, count = array.size(); index < count; ++index) {
      if (std::is_floating_point_v<T> && nans_to_come == 0 && random.chance(troubles.nans / 2)) {
        nans_to_come = random.chance(0.9) ? 1 : random.between(2, 20);
      }
      if (nans_to_come == 0) {
        array.set(index, random_value<T>(random, troubles));
        continue;
      }
      --nans_to_come;
      array.set(index, std::copysign(NAN, random.chance(0.5) ? -1.0F : 1.0F));
    }
  });
}

Array random_floats(const Extents& shape, Random& random, const Troubles& troubles) {
  Array array(DType::float32, shape);
  fill_randomly(array, random, troubles);
  return array;
}

void fill_with_noise(Array& array, Random& random) {
  const DType dtype = array.layout().dtype();
  const bool is_float = dtype == DType::float32 || dtype == DType::float64;
  const double level = is_float ? random.one_of({0.0, 0.0, -3.0, 1000.0}) : 64;
  const double unit = is_float ? random.one_of({1.0, 1.0, 1e-20, 1e20}) : 1;
  const double nans = is_float ? random.one_of({0.0, 0.01, 0.2}) : 0;
  for (std::int64_t index = 0, count = array.size(); index < count; ++index) {
    double noise = -2;
    for (int term = 0; term < 4; ++term) noise += random.unit();
    noise *= random.chance(0.1) ? std::exp2(1 + 4 * random.unit()) : 2;
    array.set(index, random.chance(nans) ? NAN : (level + noise) * unit);
  }
}

void narrow_integers_for(const Statistic& statistic, Array& array) {
  if (std::holds_alternative<Mad>(statistic) || std::holds_alternative<OwnRank>(statistic))
    narrow_integers(array);
}

void narrow_integers(Array& array) {
  const DType dtype = array.layout().dtype();
  if (dtype != DType::int64 && dtype != DType::uint64) return;
  for (std::int64_t index = 0, count = array.size(); index < count; ++index) {
    const Number value = array.get(index);
    if (value > Number(0x1p53) || value < Number(-0x1p53))
      array.set(index, std::trunc(static_cast<double>(value) / 2048));
  }
}

}  // namespace clsift::test
