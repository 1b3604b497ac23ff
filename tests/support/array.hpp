// Arrays of any type and layout for tests, and seeded data that is hard on kernels.
#pragma once

#include <array>
#include <clsift/array.hpp>
#include <clsift/buffer.hpp>
#include <clsift/statistic.hpp>
#include <cstdint>
#include <functional>
#include <vector>

#include "reference/number.hpp"

namespace clsift::test {

using reference::Number;

inline constexpr std::array kAllTypes{DType::float32, DType::float64, DType::int8,  DType::int16,
                                      DType::int32,   DType::int64,   DType::uint8, DType::uint16,
                                      DType::uint32,  DType::uint64};

// The same numbers from a seed everywhere, which the standard distributions don't promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits();
  // From `least` to `most`, inclusive.
  std::int64_t between(std::int64_t least, std::int64_t most);
  // In [0, 1).
  double unit();
  bool chance(double probability) { return unit() < probability; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }

 private:
  std::uint64_t state_;
};

// Owns its elements. They, and the gaps between and around them, start as a poison pattern.
class Array {
 public:
  // Dense, in C order.
  Array(DType dtype, const Extents& shape) : Array(Layout(dtype, shape)) {}
  explicit Array(const Layout& layout);
  // One row.
  static Array of(DType dtype, const std::vector<Number>& values);
  // Dense. `value_at` gets each index in turn, in C order.
  static Array generated(DType dtype, const Extents& shape,
                         const std::function<Number(std::int64_t index)>& value_at);
  // With the dimensions in a random order in memory, and often with gaps or reversed.
  static Array with_random_strides(DType dtype, const Extents& shape, Random& random);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::int64_t size() const { return layout_.size(); }
  [[nodiscard]] View view() { return {bytes_.data() + origin_, layout_}; }
  [[nodiscard]] ConstView view() const { return {bytes_.data() + origin_, layout_}; }

  // `index` counts in C order.
  [[nodiscard]] Number get(std::int64_t index) const;
  void set(std::int64_t index, Number value);
  [[nodiscard]] std::vector<Number> values() const;
  // Whether nothing was written outside the elements.
  [[nodiscard]] bool gaps_untouched() const;
  // Whether nothing was written at all.
  [[nodiscard]] bool untouched() const;

  // Copies all of it to a new buffer; the array is then at `buffer.at(origin())`, never at 0.
  [[nodiscard]] Buffer to_device(const Context& context) const;
  void from_device(const Buffer& buffer) { buffer.read(bytes_); }
  [[nodiscard]] std::uint64_t origin() const { return origin_; }

 private:
  [[nodiscard]] std::size_t offset_of(std::int64_t index) const;

  Layout layout_;
  std::size_t origin_ = 0;
  std::vector<std::byte> bytes_;
};

// Dense, or with any strides that an output may have.
Array draw_output(DType dtype, const Extents& shape, Random& random);

// How often each trouble occurs. Integers get their type's extremes as spikes, and no others.
struct Troubles {
  double nans = 0;  // Of either sign, alone and in runs.
  double infinities = 0;
  double spikes = 0;  // Of any magnitude that the type holds.
  double ties = 0;    // From a few small whole numbers, with both zeros.

  // A random mix, often with some of them left out.
  static Troubles draw(Random& random);
};

void fill_randomly(Array& array, Random& random, const Troubles& troubles = {});
// Dense, and filled that way.
Array random_floats(const Extents& shape, Random& random, const Troubles& troubles = {});

// A level with bell-shaped noise and long tails, in a range that every type holds.
void fill_with_noise(Array& array, Random& random);

// Scales 64-bit integers down to within 2^53, as a call on host memory needs for a residual,
// outliers or clip.
void narrow_integers(Array& array);
// The same, if the statistic needs it.
void narrow_integers_for(const Statistic& statistic, Array& array);

}  // namespace clsift::test
